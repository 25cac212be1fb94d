//go:build unix

package live

import (
	"math"
	"syscall"
)

// maxFiles is how many files and sockets the process may have open. Go has
// already raised it as far as the system allows.
func maxFiles() int {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) != nil {
		return math.MaxInt32
	}
	return int(min(limit.Cur, math.MaxInt32))
}
