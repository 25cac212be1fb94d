package courts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// A graph is the matches of all events, with what each needs before it can start.
type graph struct {
	events []*event.Event
	first  []int // by event, the index of its first job
	jobs   []job
	sorted []int // every job, after its feeders

	names   []string  // by person
	members [][][]int // by event and entry, its people
	shared  []bool    // by person: entered in more than one event

	players map[event.PersonID]int // of the squads, as persons
}

// A job is a match.
type job struct {
	ref                Ref
	open               bool  // it is still to be played
	feeders, followers []int // the jobs that must come before it, and after it
	claims             []claim
}

func (g *graph) index(ref Ref) int { return g.first[ref.Event] + ref.Match }

func (g *graph) match(j int) *event.Match {
	ref := g.jobs[j].ref
	return &g.events[ref.Event].Matches[ref.Match]
}

// newGraph lets no later round of a group wait for a match that is set aside.
func newGraph(events []*event.Event, aside func(Ref) bool) (*graph, error) {
	g := &graph{events: events}
	g.identify()
	var faults fault.List
	var feeds [][2][]int // by job and side, the matches that decide who plays there
	for i, e := range events {
		g.first = append(g.first, len(g.jobs))
		for k := range e.Matches {
			g.jobs = append(g.jobs, job{ref: Ref{i, k}, open: e.Matches[k].IsOpen()})
		}
		feeds = append(feeds, g.feeds(i, &faults)...)
	}
	if len(faults) > 0 {
		return nil, faults
	}
	for j := range g.jobs {
		g.jobs[j].feeders = slices.Concat(feeds[j][0], feeds[j][1])
	}
	for i := range events {
		g.keepRoundsInOrder(i, aside)
		g.keepLegsInOrder(i)
		g.keepRubbersInOrder(i)
	}
	if err := g.sort(); err != nil {
		return nil, err
	}
	g.link()
	g.claim(feeds)
	return g, nil
}

// feeds returns, for each side of each match of an event, the jobs that its feed looks to.
func (g *graph) feeds(i int, faults *fault.List) [][2][]int {
	type source struct {
		stage        int
		match, group string // neither for a whole stage
	}
	matches := g.events[i].Matches
	jobs := map[source][]int{}
	for k, m := range matches {
		if !m.Counts() {
			continue
		}
		sources := []source{{m.Stage, strings.ToUpper(m.ID), ""}, {m.Stage, "", ""}, {m.Stage, "", strings.ToUpper(m.Group)}}
		for _, s := range slices.Compact(sources) {
			jobs[s] = append(jobs[s], g.first[i]+k)
		}
	}
	feeds := make([][2][]int, len(matches))
	for k, m := range matches {
		for side, feed := range m.Feeds {
			if feed.Kind == 0 {
				continue
			}
			s := source{stage: m.Stage, match: strings.ToUpper(feed.Match)}
			if feed.Kind == event.PlaceIn || feed.Kind == event.BestOf {
				s = source{stage: g.events[i].TableBefore(m.Stage), group: strings.ToUpper(feed.Group)}
			}
			if s.stage > 0 && s.group != "" && g.events[i].Stages[s.stage-1].Qualifiers > 0 {
				s.match, s.group = s.group, "" // the match that decides this qualifier
				if jobs[s] == nil {            // has come to nothing
					s.match = ""
				}
			}
			if jobs[s] == nil && m.Sides[side] == event.Nobody {
				faults.Add(m.Place, "courts.no_feeder", "match", feed.Match, "group", feed.Group)
			}
			feeds[k][side] = jobs[s]
			for playOff := s.stage + 1; playOff < m.Stage; playOff++ {
				feeds[k][side] = slices.Concat(feeds[k][side], jobs[source{stage: playOff}])
			}
		}
	}
	return feeds
}

