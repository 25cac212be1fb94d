package cli

import (
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/locale"
)

// drawData is what JSON says of a draw beside its rows.
type drawData struct {
	Event  string     `json:"event,omitempty"`
	Stage  int        `json:"stage"`
	System string     `json:"system"`
	Lists  []listData `json:"lists,omitempty"`
	Varma  []turnData `json:"varma,omitempty"`
	Notes  []string   `json:"notes,omitempty"`
}

type listData struct {
	Name  string   `json:"name,omitempty"`
	Names []string `json:"names"` // by start number
}

type turnData struct {
	Federation string   `json:"federation,omitempty"`
	Open       []string `json:"open,omitempty"`
	Envelope   string   `json:"envelope,omitempty"`
	Names      []string `json:"names"`
	Numbers    []int    `json:"numbers"`
}

func (v *drawView) fields() []records.Field {
	draws := make([]drawData, len(v.steps))
	for i, s := range v.steps {
		d := drawData{Event: s.event.Name, Stage: s.Number, System: s.Stage.String()}
		for _, list := range s.Lists {
			d.Lists = append(d.Lists, listData{list.Name, s.event.Names(list.Entries)})
		}
		for _, turn := range s.Turns {
			d.Varma = append(d.Varma, turnData{turn.Federation, turn.Open, turn.Envelope, s.event.Names(turn.Entries), turn.Numbers})
		}
		for _, note := range s.Notes {
			d.Notes = append(d.Notes, locale.English.Word(note))
		}
		draws[i] = d
	}
	fields := []records.Field{{Name: "draws", Value: draws}}
	if v.lots.drawn {
		fields = append(fields, records.Field{Name: "seed", Value: v.lots.seed})
	}
	return fields
}
