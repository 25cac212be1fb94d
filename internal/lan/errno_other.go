//go:build !windows

package lan

import "syscall"

const errPortInUse = syscall.EADDRINUSE