// keepRoundsInOrder puts each open match after those of its entries' round before.
// An extra match is of no round.
func (g *graph) keepRoundsInOrder(i int, aside func(Ref) bool) {
	e := g.events[i]
	byEntry := make([][]int, len(e.Entries)+1)
	for k := range e.Matches {
		if m := &e.Matches[k]; m.IsOpen() && m.Extra == "" && !aside(Ref{i, k}) {
			for _, id := range m.Sides {
				byEntry[id] = append(byEntry[id], g.first[i]+k)
			}
		}
	}
	byRound := func(a, b int) int {
		return cmp.Or(g.match(a).Stage-g.match(b).Stage, g.match(a).Round-g.match(b).Round)
	}
	for _, jobs := range byEntry[event.Nobody+1:] {
		slices.SortStableFunc(jobs, byRound)
		var before []int
		begin := 0
		for k, j := range jobs {
			if byRound(jobs[begin], j) != 0 {
				before, begin = jobs[begin:k], k
			}
			g.jobs[j].feeders = append(g.jobs[j].feeders, before...)
		}
	}
}

// keepLegsInOrder puts each second leg after its first, even before their sides are known.
func (g *graph) keepLegsInOrder(i int) {
	type name struct {
		stage int
		node  string
	}
	matches := g.events[i].Matches
	firstLegs := map[name]int{}
	for k := range matches {
		if m := &matches[k]; m.Leg() == 1 {
			firstLegs[name{m.Stage, m.Node.Name}] = g.first[i] + k
		}
	}
	for k := range matches {
		m, job := &matches[k], &g.jobs[g.first[i]+k]
		if m.Leg() != 2 {
			continue
		}
		if first, found := firstLegs[name{m.Stage, m.Node.From[event.Home].Match}]; found {
			job.feeders = append(job.feeders, first)
		}
	}
}

// keepRubbersInOrder puts each rubber after the one that it follows.
func (g *graph) keepRubbersInOrder(i int) {
	matches := g.events[i].Matches
	rubbers := map[int]int{}
	for k := range matches {
		if matches[k].Parent != 0 {
			rubbers[matches[k].Number] = g.first[i] + k
		}
	}
	for k := range matches {
		if earlier, found := rubbers[matches[k].Follows]; found {
			job := &g.jobs[g.first[i]+k]
			job.feeders = append(job.feeders, earlier)
		}
	}
}

// areOfOneTie reports whether two jobs are rubbers of the same tie.
func (g *graph) areOfOneTie(a, b int) bool {
	return g.match(a).Parent != 0 && g.match(a).Parent == g.match(b).Parent && g.jobs[a].ref.Event == g.jobs[b].ref.Event
}

// A MatchFault is a fault that is about one match. Its place is that of the match.
type MatchFault struct {
	fault.Fault
	Match Ref
}

func (f MatchFault) Unwrap() error { return f.Fault }

func (g *graph) faultOf(j int, code string, args ...any) MatchFault {
	return MatchFault{fault.New(code, args...).At(g.match(j).Place), g.jobs[j].ref}
}

// sort lists the jobs so that each follows its feeders.
func (g *graph) sort() error {
	const visiting, done = 1, 2
	marks := make([]int, len(g.jobs))
	var visit func(j int) error
	visit = func(j int) error {
		switch marks[j] {
		case visiting:
			return g.faultOf(j, "courts.circle")
		case done:
			return nil
		}
		marks[j] = visiting
		for _, feeder := range g.jobs[j].feeders {
			if err := visit(feeder); err != nil {
				return err
			}
		}
		marks[j], g.sorted = done, append(g.sorted, j)
		return nil
	}
	for j := range g.jobs {
		if err := visit(j); err != nil {
			return err
		}
	}
	return nil
}

// link fills in the followers. A match that is never played, such as a bye,
// passes its own feeders on.
func (g *graph) link() {
	for _, j := range g.sorted {
		job := &g.jobs[j]
		for _, feeder := range job.feeders {
			if !g.jobs[feeder].open && !isPlayed(g.match(feeder)) {
				job.feeders = append(job.feeders, g.jobs[feeder].feeders...)
			}
		}
		slices.Sort(job.feeders)
		job.feeders = slices.Compact(job.feeders)
		for _, feeder := range job.feeders {
			g.jobs[feeder].followers = append(g.jobs[feeder].followers, j)
		}
	}
}

// isPlayed reports whether a match has a result that took a court to get.
func isPlayed(m *event.Match) bool {
	return m.Result.Kind == event.Played || m.Result.Kind == event.Retired
}
