package account

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/drawhall/drawhall/internal/web/site"
)

func (s *pages) reference(req *site.Request) error {
	if s.API == nil {
		return site.ErrNotFound
	}
	return req.Show(referencePage(s.API))
}

// operationsIn lists the operations with a tag by path, and then by method.
func operationsIn(api *huma.OpenAPI, tag string) (operations []*huma.Operation) {
	for _, path := range slices.Sorted(maps.Keys(api.Paths)) {
		item := api.Paths[path]
		for _, op := range []*huma.Operation{item.Get, item.Post, item.Put, item.Delete} {
			if op != nil && slices.Contains(op.Tags, tag) {
				operations = append(operations, op)
			}
		}
	}
	return operations
}

// schemaOf returns the schema of a body, which has one media type.
func schemaOf(content map[string]*huma.MediaType) *huma.Schema {
	for _, media := range content {
		return media.Schema
	}
	return nil
}

// typeOf says what a schema is, before the name of the object that it refers
// to, if any: "list of " and "Match".
func typeOf(s *huma.Schema) (words, object string) {
	values, isMap := s.AdditionalProperties.(*huma.Schema)
	switch {
	case s.Ref != "":
		return "", path.Base(s.Ref)
	case s.Items != nil:
		words, object = typeOf(s.Items)
		return "list of " + words, object
	case isMap:
		words, object = typeOf(values)
		return "map to " + words, object
	case s.Format == "binary":
		return "a file", ""
	case len(s.Enum) > 0:
		words = strings.ReplaceAll(strings.Trim(fmt.Sprint(s.Enum), "[]"), " ", " | ")
	}
	words = cmp.Or(words, s.Type)
	if s.Default != nil {
		words += fmt.Sprintf(", by default %v", s.Default)
	}
	return words, ""
}

// fieldsOf lists an object's fields, the required ones first.
func fieldsOf(s *huma.Schema) []string {
	optional := slices.DeleteFunc(slices.Sorted(maps.Keys(s.Properties)), func(name string) bool { return slices.Contains(s.Required, name) })
	return slices.Concat(s.Required, optional)
}
