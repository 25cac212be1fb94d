package store

import "testing"

// The first 16 hexadecimal digits of: printf '9:ไทย2:-74:true-' | sha256sum
func TestAManifestIsSummedAsInEveryEarlierBackup(t *testing.T) {
	m := manifest{}
	m.add("table", []any{"ไทย", int64(-7), true, nil})
	same(t, uint64(m["table"].checksum), uint64(0xca01bae4de3de9e6))
}
