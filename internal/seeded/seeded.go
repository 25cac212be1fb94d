// Package seeded makes the property tests that import it try the same cases in
// every run. To try others, set RAPID_SEED; 0 takes a new seed each time.
package seeded

import (
	"flag"
	"os"

	_ "pgregory.net/rapid" // defines the flag
)

func init() {
	if os.Getenv("RAPID_SEED") == "" {
		_ = flag.Set("rapid.seed", "1")
	}
}
