package tournament

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/drawhall/drawhall/internal/fault"
)

// unbounded are the keys under which commands store text past [MaxText], such as
// settings and an imported sheet's cells.
var unbounded = []string{"rules", "matches", "stage", "drawing", "adjustment", "was", "when"}

// Clean does to every string that value points to, however deep, what a command
// does to typed text. It refuses too long a text, and a time that could
// not be written again. The error names the place by its keys in JSON.
func Clean(value any) error { return clean(reflect.ValueOf(value), "", true) }

func clean(v reflect.Value, key string, bounded bool) error {
	switch v.Kind() {
	case reflect.String:
		text, fits := cleanText(v.String(), key == "settings")
		v.SetString(text)
		return require(fits || !bounded, "it has over %d characters", MaxText)
	case reflect.Pointer:
		return clean(v.Elem(), key, bounded)
	case reflect.Slice, reflect.Array:
		if v.Type().Elem().Kind() == reflect.Uint8 { // such as raw JSON
			return nil
		}
		for i := range v.Len() {
			if err := clean(v.Index(i), key, bounded); err != nil {
				return err
			}
		}
	case reflect.Map:
		for _, name := range v.MapKeys() { // of a plan's options, whose names the fold checks
			if text, ok := v.MapIndex(name).Interface().(string); ok {
				text, _ = cleanText(text, false)
				v.SetMapIndex(name, reflect.ValueOf(text))
			}
		}
	case reflect.Struct:
		return cleanFields(v, bounded)
	}
	return nil
}

func cleanFields(v reflect.Value, bounded bool) error {
	if v.Type() == reflect.TypeFor[time.Time]() {
		if _, err := v.Interface().(time.Time).UTC().MarshalText(); err != nil {
			return errors.New("its year is out of range")
		}
		return nil
	}
	for i := range v.NumField() {
		field := v.Type().Field(i)
		if !field.IsExported() && !field.Anonymous {
			continue
		}
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		err := clean(v.Field(i), key, bounded && !slices.Contains(unbounded, key))
		if err != nil && key != "" {
			return fmt.Errorf("%s: %w", key, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// cleanText also reports whether a command would accept so much text.
func cleanText(text string, hasLines bool) (_ string, fits bool) {
	lines := []string{text}
	if hasLines {
		lines = strings.Split(text, "\n")
	}
	var d decision
	for i, line := range lines {
		lines[i] = d.text(fault.Place{}, line)
	}
	return strings.Join(lines, "\n"), len(d.faults) == 0
}
