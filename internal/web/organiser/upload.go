package organiser

import (
	"context"
	"encoding/base64"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/charset"
	"github.com/drawhall/drawhall/internal/format/dates"
	"github.com/drawhall/drawhall/internal/format/intake"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// maxKept leaves room within [maxUpload] for a file in base 64, and a new one beside it.
const maxKept = 12 << 20

// keptFile is like [Request.file] for a form that is previewed before it is taken.
// The server keeps nothing meanwhile: the file travels on in the form, which
// shows it with [keptFields].
func keptFile(req *site.Request, field string) (file site.Upload, ok bool, err error) {
	values := req.Form.Values
	file, ok = req.File(field)
	if !ok {
		file.Name = values.Get(field + ".name")
		if file.Data, err = base64.RawURLEncoding.DecodeString(values.Get(field + ".data")); err != nil {
			return file, false, fault.New("web.unreadable")
		}
		return file, file.Name != "", nil
	}
	if len(file.Data) > maxKept {
		return file, false, fault.New("web.too_large", "megabytes", maxKept>>20).At(fault.Place{Field: field})
	}
	values.Set(field+".name", file.Name)
	values.Set(field+".data", base64.RawURLEncoding.EncodeToString(file.Data))
	values.Del("encoding") // they were about the file before
	values.Del("column")
	values.Del("worksheet")
	values.Del("worksheets")
	return file, true, nil
}

// readingOptions reads the fields of [readingFields] and [columnMeanings].
func readingOptions(req *site.Request) (intake.Options, error) {
	columns, err := intake.NewColumnMap(req.Form.Values["column"])
	options := intake.Options{Encoding: req.Form.Text("encoding"), Worksheet: req.Form.Text("worksheet"), Columns: columns}
	if order := dates.Order(req.Form.Text("dates")); order == dates.DayFirst || order == dates.MonthFirst {
		options.DateOrder = order
	}
	return options, err
}

// asks reports whether a reader has left open what one of [readingFields] settles.
func asks(faults fault.List) bool { return slices.ContainsFunc(faults, intake.NeedsOption) }

// choicesOf gives a select its options: first none, then each value under the
// message that it ends.
func choicesOf(ctx context.Context, none, prefix string, values ...string) []ui.Option {
	options := []ui.Option{{Label: ui.Say(ctx, none)}}
	for _, value := range values {
		options = append(options, ui.Option{Value: value, Label: ui.Say(ctx, prefix+value)})
	}
	return options
}

func encodingOptions(ctx context.Context) []ui.Option {
	return choicesOf(ctx, "reading.find_out", "reading.encoding.", charset.Names()...)
}

// worksheetOptions returns the worksheets that a reader has asked about, now or before.
func worksheetOptions(f *ui.Form, faults fault.List) (options []ui.Option) {
	for _, each := range faults {
		if names, asked := intake.WorksheetsOf(each); asked {
			f.Values["worksheets"] = names
		}
	}
	for _, quoted := range f.Values["worksheets"] {
		name := strings.TrimSuffix(strings.TrimPrefix(quoted, `"`), `"`)
		options = append(options, ui.Option{Value: name, Label: name})
	}
	return options
}
