package api

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/outlook"
)

func outlookRoutes() []route {
	const busy = ". While the server is busy, the problem is 'desk.not_yet': ask again."
	return []route{
		{"GET " + eventPath + "/outlook", "getOutlook", readers, "Read each entry's best and worst place" + busy, answers(getOutlook)},
		{"GET " + eventPath + "/outlook/needs/{entry}", "getNeeds", readers, "Read what an entry needs" + busy, answers(getNeeds)},
		{"GET " + eventPath + "/outlook/opponents/{entry}", "getOpponents", readers, "Read whom an entry can meet in a bracket", answers(getOpponents)},
		{"GET " + eventPath + "/outlook/forecast", "getForecast", readers, "Read the chance of each place" + busy, answers(getForecast)},
	}
}

// InPosition is the stage that an outlook is of, and the results that it supposes.
type InPosition struct {
	InEvent
	Stage int      `query:"stage" minimum:"1" doc:"By default the one being played."`
	If    []string `query:"if,explode" doc:"A result to suppose, after its match's id: \"12:1-0\"."`
}

const outlookPatience = 10 * time.Second

// queryOutlook puts a question to the outlook of a position.
func queryOutlook[T any](c *call, in InPosition, ask func(context.Context, *desk.Outlook) (T, error)) (answer T, err error) {
	e, err := c.view.FindEvent(in.Event)
	if err != nil {
		return answer, err
	}
	position := desk.Position{Stage: in.Stage, Suppose: map[int]string{}}
	for _, text := range in.If {
		match, result, _ := strings.Cut(text, ":")
		number, err := strconv.Atoi(match)
		if _, twice := position.Suppose[number]; err != nil || twice || result == "" {
			return answer, fault.New("whatif.unreadable", "text", text).At(fault.Place{Field: "if"})
		}
		position.Suppose[number] = result
	}
	ctx, cancel := context.WithTimeout(c.ctx, outlookPatience)
	defer cancel()
	o, err := c.desk.Outlook(ctx, e, position)
	if err != nil {
		return answer, err
	}
	return ask(ctx, o)
}

type outlookView struct {
	Stage       int        `json:"stage"`
	Final       bool       `json:"final" doc:"False if fixtures are unknown. The places are then those after the known ones."`
	Assumptions []string   `json:"assumptions"`
	Prospects   []prospect `json:"prospects" doc:"Table by table, in the order of the standings."`
}

type prospect struct {
	Entry   event.EntryID `json:"entry"`
	Name    string        `json:"name"`
	Group   string        `json:"group,omitzero"`
	Best    placeLimit    `json:"best" doc:"A tie that the rules leave open counts for the entry."`
	Worst   placeLimit    `json:"worst" doc:"Such a tie counts against it."`
	Verdict string        `json:"verdict,omitzero" doc:"What is proved to follow, such as champion, through, out, promoted or relegated."`
}

type placeLimit struct {
	Proved  bool     `json:"proved" doc:"Whether reached and bound are the same."`
	Reached int      `json:"reached" doc:"Some results bring this place."`
	Bound   int      `json:"bound" doc:"No results bring a place beyond it."`
	Witness []string `json:"witness,omitzero" doc:"For the entry named by 'witness': those results, as 'if' takes them."`
}

func getOutlook(c *call, in *struct {
	InPosition
	Witness event.EntryID `query:"witness" minimum:"1" doc:"The entry whose limits are to come with their results."`
}) (outlookView, error) {
	stage, err := rankBracket(c, in.InEvent, in.Stage)
	switch {
	case err != nil:
		return outlookView{}, err
	case stage != nil && len(in.If) == 0 && in.Witness == event.Nobody:
		return bracketOutlook(c, stage), nil
	}
	return queryOutlook(c, in.InPosition, func(ctx context.Context, o *desk.Outlook) (outlookView, error) {
		view := outlookView{o.Report.Stage, o.Final, each(o.Assumptions, c.language.Word), []prospect{}}
		e, notation := o.Report.Event, c.view.Event(in.Event).Rules.Book.Notation
		limit := func(entry event.EntryID, l outlook.Limit) placeLimit {
			view := placeLimit{Proved: l.Proved(), Reached: l.Reached, Bound: l.Bound}
			if entry == in.Witness {
				view.Witness = each(o.Suppositions(l), func(s outlook.Supposition) string {
					return strconv.Itoa(e.Matches[s.Match].Number) + ":" + notation.Write(s.Result)
				})
			}
			return view
		}
		tables, err := o.Places(ctx)
		for _, table := range tables {
			for _, p := range table.Prospects {
				view.Prospects = append(view.Prospects, prospect{
					p.Entry, e.Entry(p.Entry).Name, table.Group, limit(p.Entry, p.Best), limit(p.Entry, p.Worst), string(p.Verdict),
				})
			}
		}
		return view, err
	})
}

