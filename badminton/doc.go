// Package badminton scores badminton matches, by the BWF Laws or by any other
// format in which every rally wins a point.
//
// A [Format] says how a match is scored. [ParseFormat] reads one from its name
// or a short statement, and [Format.Check] says whether a written result is
// possible under it, and why not.
//
// A [Match] is an immutable value. An [Action], such as a rally or a card,
// yields the next Match or an error:
//
//	m, err := badminton.Doubles(badminton.BWF21())
//	...
//	m, err = m.Apply(badminton.Action{Kind: badminton.Rally, Side: badminton.Away})
//
// The match then tells the score, who serves to whom and from where, and what
// the umpire has to announce. To undo, keep the earlier value; to store a
// match, store its format and its actions.
//
// Under other [Laws], the same Match scores table tennis, volleyball, sepak takraw,
// tennis and games of goals: see [Open]. A game here is what most of those call a set.
//
// The package knows no names, no clock and no language. Every error is or wraps
// a [Reason], for the caller to put into words.
package badminton
