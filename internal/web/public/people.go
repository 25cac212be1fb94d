package public

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

const (
	peoplePerPage = 120
)

// A participant is somebody in the list of a tournament's people.
type participant struct {
	*event.Person
	clubs, events []string
	order         []byte
}

// A search is a page of the people who match what was typed.
type search struct {
	tournament desk.TournamentID
	text       string
	found      int
	people     []participant
	pages      []ui.Link
}

func (s *pages) publicPeople(req *site.Request) error {
	text := strings.TrimSpace(req.Query("q"))
	text = strings.ToValidUTF8(text[:min(len(text), site.LongestSearch)], "")
	people := findPeople(req.Tournament, text)
	found := search{tournament: req.Tournament.ID, text: text, found: len(people)}
	found.people, found.pages = site.PageOf(req, people, peoplePerPage, site.PublicPath(req.Tournament.ID, "people")+"?q="+url.QueryEscape(text)+"&")
	return req.Show(publicPeoplePage(publicFrame(req, "people"), found))
}

// findPeople returns those who take part and have each word of text in their
// name or club, in the order of a Thai dictionary, which suits Latin names too.
func findPeople(t *desk.View, text string) []participant {
	all := make([]participant, len(t.People))
	for _, e := range t.Events {
		for i := range e.Entries {
			entry := &e.Entries[i]
			if !e.IsFielded(entry.ID) {
				continue
			}
			for _, person := range entry.People {
				all[person.ID-1].add(t.Person(person.ID), e.Name, entry.Affiliation())
			}
			for _, member := range entry.Squad {
				all[member.ID-1].add(t.Person(member.ID), e.Name, entry.Name)
			}
		}
	}
	wanted := strings.Fields(tournament.Searchable(text))
	all = slices.DeleteFunc(all, func(p participant) bool { return p.Person == nil || !p.has(wanted) })
	collator, keys := collate.New(language.Thai, collate.Numeric, collate.IgnoreCase), new(collate.Buffer)
	for i := range all {
		all[i].order = collator.KeyFromString(keys, all[i].Tagged())
	}
	slices.SortStableFunc(all, func(a, b participant) int { return slices.Compare(a.order, b.order) })
	return all
}

func (p *participant) add(person *event.Person, eventName, club string) {
	p.Person, p.events = person, append(p.events, eventName)
	if club != "" && !slices.Contains(p.clubs, club) {
		p.clubs = append(p.clubs, club)
	}
}

func (p *participant) has(words []string) bool {
	if len(words) == 0 {
		return true
	}
	// Thai is written without spaces, so a name may be typed without its own.
	known := strings.ReplaceAll(tournament.Searchable(p.Tagged()+"/"+strings.Join(p.clubs, "/")), " ", "")
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(known, word) })
}

// A profile is one person's part in a tournament.
type profile struct {
	*event.Person
	runs []run
	next *run // in which the person plays next, if any
}

// A run is one entry's way through its event.
type run struct {
	site.ListedEvent
	entry    *event.Entry
	fixtures []view.Fixture
	next     view.Fixture // its Match is nil if there is none
	need     *need        // nil if there is nothing to say
}

func (s *pages) publicPerson(req *site.Request) error {
	number, err := req.Number("person")
	if err != nil {
		return err
	}
	p := profile{Person: req.Tournament.Person(event.PersonID(number))}
	for _, a := range req.Tournament.Appearances(event.PersonID(number)) {
		r := run{ListedEvent: s.Listed(req.Tournament, a.Event), entry: a.Entry}
		r.fixtures = r.RoundsOf(a.Entry.ID)
		if open := slices.DeleteFunc(slices.Clone(r.fixtures), func(f view.Fixture) bool { return !f.IsOpen() }); len(open) > 0 {
			r.next = slices.MinFunc(open, view.SoonerIn(req.Ctx))
			if p.next == nil || view.SoonerIn(req.Ctx)(r.next, p.next.next) < 0 {
				p.next = &r
			}
		}
		r.need = s.needOf(req, &r)
		p.runs = append(p.runs, r)
	}
	if len(p.runs) == 0 {
		return site.ErrNotFound
	}
	page := frameBelow(req, strings.TrimSpace(p.Title+" "+p.Tagged()))
	page.Meta = personMeta(req.Tournament, p)
	dated := slices.ContainsFunc(p.runs, func(r run) bool { return slices.ContainsFunc(r.Stored.Matches, hasDate) })
	return req.Show(publicPersonPage(page, p, s.diaryLinks(req, personPath(req.Tournament.ID, p.ID), dated)))
}

// sitsOut returns the run's bye in the round of a Swiss that is being played, or nil.
func (r *run) sitsOut() *view.Fixture {
	for i, f := range r.fixtures {
		inPlay := func(m event.Match) bool { return m.Stage == f.Stage && m.Round == f.Round && site.IsDue(m) }
		if f.IsBye() && r.Stages[f.Stage-1].Traits().PairsRounds && f.Round == r.RoundsPaired(f.Stage) && slices.ContainsFunc(r.Matches, inPlay) {
			return &r.fixtures[i]
		}
	}
	return nil
}

// details gives what the person's entries say of the person.
func (p profile) details() (club, federation string, rating int) {
	for _, r := range p.runs {
		club, federation = cmp.Or(club, r.entry.Club), cmp.Or(federation, r.entry.Federation)
		if at := r.entry.SquadIndex(p.ID); at >= 0 {
			rating = cmp.Or(rating, r.entry.Squad[at].Rating)
		} else if len(r.entry.People) == 1 {
			rating = cmp.Or(rating, r.entry.Rating)
		}
	}
	return club, federation, rating
}

func personPath(id desk.TournamentID, person event.PersonID) string {
	return site.PublicPath(id, "people", strconv.Itoa(int(person)))
}
