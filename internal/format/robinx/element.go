// Package robinx reads and writes the XML of RobinX, in which research on
// sports timetables is shared, as far as the International Timetabling
// Competition 2021 uses it. Whatever else could change a cost is refused.
package robinx

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/drawhall/drawhall/internal/fault"
)

// The limits of a file.
const (
	MaxBytes    = 16 << 20
	maxElements = 50_000
)

// An element is a part of a file, with its line.
type element struct {
	name, text string
	line       int
	attributes []xml.Attr
	children   []*element
}

// child follows a path of names. What is not there is empty, at its parent's line.
func (e *element) child(path ...string) *element {
	for _, name := range path {
		if i := slices.IndexFunc(e.children, func(c *element) bool { return c.name == name }); i >= 0 {
			e = e.children[i]
		} else {
			e = &element{name: name, line: e.line}
		}
	}
	return e
}

// take returns an attribute and removes it, so that those left are the unknown ones.
func (e *element) take(name string) (value string, found bool) {
	i := slices.IndexFunc(e.attributes, func(a xml.Attr) bool { return a.Name.Local == name })
	if i < 0 {
		return "", false
	}
	value = strings.TrimSpace(e.attributes[i].Value)
	e.attributes = slices.Delete(e.attributes, i, i+1)
	return value, true
}

// utf8 drops a byte order mark, and follows it.
func utf8(data []byte) (text []byte, marked bool) {
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text, len(text) != len(data)
}

// Is reports whether data looks like XML.
func Is(data []byte) bool {
	text, _ := utf8(data[:min(len(data), 1024)])
	return bytes.HasPrefix(bytes.TrimSpace(text), []byte("<"))
}

// A reader gathers the faults of a file.
type reader struct {
	file   string
	faults fault.List
}

func (r *reader) place(e *element, field string) fault.Place {
	return fault.Place{File: r.file, Line: e.line, Field: field}
}

// parse returns the root, which must have the given name.
func (r *reader) parse(data []byte, root string) (*element, error) {
	data, marked := utf8(data)
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if marked {
			return input, nil
		}
		if encoding, _ := ianaindex.IANA.Encoding(label); encoding != nil {
			return encoding.NewDecoder().Reader(input), nil
		}
		return nil, errors.ErrUnsupported
	}
	document := &element{line: 1}
	open := []*element{document}
	for count := 0; ; {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		place := fault.Place{File: r.file, Line: line}
		if err != nil {
			return nil, fault.New("robinx.not_xml", "cause", err.Error()).At(place)
		}
		switch inner := open[len(open)-1]; token := token.(type) {
		case xml.StartElement:
			count++
			if count > maxElements {
				return nil, fault.New("calendar.too_many_rules").At(place)
			}
			e := &element{name: token.Name.Local, line: line, attributes: token.Attr}
			inner.children, open = append(inner.children, e), append(open, e)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if inner.text == "" {
				inner.text = string(bytes.TrimSpace(token))
			}
		}
	}
	if len(document.children) != 1 || document.children[0].name != root {
		return nil, fault.New("robinx.root", "name", root).At(fault.Place{File: r.file})
	}
	return document.children[0], nil
}

// only refuses the children of e that say something and have none of some
// names, and the second of a name.
func (r *reader) only(e *element, names ...string) {
	for _, c := range e.children {
		if (!slices.Contains(names, c.name) || e.child(c.name) != c) && len(c.children)+len(c.attributes)+len(c.text) > 0 {
			r.faults.Add(r.place(c, ""), "robinx.unsupported", "name", c.name)
		}
	}
}

// list returns the children of e, which must all have one name.
func (r *reader) list(e *element, name string) []*element {
	for _, c := range e.children {
		if c.name != name {
			r.faults.Add(r.place(c, ""), "robinx.unsupported", "name", c.name)
			return nil
		}
	}
	return e.children
}

func (r *reader) text(e *element, name string) (string, bool) {
	value, found := e.take(name)
	if !found {
		r.faults.Add(r.place(e, ""), "robinx.lacks", "element", e.name, "name", name)
	}
	return value, found
}

// number reads an attribute that holds a whole number from 0 to most.
func (r *reader) number(e *element, name string, most int) int {
	if text, found := r.text(e, name); found {
		return r.parseNumber(text, r.place(e, name), most)
	}
	return 0
}

func (r *reader) parseNumber(text string, place fault.Place, most int) int {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < 0 || n > most {
		r.faults.Add(place, "plan.bad_number", "text", text, "least", 0, "most", most)
		return 0
	}
	return n
}

// word reads an attribute that holds one of some words, and returns which.
func (r *reader) word(e *element, name string, words ...string) int {
	if text, found := r.text(e, name); found {
		return r.choose(text, r.place(e, name), words...)
	}
	return 0
}

func (r *reader) choose(text string, place fault.Place, words ...string) int {
	if !slices.Contains(words, text) {
		r.faults.Add(place, "robinx.unsupported_value", "value", text, "choices", strings.Join(words, ", "))
	}
	return max(0, slices.Index(words, text))
}
