// Package charset turns the bytes of a text file into a string, whichever
// encoding it was saved in.
package charset

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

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

// BackupMark begins an SQLite file, which a desk's backup and its data file are.
const BackupMark = "SQLite format 3\x00"

// ErrBackup refuses a backup where another kind of file is wanted.
var ErrBackup = fault.New("charset.backup")

// Decode returns the text of the named file, without a byte-order mark and
// with "\n" for every line end. With no encoding given it takes the likeliest.
func Decode(name string, data []byte, encoding string) (string, error) {
	place := fault.Place{File: name}
	isUTF8 := utf8.Valid(data)
	switch {
	case bytes.HasPrefix(data, []byte(BackupMark)):
		return "", ErrBackup.At(place)
	case encoding == "" && isUTF8:
		encoding = UTF8 // chardet takes UTF-8 with a single accent for Latin-1, and knows no emoji
	case encoding == "":
		encoding = chardet.Detect(data).Charset
	case !slices.Contains(Names(), encoding):
		return "", fault.New("charset.unknown", "name", encoding, "names", Names()).At(place)
	}
	table, err := htmlindex.Get(encoding)
	if err != nil {
		return "", fault.New("charset.undetected").At(place)
	}
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(table.NewDecoder()), data) // what is malformed becomes U+FFFD
	text := unixLines(string(decoded))
	if before, _, found := strings.Cut(text, "\x00"); found {
		place.Line = 1 + strings.Count(before, "\n")
		return "", fault.New("charset.binary").At(place)
	}
	if at := strings.IndexRune(text, utf8.RuneError); at >= 0 && !isUTF8 {
		place.Line = 1 + strings.Count(text[:at], "\n")
		return "", fault.New("charset.broken", "name", encoding).At(place)
	}
	return text, nil
}

// unixLines also mends CR CR LF, which a text-mode copy of a CRLF file has, and
// drops the Ctrl-Z with which DOS programs end a file.
func unixLines(text string) string {
	for _, end := range []string{"\r\r\n", "\r\n", "\r"} {
		text = strings.ReplaceAll(text, end, "\n")
	}
	return strings.TrimSuffix(text, "\x1a")
}
