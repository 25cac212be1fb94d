package tournament

import (
	"cmp"
	"encoding"
	"encoding/json"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
)

// fieldsOf lists what the JSON of a type can hold: a path and a kind of value a line.
func fieldsOf(t *testing.T, path string, of reflect.Type) (lines []string) {
	switch kind := of.Kind(); {
	case strings.HasSuffix(path, ".rubbers[].rubbers"): // a rubber has none
		return nil
	case of == reflect.TypeFor[system.Plan]():
		return fieldsOfPlan(path)
	case of.Implements(reflect.TypeFor[encoding.TextMarshaler]()), kind == reflect.String:
		return []string{path + " text"}
	case of.Implements(reflect.TypeFor[json.Marshaler]()):
		return []string{path + " decimal"}
	case kind == reflect.Bool:
		return []string{path + " boolean"}
	case kind == reflect.Int, kind == reflect.Uint64:
		return []string{path + " integer"}
	case kind == reflect.Slice, kind == reflect.Array:
		return fieldsOf(t, path+"[]", of.Elem())
	case kind == reflect.Pointer:
		return fieldsOf(t, path, of.Elem())
	case kind != reflect.Struct:
		t.Fatalf("%s is a %v, which has no stored form", path, of)
	}
	for field := range of.Fields() {
		switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
		case name == "-":
		case name != "":
			lines = append(lines, fieldsOf(t, path+"."+name, field.Type)...)
		case field.Anonymous:
			lines = append(lines, fieldsOf(t, path, field.Type)...)
		default:
			t.Errorf("%s.%s is stored under its name in Go", path, field.Name)
		}
	}
	return lines
}

func fieldsOfPlan(path string) []string {
	stored := map[system.Kind]string{system.Switch: " boolean", system.Count: " integer", system.Places: "[] integer"}
	lines := []string{path + ".system text"}
	for _, option := range stages.Options() {
		lines = append(lines, path+"."+option.Field()+cmp.Or(stored[option.Kind], " text"))
	}
	return lines
}

// No journal uses every field, so they are all listed. With -update the list
// grows, and never shrinks.
func TestNoStoredFieldIsLostOrChanged(t *testing.T) {
	const path = "testdata/fields.txt"
	var fields []string
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		fields = append(fields, fieldsOf(t, kind, reflect.TypeOf(kinds[kind]))...)
	}
	listed, _ := os.ReadFile(path)
	for line := range strings.Lines(string(listed)) {
		if !slices.Contains(fields, strings.TrimSpace(line)) {
			t.Fatalf("journals hold %s, which would no longer be read", strings.TrimSpace(line))
		}
	}
	switch all := strings.Join(fields, "\n") + "\n"; {
	case *update:
		if err := os.WriteFile(path, []byte(all), 0o644); err != nil {
			t.Fatal(err)
		}
	case all != string(listed):
		t.Errorf("%s lacks a new field; run this test with -update", path)
	}
}
