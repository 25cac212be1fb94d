package qr

import (
	"strings"
	"testing"
)

func TestAFinderPatternStandsInsideTheMargin(t *testing.T) {
	code, err := New("http://192.168.1.23:8080")
	if err != nil || code.Size() != 25+8 {
		t.Fatal(err, code.Size())
	}
	if path := code.Path(); !strings.HasPrefix(path, "M4 4h7v1H4z") || !strings.Contains(path, "M22 4h7v1H22zM4 5h1v1H4z") {
		t.Error(path)
	}
	for i, want := range []string{"████████████", "████████████", "████ ▄▄▄▄▄ █", "████ █   █ █", "████ █▄▄▄█ █", "████▄▄▄▄▄▄▄█"} {
		if line := code.Lines()[i]; !strings.HasPrefix(line, want) || !strings.HasSuffix(line, "████") {
			t.Errorf("line %d is %s", i, line)
		}
	}
}
