package api

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/httpstatus"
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
	Keep   string   `json:"keep,omitzero" doc:"With 'conflict.unconfirmed': a milder way to make the change, which the parameter keep chooses."`
}

// A remark is an error or a warning.
type remark struct {
	Code    string `json:"code" doc:"Stable, such as 'conflict.result'."`
	Message string `json:"message" doc:"For people; it may be reworded."`
	Field   string `json:"field,omitzero" doc:"A field of the body, a parameter, or a column of a file."`
	Line    int    `json:"line,omitzero" doc:"From 1: the line of a file or of rules, the position of an entry in its list, or the id of a match."`
}

const (
	maxRemarks  = 200
	problemType = "application/problem+json"
)

func newProblem(status int, errors []remark) *problem {
	errors = errors[:min(len(errors), maxRemarks)]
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
	return each(faults[:min(len(faults), maxRemarks)], func(f fault.Fault) remark {
		if f.Place.Field == "id" && f.Place.File == "" { // a file's column for what is here a tag
			f.Place.Field = "tag"
		}
		return remark{f.Phrase.Code, c.language.Word(f.Phrase), f.Place.Field, f.Place.Line}
	})
}

// problem words an error, and sets the headers that go with it.
func (c *call) problem(err error) *problem {
	if c.isMissingFromPath(err) {
		err = errNotFound
	}
	faults := fault.Of(err)
	switch fault.KindOf(err) {
	case fault.Unauthenticated:
		c.w.Header().Set("WWW-Authenticate", "Bearer")
	case fault.TooMany:
		c.w.Header().Set("Retry-After", fmt.Sprint(faults[0].Phrase.Arg("seconds")))
	case fault.Busy, fault.Outage:
		httpstatus.AskToRetry(c.w)
	case fault.Internal:
		if c.ctx.Err() == nil { // else the caller has left
			// The pattern is logged, since a path may hold an invitation's secret.
			c.log.Error("call failed", "route", c.r.Pattern, "error", err)
		}
		faults = fault.List{fault.New("api.internal")}
	}
	p := newProblem(httpstatus.Of(err), c.remarks(faults))
	if question, ok := errors.AsType[*tournament.Question](err); ok {
		p.Effect, p.Keep = string(question.Fingerprint()), c.language.Word(question.Keep)
	}
	return p
}

// isMissingFromPath reports whether a command has failed for want of something
// that the path names. That is not found, while what is missing from a body is invalid.
func (c *call) isMissingFromPath(err error) bool {
	first := fault.Of(err)[0]
	return errors.Is(first, tournament.ErrNoSuchEvent) && c.r.PathValue("event") != "" ||
		errors.Is(first, tournament.ErrNoSuchEntry) && c.r.PathValue("entry") != "" ||
		errors.Is(first, tournament.ErrNoSuchPerson) && c.r.PathValue("person") != ""
}

// refuse answers a call that does not reach its handler.
func (c *call) refuse(err error) {
	p := c.problem(err)
	c.w.Header().Set("Content-Type", problemType)
	c.w.WriteHeader(p.Status)
	_ = json.NewEncoder(c.w).Encode(p) // a caller who has left needs no telling
}
