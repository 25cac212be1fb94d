package cli

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestATRFInUTF16KeepsItsOtherLines(t *testing.T) {
	const text = "### kept\r\nXXR 1\r\nXXC white1\r\n001    1      Ash\r\n001    2      Birch\r\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	var out, errs strings.Builder
	status := Main([]string{"pair", "-", "--format", "trf"}, strings.NewReader(wide), &out, &errs)
	if got := out.String(); status != 0 || !strings.HasPrefix(got, "### kept\n") || !strings.Contains(got, "2 w\n") {
		t.Errorf("status %d, %q, %q", status, got, errs.String())
	}
}

func TestTheSampleOpenFollowsTheRules(t *testing.T) {
	var out strings.Builder
	if Main([]string{"pair", "../../samples/swiss/open.trf", "--check"}, strings.NewReader(""), &out, &out) != 0 {
		t.Error(out.String())
	}
}
