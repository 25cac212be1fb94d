package view

import (
	"context"
	"strconv"

	"github.com/drawhall/drawhall/internal/web/ui"
)

// The parameters of an address that views read.
const (
	whyParameter      = "why"      // the entry whose place is explained
	entryParameter    = "entry"    // the entry that is marked in a bracket or a chart
	acrossParameter   = "across"   // the place that is compared between groups
	categoryParameter = "category" // an entry's category
	womenParameter    = "women"
	roundParameter    = "round" // counts the rounds that are listed, from 1
	fromParameter     = "from"  // the round with which a bracket begins
)

func chosen(ctx context.Context, parameter string) string {
	return ui.FrameOf(ctx).Here.Query().Get(parameter)
}

func chosenNumber(ctx context.Context, parameter string) int {
	n, _ := strconv.Atoi(chosen(ctx, parameter))
	return n
}

// Choose gives the page's address with other values for some parameters. An
// empty value takes its parameter away.
func Choose(ctx context.Context, namesAndValues ...string) string {
	address := ui.FrameOf(ctx).Here
	query := address.Query()
	query.Del("lang")
	for i := 0; i+1 < len(namesAndValues); i += 2 {
		query.Del(namesAndValues[i])
		if namesAndValues[i+1] != "" {
			query.Set(namesAndValues[i], namesAndValues[i+1])
		}
	}
	address.RawQuery = query.Encode()
	return address.RequestURI()
}

// canChoose reports whether the page has an address to come back to. A preview
// that answers a form has none, and so shows everything at once.
func canChoose(ctx context.Context) bool { return ui.FrameOf(ctx).Posted == nil }
