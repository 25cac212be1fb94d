package fault

import "slices"

// A Kind is the class of a failure, which callers branch on. A fault's code only
// chooses its words.
type Kind int

// The kinds.
const (
	None            Kind = iota - 1 // there is no error
	Invalid                         // the rules refuse the input; the kind of [New]
	Malformed                       // the request cannot be read at all
	Unsupported                     // the address does not take this method
	NotFound                        // it does not exist, or the caller may not know that it does
	Conflict                        // the state is not what the caller took it for
	Unauthenticated                 // the caller must sign in
	Forbidden                       // the caller may not do this
	TooMany                         // the caller must wait, for the fault's argument "seconds"
	TooLarge                        // the request is over a limit on its size
	Busy                            // there is no room or no answer yet: ask again
	Outage                          // the disk or the database has failed; a write may have happened, and can be sent again
	Internal                        // a bug, or a failure with no words of its own: it is for the log, not for the caller
)

// New is like [New], for a fault of this kind.
func (k Kind) New(code string, args ...any) Fault {
	f := New(code, args...)
	f.Kind = k
	return f
}

// KindOf returns the kind of err's first fault. But a conflict anywhere in a list
// outweighs invalid input, since mending the input would not be enough.
func KindOf(err error) Kind {
	faults := Of(err)
	if len(faults) == 0 {
		return None
	}
	isConflict := func(f Fault) bool { return f.Kind == Conflict }
	if faults[0].Kind == Invalid && slices.ContainsFunc(faults, isConflict) {
		return Conflict
	}
	return faults[0].Kind
}

// IsServerFailure reports whether the server is to blame for err, and not the request.
func IsServerFailure(err error) bool {
	kind := KindOf(err)
	return kind == Busy || kind == Outage || kind == Internal
}
