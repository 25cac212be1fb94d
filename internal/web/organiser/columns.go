package organiser

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/format/intake"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// meaningOptions returns what a column may be taken for, and the value that is selected.
// What the reader found by itself has no value, so a form sends only the organiser's changes.
func meaningOptions(ctx context.Context, use intake.ColumnUse) (options []ui.Option, selected string) {
	for _, meaning := range slices.Concat([]sheet.Column{""}, use.Meanings) {
		option := ui.Option{Label: meaningName(ctx, meaning)}
		if meaning != use.Meaning || use.Chosen {
			option.Value = intake.Choice{Key: use.Key, Meaning: meaning}.String()
		}
		if meaning == use.Meaning {
			selected = option.Value
		}
		options = append(options, option)
	}
	return options, selected
}

func meaningName(ctx context.Context, meaning sheet.Column) string {
	if meaning == "" {
		return ui.Say(ctx, "list.not_used")
	}
	if own, ok := strings.CutPrefix(string(meaning), string(sheet.Partner)+"_"); ok {
		return ui.Say(ctx, "list.of_partner", "field", meaningName(ctx, sheet.Column(own)))
	}
	return ui.Say(ctx, "entry.field.of_"+string(meaning))
}

// columnField labels a column by its header or, if it has none, by its number, and shows its first cell.
func columnField(ctx context.Context, use intake.ColumnUse) ui.Field {
	number := ui.Say(ctx, "list.column", "number", strconv.Itoa(use.Number))
	return ui.Field{Name: "column", Label: cmp.Or(use.Header, number), Hint: cmp.Or(use.Sample, "–"), Attrs: sendOnChange}
}

func countDropped(uses []intake.ColumnUse) (count int) {
	for _, use := range uses {
		if use.Dropped {
			count++
		}
	}
	return count
}
