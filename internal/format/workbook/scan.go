package workbook

import (
	"bufio"
	"bytes"
	"errors"
	"html"
	"strings"
)

// A tag is one of an XML part, with the text that follows it. Its bytes are
// valid until the next is read.
type tag struct {
	name       []byte // without a prefix
	attributes []byte
	after      []byte
	start, end bool // an empty element is both
}

// errEnough ends a scan early.
var errEnough = errors.New("the rest is not needed")

// scan visits the tags of a part, if the workbook has it. Unlike encoding/xml it
// allocates nothing for a tag, and most tags of a large workbook are empty cells.
func (b *Book) scan(path string, visit func(*tag) error) error {
	const longest = 1 << 20 // bytes; a cell holds 32,767 characters
	part := b.parts[path]
	if part == nil {
		return nil
	}
	r, err := part.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	s := bufio.NewScanner(r)
	s.Buffer(make([]byte, min(part.UncompressedSize64+1, 64<<10)), longest)
	s.Split(splitAtTags)
	var t tag
	for s.Scan() {
		if !t.parse(s.Bytes()) {
			continue
		}
		if err := visit(&t); err != nil {
			return err
		}
	}
	return s.Err()
}

const cdataStart, cdataEnd = "<![CDATA[", "]]>"

// splitAtTags cuts before each "<", but for those of comments and CDATA sections.
func splitAtTags(data []byte, atEOF bool) (int, []byte, error) {
	for at := 1; at < len(data); {
		next := bytes.IndexByte(data[at:], '<')
		if next < 0 || at+next+1 == len(data) {
			break
		}
		at += next
		if data[at+1] != '!' {
			return at, data[:at], nil
		}
		end := "-->"
		if bytes.HasPrefix(data[at:], []byte(cdataStart)) {
			end = cdataEnd
		}
		length := bytes.Index(data[at:], []byte(end))
		if length < 0 {
			break
		}
		at += length
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}

// parse reports whether data begins with a whole tag.
func (t *tag) parse(data []byte) bool {
	if len(data) < len("<a>") || data[0] != '<' {
		return false
	}
	t.start = data[1] != '/'
	from, to := 1, 1
	if !t.start {
		from, to = 2, 2
	}
	for ; to < len(data) && data[to] > ' ' && data[to] != '/' && data[to] != '>'; to++ {
		if data[to] == ':' {
			from = to + 1
		}
	}
	var quote byte
	for at := to; at < len(data); at++ {
		switch c := data[at]; {
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '>':
			t.name, t.attributes, t.after = data[from:to], data[to:at], data[at+1:]
			t.end = !t.start || data[at-1] == '/'
			return true
		}
	}
	return false
}

func (t *tag) opens(name string) bool  { return t.start && string(t.name) == name }
func (t *tag) closes(name string) bool { return t.end && string(t.name) == name }

// attribute returns the value under a name, whatever its prefix, as it is written.
func (t *tag) attribute(name string) []byte {
	rest := t.attributes
	for {
		key, value, _ := bytes.Cut(rest, []byte("="))
		value = bytes.TrimSpace(value)
		if len(value) == 0 {
			return nil
		}
		value, rest, _ = bytes.Cut(value[1:], value[:1])
		key = bytes.TrimSpace(key)
		if string(key[bytes.IndexByte(key, ':')+1:]) == name {
			return value
		}
	}
}

func (t *tag) value(name string) string { return html.UnescapeString(string(t.attribute(name))) }

// text returns what stands between a start tag and the next tag.
func (t *tag) text() string {
	if t.end {
		return ""
	}
	var text strings.Builder
	for rest := string(t.after); rest != ""; {
		plain, special, found := strings.Cut(rest, "<")
		if !found && text.Len() == 0 {
			return html.UnescapeString(plain)
		}
		text.WriteString(html.UnescapeString(plain))
		if section, ok := strings.CutPrefix(special, cdataStart[1:]); ok {
			section, rest, _ = strings.Cut(section, cdataEnd)
			text.WriteString(section)
		} else {
			_, rest, _ = strings.Cut(special, "-->")
		}
	}
	return text.String()
}
