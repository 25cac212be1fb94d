// Package charset turns the bytes of a text file into a string, whichever
// encoding it was saved in.
package charset

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/drawhall/drawhall/internal/fault"
)

// The encodings that can be asked for by name.
const (
	UTF8     = "utf-8"
	UTF16    = "utf-16"
	Thai     = "windows-874"
	Cyrillic = "windows-1251"
	Western  = "windows-1252"
)

// Names returns the encodings that can be asked for.
func Names() []string { return []string{UTF8, UTF16, Thai, Cyrillic, Western} }

// A codePage is a Windows encoding, with a test for the words of its script.
type codePage struct {
	name      string
	table     *charmap.Charmap
	plausible func(word []rune) bool
}

func codePages() []codePage {
	return []codePage{
		{Thai, charmap.Windows874, plausibleThai},
		{Cyrillic, charmap.Windows1251, plausibleCyrillic},
		{Western, charmap.Windows1252, plausibleWestern},
	}
}

// A Reading is a file's text under one encoding.
type Reading struct{ Encoding, Text string }

// Decode returns the text of the named file, without a byte-order mark and
// with "\n" for every line end. With no encoding given it finds out, and fails
// if more than one would do.
func Decode(name string, data []byte, encoding string) (string, error) {
	readings, err := Readings(name, data, encoding)
	if err != nil {
		return "", err
	}
	return Only(name, readings)
}

// Readings is like [Decode], but returns every reading whose words are
// plausible, for a caller that knows more of what the text should say.
func Readings(name string, data []byte, encoding string) ([]Reading, error) {
	place := fault.Place{File: name}
	if wide := wideEncoding(data, encoding); wide != nil {
		data, _ = wide.NewDecoder().Bytes(data) // what is malformed becomes U+FFFD
		encoding = UTF8
	}
	if at := bytes.IndexByte(data, 0); at >= 0 {
		place.Line = 1 + bytes.Count(data[:at], []byte("\n"))
		return nil, fault.New("charset.binary").At(place)
	}
	if rest, ok := bytes.CutPrefix(data, []byte("\uFEFF")); ok {
		data, encoding = rest, UTF8
	}
	if encoding == UTF8 || encoding == "" && isMostlyUTF8(data) {
		text := unixLines(string(data))
		if place.Line = brokenLine(text); place.Line > 0 {
			return nil, fault.New("charset.broken").At(place)
		}
		return []Reading{{UTF8, text}}, nil
	}
	var readings []Reading
	for _, page := range candidates(data, encoding) {
		text, _ := page.table.NewDecoder().Bytes(data)
		readings = append(readings, Reading{page.name, unixLines(string(text))})
	}
	if len(readings) == 0 {
		return nil, fault.New("charset.unknown", "name", encoding, "names", Names()).At(place)
	}
	return readings, nil
}

// Only returns the text on which the readings agree. If they differ, the error
// shows the first such word in each.
func Only(name string, readings []Reading) (string, error) {
	first := readings[0].Text
	for _, other := range readings[1:] {
		if other.Text == first {
			continue
		}
		at := 0
		for at < min(len(first), len(other.Text)) && first[at] == other.Text[at] {
			at++
		}
		start := strings.LastIndexAny(first[:at], breaks) + 1
		var choices []string
		for _, r := range readings {
			word := r.Text[min(start, len(r.Text)):]
			if end := strings.IndexAny(word, breaks); end >= 0 {
				word = word[:end]
			}
			choices = append(choices, fmt.Sprintf("%s (%.30s)", r.Encoding, word))
		}
		place := fault.Place{File: name, Line: 1 + strings.Count(first[:at], "\n")}
		return "", fault.New("charset.ambiguous", "choices", strings.Join(choices, ", ")).At(place)
	}
	return first, nil
}

const breaks = " \t\n,;|\""

// wideEncoding recognises UTF-16 and UTF-32 by the byte-order mark or, failing
// that, by the zero bytes that separators and digits leave on one side.
func wideEncoding(data []byte, named string) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte("\xFF\xFE\x00\x00")), bytes.HasPrefix(data, []byte("\x00\x00\xFE\xFF")):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case bytes.HasPrefix(data, []byte("\xFF\xFE")), bytes.HasPrefix(data, []byte("\xFE\xFF")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	}
	var zeros [2]int
	head := data[:min(len(data), 4096)]
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch least := len(head) / 64; {
	case zeros[0] > least+10*zeros[1]:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case zeros[1] > least+10*zeros[0] || named == UTF16:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	}
	return nil
}

// isMostlyUTF8 tells a damaged UTF-8 file from one in a code page, whose bytes
// seldom form a valid sequence.
func isMostlyUTF8(data []byte) bool {
	if utf8.Valid(data) {
		return true
	}
	balance := 0
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size > 1 {
			balance++
		} else if r == utf8.RuneError {
			balance -= 2
		}
		data = data[size:]
	}
	return balance > 0
}

// brokenLine returns the first line that is not UTF-8, or 0.
func brokenLine(text string) int {
	if utf8.ValidString(text) {
		return 0
	}
	number := 0
	for line := range strings.Lines(text) {
		if number++; !utf8.ValidString(line) {
			break
		}
	}
	return number
}

// unixLines also mends CR CR LF, which a text-mode copy of a CRLF file has, and
// drops the Ctrl-Z with which DOS programs end a file.
func unixLines(text string) string {
	for _, end := range []string{"\r\r\n", "\r\n", "\r"} {
		text = strings.ReplaceAll(text, end, "\n")
	}
	return strings.TrimSuffix(text, "\x1a")
}
