package trf

import "bytes"

// StatesTeams reports whether data is a TRF whose record 192 says that teams play it.
// Records of teams do not tell: an event of players may list its clubs in them.
func StatesTeams(data []byte) bool {
	for line := range bytes.Lines(data) {
		if bytes.HasPrefix(line, []byte("192 ")) {
			return bytes.Contains(line, []byte("TEAM"))
		}
	}
	return false
}
