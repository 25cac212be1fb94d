package desk

import (
	"mime"
	"path"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Disposition is the Content-Disposition under which a file is saved. A name in another
// script follows one in ASCII, for programs that read only that, as RFC 6266 advises.
func Disposition(name string) string {
	header := mime.FormatMediaType("attachment", map[string]string{"filename": name})
	parameter := strings.TrimPrefix(header, "attachment")
	if !strings.HasPrefix(parameter, "; filename*=") {
		return header
	}
	return `attachment; filename="` + asciiName(name) + `"` + parameter
}

// asciiName keeps a name's Latin letters, without their accents, its digits and its extension.
func asciiName(name string) string {
	extension := path.Ext(name)
	stem := strings.Join(asciiWords(strings.TrimSuffix(name, extension)), "-")
	if !strings.ContainsFunc(stem, unicode.IsLetter) {
		stem = strings.TrimSuffix("drawhall-"+stem, "-")
	}
	return strings.Join(append([]string{stem}, asciiWords(extension)...), ".")
}

func asciiWords(text string) []string {
	bare := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(text))
	return strings.FieldsFunc(bare, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}
