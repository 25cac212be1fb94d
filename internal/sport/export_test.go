package sport

import (
	"slices"
	"testing"
)

// AddFile lists a sport for the length of a test, as if its file were in sets/.
func AddFile(t *testing.T, file, text string) error {
	sport, err := parseSport("sets/"+file, []byte(text))
	if err != nil {
		return err
	}
	builtIn := all
	all = func() []Sport { return append(slices.Clone(builtIn()), sport) }
	t.Cleanup(func() { all = builtIn })
	return nil
}
