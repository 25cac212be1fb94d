//go:build !unix

package live

import "math"

func maxFiles() int { return math.MaxInt32 }
