package event

import (
	"fmt"
	"slices"
	"time"
)

// The words in which stored data has the kinds, by their values.
var (
	kindWords = []string{
		"pending", "postponed", "adjourned", "played", "awarded", "retired", "forfeit", "withdrawal", "bye", "granted-bye",
	}
	outcomeWords = []string{"", "loss", "draw", "win"}
	feedWords    = []string{"", "winner-of", "loser-of", "place-in", "best-of", "home-in", "away-in"}
)

func readWord[T ~uint8](value *T, words []string, text []byte) error {
	at := slices.Index(words, string(text))
	if at < 0 {
		return fmt.Errorf("%q is not one of %q", text, words)
	}
	*value = T(at)
	return nil
}

// MarshalText gives the kind's word.
func (k Kind) MarshalText() ([]byte, error) { return []byte(kindWords[k]), nil }

// UnmarshalText reads the kind's word.
func (k *Kind) UnmarshalText(text []byte) error { return readWord(k, kindWords, text) }

// MarshalText gives the outcome's word.
func (o Outcome) MarshalText() ([]byte, error) { return []byte(outcomeWords[o]), nil }

// UnmarshalText reads the outcome's word.
func (o *Outcome) UnmarshalText(text []byte) error { return readWord(o, outcomeWords, text) }

// MarshalText gives the kind's word.
func (k FeedKind) MarshalText() ([]byte, error) { return []byte(feedWords[k]), nil }

// UnmarshalText reads the kind's word.
func (k *FeedKind) UnmarshalText(text []byte) error { return readWord(k, feedWords, text) }

// MarshalText is [Date.String].
func (d Date) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads what [Date.String] writes.
func (d *Date) UnmarshalText(text []byte) error {
	*d = (Date{})
	if len(text) == 0 {
		return nil
	}
	t, err := time.Parse(time.DateOnly[:min(len(text), len(time.DateOnly))], string(text))
	switch {
	case err == nil && len(text) == len("2006"):
		d.Year = t.Year()
	case err == nil && len(text) == len(time.DateOnly):
		*d = Date{t.Year(), int(t.Month()), t.Day()}
	default:
		return fmt.Errorf("%q is not a date such as 2026-03-01", text)
	}
	return nil
}

// MarshalText is [Clock.String].
func (c Clock) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads what [Clock.String] writes.
func (c *Clock) UnmarshalText(text []byte) error {
	*c = (Clock{})
	if len(text) == 0 {
		return nil
	}
	t, err := time.Parse("15:04", string(text))
	if err != nil {
		return fmt.Errorf("%q is not a time such as 09:30", text)
	}
	*c = Clock{Minutes: 60*t.Hour() + t.Minute(), Known: true}
	return nil
}

// UnmarshalJSON reads a number with up to two decimals.
func (p *Points) UnmarshalJSON(data []byte) error {
	var ok bool
	*p, ok = ParsePoints(string(data))
	if !ok {
		return fmt.Errorf("%s is not a number with up to two decimals", data)
	}
	return nil
}
