package ui

import (
	"context"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/a-h/templ"
)

// A Field describes one control of a form.
type Field struct {
	Name     string
	Label    string
	Hint     string
	Type     string // of an input; text if empty
	Required bool
	Bare     bool             // the label is for screen readers alone, as in a table's row
	Attrs    templ.Attributes // more attributes of the control
}

// An Option is one choice of a select, or one card of several.
type Option struct {
	Value string
	Label string
	Hint  string // cards only
	Badge string // cards only, such as "Suggested"
}

// Post is a form element around its children. Its fields are rendered first,
// so that only the faults that none of them has shown stand at its top.
func (f *Form) Post(attrs ...templ.Attributes) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		children := templ.GetChildren(ctx)
		ctx = templ.ClearChildren(ctx)
		var fields strings.Builder
		if err := children.Render(ctx, &fields); err != nil {
			return err
		}
		all := templ.Attributes{"class": "form"}
		if strings.Contains(fields.String(), ` type="file"`) {
			all["enctype"] = "multipart/form-data"
		}
		for _, more := range attrs {
			maps.Copy(all, more)
		}
		return f.element(all, templ.Raw(fields.String())).Render(ctx, w)
	})
}

// Control gives the attributes that tie a control to its label, hint and
// faults. The first control with a fault takes the focus.
func (f *Form) Control(field Field) templ.Attributes {
	id := f.ID(field.Name)
	attrs := templ.Attributes{"id": id, "name": field.Name, "required": field.Required}
	var describedBy []string
	if field.Hint != "" {
		describedBy = append(describedBy, id+"-hint")
	}
	maps.Copy(attrs, field.Attrs)
	if len(f.Faults) > 0 {
		attrs["autofocus"] = false
	}
	if len(f.faultsAt(field.Name)) > 0 {
		describedBy = append(describedBy, id+"-faults")
		attrs["aria-invalid"], attrs["autofocus"] = "true", len(f.placed) == 0
	}
	if len(describedBy) > 0 {
		attrs["aria-describedby"] = strings.Join(describedBy, " ")
	}
	return attrs
}

// faultTexts words the faults of a field, which then count as shown. A field
// of many lines keeps the line of each.
func (f *Form) faultTexts(ctx context.Context, name string) []string {
	var texts []string
	for _, each := range f.faultsAt(name) {
		if fieldOf(each) == name {
			each.Place.Line = 0
		}
		texts, f.placed[name] = append(texts, Fault(ctx, each)), true
	}
	return texts
}

func (f *Form) holds(name, value string) bool { return slices.Contains(f.Values[name], value) }
