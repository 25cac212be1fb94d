package charset

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/drawhall/drawhall/internal/fault"
)

func TestFindsTheEncoding(t *testing.T) {
	wide := []string{"a,b\nสมชาย,วิภา\n", "Иванов\tПетров\n"}
	for enc, texts := range map[encoding.Encoding][]string{
		charmap.Windows874:  {"สมชาย\nวิภา\n", "น้ำฝน,กิตติ์,๑-๐\n", "ทีมA,ทีมเหนือ\n", "เอ๋\nไก่\nกลุ่ม ก\n", "ณัฐพล – อรุณี\n"},
		charmap.Windows1251: {"Иванов\nПетров\n", "ЦСКА;Спартак\n", "№;Ёлкин;Їжак\n", "Ли\nЯн\n"},
		charmap.Windows1252: {"Müller\nJosé\n", "North,South,½-½\n", "São João,Ångström\n", "North,South,1–0\n", "Þór,×,1½\n"},
		unicode.UTF8BOM:     wide,

		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM):    wide,
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM):       wide,
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM): wide,
		unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM):    wide,
		utf32.UTF32(utf32.LittleEndian, utf32.UseBOM):          wide,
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

func TestAmbiguityIsLeftToTheUser(t *testing.T) {
	data := []byte("name\n\xC1\xD2\xC3\xD2\n") // มารา, or БТГТ
	_, err := Decode("f", data, "")
	for _, want := range []string{"f:2", "windows-874 (มารา)", "windows-1251 (БТГТ)"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want it to hold %q", err, want)
		}
	}
	if got, _ := Decode("f", data, Thai); got != "name\nมารา\n" {
		t.Errorf("with the flag it reads %q", got)
	}
}

func TestRefusals(t *testing.T) {
	for data, code := range map[string]string{"สมชาย\nวิภา\xFF\n": "charset.broken", "name\nA\x00\x00B": "charset.binary"} {
		if _, err := Decode("f", []byte(data), ""); !slices.Equal(fault.Codes(err), []string{code}) || fault.Of(err)[0].Place.Line != 2 {
			t.Errorf("%q gives %v", data, err)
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
