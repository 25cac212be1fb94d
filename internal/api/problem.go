package api

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/tournament"
)

// A problem is an error as RFC 9457 has it.
type problem struct {
	Status int      `json:"status"`
	Title  string   `json:"title"`
	Code   string   `json:"code" doc:"Stable: the code of the first error."`
	Detail string   `json:"detail" doc:"For people: the message of the first error."`
	Errors []remark `json:"errors" doc:"All that is wrong, up to 200."`
	Effect string   `json:"effect,omitzero" doc:"With 'conflict.unconfirmed': send it back as the parameter effect, to confirm just what the errors list."`
}

// A remark is an error or a warning.
type remark struct {
	Code    string `json:"code" doc:"Stable, such as 'conflict.result'."`
	Message string `json:"message" doc:"For people; it may be reworded."`
	Field   string `json:"field,omitzero" doc:"A field of the body, a parameter, or a column of a file."`
	Line    int    `json:"line,omitzero" doc:"From 1: the line of a file or of rules, the position of an entry in its list, or the id of a match."`
}

const (
	mostRemarks = 200
	problemType = "application/problem+json"
)

func newProblem(status int, errors []remark) *problem {
	errors = errors[:min(len(errors), mostRemarks)]
	return &problem{Status: status, Title: http.StatusText(status), Code: errors[0].Code, Detail: errors[0].Message, Errors: errors}
}

func (p *problem) Error() string           { return p.Detail }
func (p *problem) GetStatus() int          { return p.Status }
func (*problem) ContentType(string) string { return problemType }

// malformed is the problem of a request that does not fit the document. It
// never quotes a value, which may be a password.
func malformed(status int, message string, causes ...error) huma.StatusError {
	code := cmp.Or(map[int]string{http.StatusRequestEntityTooLarge: "api.too_large"}[status], "api.malformed")
	var remarks []remark
	for _, cause := range causes {
		if detail, ok := errors.AsType[*huma.ErrorDetail](cause); ok {
			remarks = append(remarks, remark{Code: code, Message: detail.Message, Field: detail.Location})
		} else if cause != nil {
			remarks = append(remarks, remark{Code: code, Message: cause.Error()})
		}
	}
	if len(remarks) == 0 {
		remarks = []remark{{Code: code, Message: message}}
	}
	return newProblem(status, remarks)
}

func (c *call) remarks(faults fault.List) []remark {
	return each(faults[:min(len(faults), mostRemarks)], func(f fault.Fault) remark {
		if f.Place.Field == "id" && f.Place.File == "" { // a file's column for what is here a tag
			f.Place.Field = "tag"
		}
		return remark{f.Phrase.Code, c.language.Word(f.Phrase), f.Place.Field, f.Place.Line}
	})
}

// problem words an error, and sets the headers that go with it.
func (c *call) problem(err error) *problem {
	status, faults := desk.Status(err), fault.Of(err)
	// What is missing from a body is refused, and what is missing from a path is not found.
	missing := map[string]string{"tournament.no_such_event": "event", "tournament.no_such_person": "person", "tournament.no_such_entry": "entry"}
	switch first := faults[0].Phrase; {
	case first.Code == "api.wrong_method":
		status = http.StatusMethodNotAllowed
	case missing[first.Code] != "" && c.r.PathValue(missing[first.Code]) != "":
		status, faults = http.StatusNotFound, fault.List{errNotFound}
	case status == http.StatusUnauthorized:
		c.w.Header().Set("WWW-Authenticate", "Bearer")
	case status == http.StatusTooManyRequests:
		c.w.Header().Set("Retry-After", fmt.Sprint(first.Args[0].Value))
	case status == http.StatusServiceUnavailable && c.w.Header().Get("Retry-After") == "":
		c.w.Header().Set("Retry-After", desk.RetryAfter)
	case status == http.StatusInternalServerError:
		if c.ctx.Err() == nil { // else the caller has left
			// The pattern is logged, since a path may hold an invitation's secret.
			c.log.Error("call failed", "route", c.r.Pattern, "error", err)
		}
		faults = fault.List{fault.New("api.internal")}
	}
	p := newProblem(status, c.remarks(faults))
	if question, ok := errors.AsType[*tournament.Question](err); ok {
		p.Effect = string(question.Fingerprint())
	}
	return p
}

// refuse answers a call that does not reach its handler.
func (c *call) refuse(err error) {
	p := c.problem(err)
	c.w.Header().Set("Content-Type", problemType)
	c.w.WriteHeader(p.Status)
	_ = json.NewEncoder(c.w).Encode(p) // a caller who has left needs no telling
}
