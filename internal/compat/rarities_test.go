package compat

import (
	"fmt"
	"time"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/calendar"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/rules/wishes"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
)

// rarities is a tournament with the stored words that no sample has: the kinds
// of result, stage, feed, wish and tap. Its people have private details.
type rarities struct {
	*server
	owner desk.Actor
	id    desk.TournamentID
}

func (s *server) addRarities(owner desk.Actor) desk.TournamentID {
	r := rarities{s, owner, must(s.Create(s.t.Context(), owner, tournament.Describe{Name: "Rarities"})).Tournament}
	all := system.Plan{System: "round-robin"}
	r.event("bwf-21", 4, all, "30-29 10-21 21-19", "21-10 5-3 retired:away")
	r.addTaps()
	r.event("uefa", 4, all, "2-1", "walkover:home", "walkover:both", "postponed", "3-0 awarded", "withdrew:away")
	r.event("uefa", 4, system.Plan{System: "knockout", Options: system.Options{"third-place": true}}, "1-1 won:away", "0-0 (4-3 pens)", "disqualified:home")
	r.event("uefa", 8, system.Plan{System: "knockout", Options: system.Options{"consolation": "first-round"}})
	r.event("go", 5, system.Plan{System: "mcmahon", Options: system.Options{"rounds": 3}}, "1-0", "0-1")
	r.event("chess", 2, system.Plan{System: "match", Options: system.Options{"games": 4}}, "1-0 unrated", "1/2-0", "-/+", "adjourned")
	r.event("chess", 4, system.Plan{System: "scheveningen"}, "1/2-1/2")
	r.event("chess", 6, system.Plan{System: "silli", Options: system.Options{"games": 2}}, "0-0")
	r.do(tournament.Draw{
		Event: r.event("uefa", 9, system.Plan{System: "groups", Options: system.Options{"groups": 3}}, "1-0", "2-0", "3-0", "4-0", "5-0", "6-0", "7-0", "8-0", "9-0"),
		Plan:  system.Plan{System: "knockout", Options: system.Options{"advance": 1, "best": 1, "ahead": true}},
	})
	r.do(tournament.Draw{Event: r.event("chess", 2, all, "1/2-1/2"), Plan: system.Plan{System: "play-off", Options: system.Options{"places": [2]int{1, 2}}}})
	r.do(tournament.Draw{Event: r.event("austria", 4, all, "1-0", "2-0", "3-0", "4-0", "5-0", "6-0"), Plan: system.Plan{System: "split", Options: system.Options{"split": 2}}})
	r.addWishes(r.event("uefa", 4, all))
	return r.id
}

func (r rarities) do(commands ...tournament.Command) desk.Done {
	return must(r.Do(r.t.Context(), r.owner.ConfirmingAnything(), r.id, commands...))
}

// event draws an event, and gives results to its first matches.
func (r rarities) event(rules string, size int, plan system.Plan, results ...string) tournament.EventID {
	view := must(r.Tournament(r.t.Context(), r.owner, r.id))
	id := r.do(tournament.AddEvent{Name: fmt.Sprint(plan.System, " ", len(view.Events)+1), Rules: must(desk.ReadRules("rules = " + rules))}).Event
	var entries []event.Entry
	for n, name := range []string{"Ash", "ต้นสน", `O'Oak, "Jr" <b>`, "Birch", "Cedar", "Elm", "Fir", "Larch", "Yew"}[:size] {
		grade, _ := event.ParseGrade(fmt.Sprint(n+1, "k"))
		person := event.Person{Name: name, Phone: fmt.Sprint("000-000-000", n), Born: event.Date{Year: 1990 + n, Month: 2, Day: 3}}
		entries = append(entries, event.Entry{People: []event.Person{person}, Club: []string{"Hill", "Dale"}[n%2], Rating: 2000 - n, Grade: grade})
	}
	r.do(tournament.Enter{Event: id, Entries: entries}, tournament.Draw{Event: id, Plan: plan, Seed: 1})
	for _, m := range must(r.Tournament(r.t.Context(), r.owner, r.id)).Event(id).Matches {
		if len(results) > 0 && !m.IsBye() {
			seen := must(r.Tournament(r.t.Context(), r.owner, r.id)).Event(id).Revision(m.Number).Result
			r.do(tournament.SetResults{Event: id, Results: []tournament.NewResult{{Match: m.Number, Text: results[0], Seen: seen}}})
			results = results[1:]
		}
	}
	return id
}

func (r rarities) addTaps() {
	ctx := r.t.Context()
	r.do(tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1"}, Zone: "UTC"}})
	link := must(r.Scoring.CourtLinks(ctx, r.owner, r.id))[0].Secret
	for i, kinds := range [][]badminton.Kind{
		{scoresheet.Start, scoresheet.Leave},
		{
			scoresheet.Start, badminton.Serve, badminton.Ends, scoresheet.Shuttle, badminton.Play, badminton.Rally, scoresheet.Undo, badminton.Rally,
			badminton.Let, badminton.Suspend, badminton.Play, badminton.Yellow, badminton.Red, badminton.Retire, scoresheet.Confirm,
		},
		{scoresheet.Start, badminton.Walkover, scoresheet.Undo, badminton.Rally, badminton.Black, scoresheet.Confirm},
	} {
		if i > 0 && must(r.Scoring.Pad(ctx, link)).Offer == nil || i == 0 {
			r.do(tournament.Call{MatchID: tournament.MatchID{Event: 1, Match: 3 + i/2}, Court: "1", At: now})
		}
		batch := scoring.Batch{Sheet: fmt.Sprint("a-rare-scoresheet-", i), Fixture: *must(r.Scoring.Pad(ctx, link)).Offer}
		for n, kind := range kinds {
			batch.Taps = append(batch.Taps, scoresheet.Tap{Action: badminton.Action{Kind: kind}, At: now.Add(time.Duration(n-60) * time.Second)})
		}
		must(r.Scoring.Score(ctx, link, batch))
	}
}

func (r rarities) addWishes(id tournament.EventID) {
	ctx := r.t.Context()
	must(r.SetSeason(ctx, r.owner.ConfirmingAnything(), r.id, id, tournament.Season{Format: calendar.Phased}, "2027-03-06 to 2027-04-10", ""))
	for _, shape := range wishes.Shapes() {
		wish := tournament.Wish{Kind: shape.Kind, Weight: 1}
		if shape.Clubs != wishes.Never {
			wish.Clubs = []event.EntryID{1, 2}
		}
		if shape.Against != wishes.Never {
			wish.Against = []event.EntryID{3, 4}
		}
		if shape.When != wishes.Never {
			wish.When = map[bool]string{false: "2", true: "2027-03-17"}[shape.Before || shape.After]
		}
		if shape.Number != wishes.Never {
			wish.Number = new(1)
		}
		must(r.SetWish(ctx, r.owner, r.id, id, wish))
	}
}
