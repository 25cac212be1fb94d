package api

import (
	"context"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/workqueue"
)

// A route is one line of the route table.
type route struct {
	pattern string // a method, and a path below the prefix
	id      string // what generated clients call it
	access  access
	text    string // a summary, and after its full stop any details
	handler
}

// An access says who gets as far as having a body read. It spares the server
// work and tells the document; the use cases still check for themselves.
type access struct {
	signedIn bool
	rank     desk.Rank
	role     desk.Role // in the {tournament} of the path, if inside
	inside   bool
	court    bool // the token is the secret of a court's link
	who      string
}

var (
	anyone     = access{who: "anyone"}
	signedIn   = access{signedIn: true, who: "any account"}
	organisers = access{signedIn: true, rank: desk.Organiser, who: "organisers"}
	admin      = access{signedIn: true, rank: desk.Admin, who: "the admin"}
	readers    = access{inside: true, who: "anyone, once the tournament is published"}
	umpires    = access{court: true, who: "whoever has a court's link"}
	helpers    = access{signedIn: true, inside: true, role: desk.Helper, who: "the owner and helpers"}
	owner      = access{signedIn: true, inside: true, role: desk.Owner, who: "the owner"}
)

// The limits on a body, in bytes.
const (
	maxJSON = 2 << 20
	maxFile = 32 << 20
)

func (r route) operation(s *Server, section string) huma.Operation {
	op := huma.Operation{
		OperationID: r.id, Tags: []string{section}, Security: []map[string][]string{},
		Extensions:   map[string]any{"x-access": r.access.who},
		MaxBodyBytes: maxJSON, BodyReadTimeout: bodyPatience,
	}
	op.Method, op.Path, _ = strings.Cut(r.pattern, " ")
	op.Summary, op.Description, _ = strings.Cut(r.text, ". ")
	if r.access.signedIn {
		op.Security = []map[string][]string{{"token": {}}}
	} else if r.access.court {
		op.Security = []map[string][]string{{"court": {}}}
	}
	// The call reads these two parameters itself, so no input has them.
	text := &huma.Schema{Type: huma.TypeString}
	if strings.Contains(op.Path, "{tournament}") {
		op.Parameters = []*huma.Param{{Name: "tournament", In: "path", Required: true, Schema: text}}
	}
	if r.access.signedIn && op.Method != http.MethodGet && !r.repeats {
		op.Parameters = append(op.Parameters, &huma.Param{
			Name: keyHeader, In: "header", Schema: text, Description: "Any text that is new for each write, such as a UUID.",
		})
	}
	if r.takesFile {
		op.MaxBodyBytes = maxFile
	}
	isShared := op.Method == http.MethodGet && !r.access.court && !r.streams
	op.Middlewares = huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
		request, w := humago.Unwrap(ctx)
		c := s.newCall(w, request)
		if err := c.admit(r.access); err != nil {
			c.refuse(err)
			return
		}
		if isShared && c.actor.IsStranger(c.view) && !workqueue.IsWorking(c.ctx) {
			c.share()
			return
		}
		next(huma.WithValue(ctx, callKey{}, c))
	}}
	return op
}

// A handler is a function of a call and its input, of whatever types.
type handler struct {
	register  func(*Server, huma.Operation)
	takesFile bool
	streams   bool
	repeats   bool // it keeps no receipt: it changes nothing, or deals in passwords
}

func (h handler) withFile() handler { h.takesFile = true; return h }

// withStream documents a file as the body, which the handler reads for itself.
func (h handler) withStream() handler {
	register := h.register
	h.register = func(s *Server, op huma.Operation) {
		const mediaType = "application/octet-stream"
		binary := &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}
		op.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{mediaType: binary}}
		register(s, op)
	}
	return h
}

func (h handler) keyless() handler { h.repeats = true; return h }

func handle[In, Out any](do func(*call, *In) (*Out, error)) handler {
	return handler{register: func(s *Server, op huma.Operation) {
		huma.Register(s.huma, op, func(ctx context.Context, in *In) (*Out, error) {
			c := ctx.Value(callKey{}).(*call)
			c.actor.IdempotencyKey = c.once()
			out, err := do(c, in)
			if err != nil {
				return nil, c.problem(err)
			}
			return out, nil
		})
	}}
}

// answers is a handler that answers with JSON.
func answers[In, Body any](do func(*call, *In) (Body, error)) handler {
	type output struct{ Body Body }
	return handle(func(c *call, in *In) (*output, error) {
		body, err := do(c, in)
		return &output{body}, err
	})
}

// performs is a handler that has nothing to say.
func performs[In any](do func(*call, *In) error) handler {
	return handle(func(c *call, in *In) (*struct{}, error) { return nil, do(c, in) })
}

// sends is a handler that answers with a file to save.
func sends[In any](do func(*call, *In) (*desk.File, error)) handler {
	type output struct {
		Type        string `header:"Content-Type"`
		Disposition string `header:"Content-Disposition"`
		Body        []byte
	}
	h := handle(func(c *call, in *In) (*output, error) {
		file, err := do(c, in)
		if err != nil {
			return nil, err
		}
		return &output{file.MediaType, desk.Disposition(file.Name), file.Data}, nil
	})
	return h.asFile()
}

// asFile documents the answer as a file.
func (h handler) asFile() handler {
	return handler{register: func(s *Server, op huma.Operation) {
		binary := &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}
		op.Responses = map[string]*huma.Response{"200": {Content: map[string]*huma.MediaType{"application/octet-stream": binary}}}
		h.register(s, op)
	}}
}
