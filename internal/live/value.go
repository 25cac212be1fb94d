package live

import (
	"maps"
	"strings"
)

// An Event is one part of a feed's state, such as one court of a hall. It must
// say all about that part, since those before it may have been skipped.
type Event struct{ Name, Data string }

// A line of a stream ends in CR, LF or both.
var dataLines = strings.NewReplacer("\r\n", "\ndata: ", "\r", "\ndata: ", "\n", "\ndata: ")

func (e Event) appendTo(b []byte) []byte {
	return append(b, "event: "+e.Name+"\ndata: "+dataLines.Replace(e.Data)+"\n\n"...)
}

// beat is an event, because a browser's script is not told of a comment.
var beat = Event{"beat", "{}"}.appendTo(nil)

// A value is one reading of a feed, encoded. It never changes.
type value struct {
	number int // from 1
	events map[Event]bool
	whole  []byte
	news   []byte // for a stream that has had the value before
	err    error  // ends the feed
}

// then returns the value that follows v, which may be nil.
func (v *value) then(events []Event) (next *value, differs bool) {
	if v == nil {
		v = new(value)
	}
	next = &value{number: v.number + 1, events: make(map[Event]bool, len(events))}
	for _, e := range events {
		start := len(next.whole)
		next.events[e], next.whole = true, e.appendTo(next.whole)
		if !v.events[e] {
			next.news = append(next.news, next.whole[start:]...)
		}
	}
	if len(next.news) == 0 {
		next.news = beat
	}
	return next, !maps.Equal(v.events, next.events)
}

// since is what a stream needs that has had the value with a number.
func (v *value) since(number int) []byte {
	switch number {
	case v.number:
		return nil
	case v.number - 1:
		return v.news
	}
	return v.whole
}
