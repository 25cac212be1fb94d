package desk_test

import (
	"mime"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/desk"
)

func TestADownloadHasANameInASCIIBeforeItsOwn(t *testing.T) {
	for name, first := range map[string]string{
		"cup.csv":              `cup.csv`,
		"Open Doubles.csv":     `"Open Doubles.csv"`,
		"ชายคู่.xlsx":          `"drawhall.xlsx"`,
		"ชายคู่ มือ P.csv":     `"P.csv"`,
		"อาวุโส 45+.csv":       `"drawhall-45.csv"`,
		"Coupe d'été.trf":      `"Coupe-d-ete.trf"`,
		"ก\"; x=\\%41\r\n.ics": `"x-41.ics"`,
	} {
		header := desk.Disposition(name)
		if !strings.HasPrefix(header+";", "attachment; filename="+first+";") {
			t.Errorf("%q is sent as %s", name, header)
		}
		_, read, err := mime.ParseMediaType(header)
		if err != nil || read["filename"] != name {
			t.Errorf("%s is read as %q, %v", header, read["filename"], err)
		}
	}
}
