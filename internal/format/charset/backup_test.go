package charset

import (
	"slices"
	"testing"

	"github.com/drawhall/drawhall/internal/fault"
)

func TestABackupIsNamedAsOne(t *testing.T) {
	_, err := Decode("desk.db", []byte("SQLite format 3\x00\x10\x00\xff"), "")
	if !slices.Equal(fault.Codes(err), []string{"charset.backup"}) {
		t.Errorf("got %v", err)
	}
}
