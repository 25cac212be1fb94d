package charset

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/drawhall/drawhall/internal/fault"
)

func TestFindsTheEncoding(t *testing.T) {
	wide := []string{"a,b\nสมชาย,วิภา\n", "Иванов\tПетров\n"}
	for enc, texts := range map[encoding.Encoding][]string{
		charmap.Windows874:  {"สมชาย\nวิภา\n", "น้ำฝน,กิตติ์,๑-๐\n", "ทีมA,ทีมเหนือ\n", "เอ๋\nไก่\nกลุ่ม ก\n", "ณัฐพล – อรุณี\n"},
		charmap.Windows1251: {"Иванов\nПетров\n", "ЦСКА;Спартак\n", "№;Ёлкин;Їжак\n"},
		charmap.Windows1252: {"Müller\nJosé\n", "North,South,½-½\n", "São João,Ångström\n", "North,South,1–0\n", "Þór,×,1½\n"},
		unicode.UTF8BOM:     wide,
		unicode.UTF8:        {"", "Müller,South,1-0\n", "North,South,1–0\n", "Ash 🏸\n", "a~{b\n", "\uFFFD\n", wide[0]},

		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM): wide,
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM):    wide,
	} {
		for _, want := range texts {
			for _, end := range []string{"\n", "\r\n", "\r"} {
				data, _ := enc.NewEncoder().String(strings.ReplaceAll(want, "\n", end))
				if got, err := Decode("f", []byte(data), ""); got != want {
					t.Errorf("%v: %q reads as %q, %v", enc, want, got, err)
				}
			}
		}
	}
}

func TestANamedEncodingIsTaken(t *testing.T) {
	for _, test := range []struct{ data, encoding, want string }{
		{"\xC1\xD2\xC3\xD2", Thai, "มารา"},
		{"\xC1\xD2\xC3\xD2", Cyrillic, "БТГТ"},
		{"\xC1\xD2\xC3\xD2", Western, "ÁÒÃÒ"},
		{"a\x00\x21\x0E", UTF16, "aม"},
		{"\uFEFFมารา", Western, "มารา"}, // a byte-order mark knows better
	} {
		if got, err := Decode("f", []byte(test.data), test.encoding); got != test.want {
			t.Errorf("%q as %s reads %q, %v", test.data, test.encoding, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, test := range []struct {
		data, encoding, code string
		line                 int
	}{
		{"สมชาย\r\nวิภา\xFF\n", UTF8, "charset.broken", 2},
		{"\uFEFFสมชาย\nวิภา\xFF\n", Thai, "charset.broken", 2},
		{"name\nM\xFCller", Thai, "charset.broken", 2},
		{"name\nA\x00\x00B", "", "charset.binary", 2},
		{"\xFF\xFE\x00\x00a\x00\x00\x00", "", "charset.undetected", 0}, // UTF-32
		{"name", "ebcdic", "charset.unknown", 0},
	} {
		_, err := Decode("f", []byte(test.data), test.encoding)
		if !slices.Equal(fault.Codes(err), []string{test.code}) || fault.Of(err)[0].Place.Line != test.line {
			t.Errorf("%q gives %v", test.data, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"a\r\nb", "\xFF\xFEa\x00", "\xCA\xC1\xAA\xD2\xC2", "M\xFCller \xBD"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, err := Decode("f", data, ""); err == nil && (!utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00")) {
			t.Errorf("%q reads as %q", data, text)
		}
	})
}