type needsView struct {
	Top         int        `json:"top"`
	Goal        string     `json:"goal"`
	Sentences   []sentence `json:"sentences"`
	Match       int        `json:"match,omitzero" doc:"The entry's next, if it has one."`
	Results     []ownNeed  `json:"results" doc:"One for each way in which that match can end."`
	Proved      bool       `json:"proved"`
	Assumptions []string   `json:"assumptions"`
}

type sentence struct {
	Text  string   `json:"text"`
	Cases []string `json:"cases" doc:"They follow it as a list."`
}

type ownNeed struct {
	Own    string `json:"own" doc:"win, draw or loss; in badminton the games, such as 2-1."`
	Enough string `json:"enough" enum:"always,sometimes,never,unproved"`
}

func getNeeds(c *call, in *struct {
	InPosition
	Entry event.EntryID `path:"entry"`
	Top   int           `query:"top" minimum:"1" doc:"The lowest place that will do. By default the last that goes through, or the first."`
}) (needsView, error) {
	return queryOutlook(c, in.InPosition, func(ctx context.Context, o *desk.Outlook) (needsView, error) {
		if in.Top == 0 {
			in.Top = o.Top(in.Entry)
		}
		needs, err := o.Needs(ctx, in.Entry, in.Top)
		if err != nil {
			return needsView{}, err
		}
		view := needsView{Top: in.Top, Goal: c.language.Word(needs.Goal), Proved: needs.Proved, Assumptions: each(o.Assumptions, c.language.Word)}
		view.Sentences = each(needs.Sentences, func(s outlook.Sentence) sentence {
			return sentence{c.language.Word(s.Says), each(s.Cases, c.language.Word)}
		})
		view.Results = each(needs.Rows, func(r outlook.Row) ownNeed { return ownNeed{r.Own, string(r.Enough)} })
		if needs.Match >= 0 {
			view.Match = o.Report.Event.Matches[needs.Match].Number
		}
		return view, nil
	})
}

type forecastView struct {
	Final   bool           `json:"final" doc:"False if fixtures are unknown. The chances are then of the places after the known ones."`
	Runs    int            `json:"runs"`
	Error   float64        `json:"error" doc:"In 19 forecasts of 20, a chance is within this of the model's own."`
	Notes   []string       `json:"notes" doc:"The model and the sampling, in words."`
	Entries []entryChances `json:"entries"`
}

type entryChances struct {
	Entry     event.EntryID `json:"entry"`
	Name      string        `json:"name"`
	From      int           `json:"from" doc:"The place of the first chance. Places that have none are proved impossible."`
	BestLater int           `json:"best_later,omitzero" doc:"Unless final: no results of the unknown fixtures bring a better place than this in the end."`
	Chances   []float64     `json:"chances" doc:"A share of the runs for each place; neither 0 nor 1 unless that is proved."`
}

func getForecast(c *call, in *struct {
	InPosition
	Model string `query:"model" enum:"equal,ratings,fitted" default:"equal"`
}) (forecastView, error) {
	return queryOutlook(c, in.InPosition, func(ctx context.Context, o *desk.Outlook) (forecastView, error) {
		f, err := o.Forecast(ctx, outlook.Model(in.Model))
		if err != nil {
			return forecastView{}, err
		}
		view := forecastView{o.Final, f.Runs, f.Error, each(f.Notes, c.language.Word), []entryChances{}}
		tables, err := o.Places(ctx)
		for _, table := range tables {
			for _, p := range table.Prospects {
				entry := entryChances{Entry: p.Entry, Name: o.Report.Event.Entry(p.Entry).Name, From: p.Best.Bound}
				if !o.Final {
					entry.BestLater = o.BestLater(p.Entry)
				}
				for place := p.Best.Bound; place <= p.Worst.Bound; place++ {
					entry.Chances = append(entry.Chances, f.Chance(p.Entry, place, place).Share)
				}
				view.Entries = append(view.Entries, entry)
			}
		}
		return view, err
	})
}
