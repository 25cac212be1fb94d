package courts

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

// How the pace is taken.
const (
	recent    = 24 // matches count, the latest to end
	benefit   = 4  // matches at their set length count too, so that one odd match moves little
	outlier   = 3  // times its length, or one part in so many, is the most that a match counts for
	lastShare = 6  // a match that has overrun is given one part in so many of its length more
)

// pace returns what matches have taken from their call to their end, in
// percent of their set lengths.
func (p *planner) pace() int {
	type sample struct{ ended, took, length Time }
	var samples []sample
	for j, job := range p.before.jobs {
		if s, length := p.Status(job.ref), p.minutes[j]; s.Called != 0 && s.Ended != 0 && p.before.match(j).Result.Kind == event.Played {
			samples = append(samples, sample{s.Ended, min(max(s.Ended-s.Called, length/outlier), length*outlier), length})
		}
	}
	if len(samples) == 0 {
		return 100
	}
	slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Compare(b.ended, a.ended) })
	took, length := benefit*samples[0].length, benefit*samples[0].length
	for _, s := range samples[:min(len(samples), recent)] {
		took, length = took+s.took, length+s.length
	}
	return int((100*took + length/2) / length)
}

func paced(minutes Time, pace int) Time { return max(1, (minutes*Time(pace)+50)/100) }

// bookCalls books what the desk knows to be on court, or to have been. A
// walkover earns no rest.
func (p *planner) bookCalls(pace int) (inPlay []Slot) {
	for j, job := range p.before.jobs {
		switch s, length := p.Status(job.ref), paced(p.minutes[j], pace); {
		case s.Ended != 0 && (job.open || isPlayed(p.before.match(j))):
			p.before.Book(job.ref, s.Ended)
		case s.isOnCourt() && job.open:
			slot := Slot{job.ref, s.Called, max(s.Called+length, p.From+1+length/lastShare), s.Court}
			p.leaveInPlay(slot)
			inPlay = append(inPlay, slot)
		}
	}
	return inPlay
}
