package intake

import (
	"regexp"
	"strings"
	"sync"
)

var (
	kickOff   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:0\d|1\d|2[0-3]):[0-5][05]$`) })
	twoDigits = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d\d`) })
)

// takeKickOffs moves the times that a calendar prints in the place of results to come.
// "20:15" may as well be a score, and stays one unless most other scores have single digits.
func takeKickOffs(list []fixture, r *report) {
	low, high := 0, 0
	for _, f := range list {
		switch {
		case kickOff().MatchString(f.result) || !strings.ContainsAny(f.result, "0123456789"):
		case twoDigits().MatchString(f.result):
			high++
		default:
			low++
		}
	}
	warned := false
	for i := range list {
		f := &list[i]
		isTime := low > high || high == 0 && strings.Contains(f.result, ":0")
		if !isTime || !kickOff().MatchString(f.result) {
			continue
		}
		if !warned {
			r.warnings.Add(f.place, "intake.kick_off", "text", f.result)
		}
		if f.time == "" {
			f.time = f.result
		}
		f.result, warned = "", true
	}
}
