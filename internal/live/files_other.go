//go:build !unix

package live

import "math"

func mostFiles() int { return math.MaxInt32 }
