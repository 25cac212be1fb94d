package compat

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/oasdiff/oasdiff/checker"
	"github.com/oasdiff/oasdiff/diff"
	"github.com/oasdiff/oasdiff/load"

	"github.com/drawhall/drawhall/internal/api"
	"github.com/drawhall/drawhall/internal/services"
)

func TestTheAPIKeepsItsPromises(t *testing.T) {
	present := append(must(json.MarshalIndent(api.New(new(services.Set), nil).Document(), "", "\t")), '\n')
	for _, broken := range apiBreaks(promised("testdata/openapi.json", present), present) {
		t.Error(broken)
	}
}

func apiBreaks(was, is []byte) (breaks []string) {
	spec := func(data []byte) *load.SpecInfo {
		return &load.SpecInfo{Spec: must(openapi3.NewLoader().LoadFromData(data))}
	}
	changes, sources, err := diff.GetWithOperationsSourcesMap(diff.NewConfig(), spec(was), spec(is))
	check(err)
	// An optional field is one that is left out when empty, and generated clients
	// are named after the operations. But clients are told to expect new values.
	config := checker.NewConfig(checker.GetAllChecks(), checker.WithSeverityLevels(map[string]checker.Level{
		checker.ResponseOptionalPropertyRemovedId:  checker.ERR,
		checker.APIOperationIdRemovedId:            checker.ERR,
		checker.ResponsePropertyEnumValueRemovedId: checker.ERR,
		checker.ResponsePropertyEnumValueAddedId:   checker.INFO,
	}))
	for _, c := range checker.CheckBackwardCompatibility(config, changes, sources) {
		breaks = append(breaks, fmt.Sprintf("%s %s: %s", c.GetOperation(), c.GetPath(), c.GetUncolorizedText(checker.NewDefaultLocalizer())))
	}
	return breaks
}

func TestWhatBreaksTheAPI(t *testing.T) {
	const sample = `
openapi: 3.1.0
info: {title: Sample, version: "1"}
paths:
  /matches:
    post:
      operationId: addMatch
      parameters: [{name: round, in: query, schema: {type: integer}}]
      requestBody:
        content: {application/json: {schema: {type: object, required: [home], properties: {home: {type: string}, away: {type: string}}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Match"}}}}
components:
  schemas:
    Match:
      type: object
      required: [id]
      properties: {id: {type: integer}, court: {type: string}, status: {type: string, enum: [open, played]}}
`
	tryEdits(t, sample, apiBreaks, map[string]edit{
		"a new route":               {"paths:", "paths:\n  /courts: {get: {responses: {'200': {description: OK}}}}", false},
		"a new field in an answer":  {"court:", "time: {type: string}, court:", false},
		"a new field in a request":  {"away:", "time: {type: string}, away:", false},
		"a new value in an answer":  {"played]", "played, void]", false},
		"a route moved":             {"/matches", "/games", true},
		"an operation renamed":      {"addMatch", "addGame", true},
		"a parameter renamed":       {"name: round", "name: day", true},
		"a parameter now needed":    {"in: query", "in: query, required: true", true},
		"a request's field renamed": {"away:", "guest:", true},
		"a field now needed":        {"[home]", "[home, away]", true},
		"an answer's field renamed": {"court:", "table:", true},
		"an answer's value renamed": {"played]", "over]", true},
		"a field of another type":   {"id: {type: integer}", "id: {type: string}", true},
		"a field now left out":      {"required: [id]", "", true},
		"another status":            {`"200"`, `"201"`, true},
	})
}
