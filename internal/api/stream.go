package api

import (
	"encoding/json"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/drawhall/drawhall/internal/lan"
	"github.com/drawhall/drawhall/internal/live"
)

// A liveEvent is the data of a server-sent event.
type liveEvent interface{ name() string }

func encode(values []liveEvent) ([]live.Event, error) {
	events := make([]live.Event, len(values))
	for i, value := range values {
		data, err := json.Marshal(value)
		if err != nil {
			return nil, err
		}
		events[i] = live.Event{Name: value.name(), Data: string(data)}
	}
	return events, nil
}

// streams is a handler that answers with a feed of these kinds of event. The
// feed outlives the call, so it must hold on to no part of it.
func streams[In any](feed func(*call, *In) live.Feed, kinds ...liveEvent) handler {
	h := handle(func(c *call, in *In) (*huma.StreamResponse, error) {
		return &huma.StreamResponse{Body: func(huma.Context) {
			if err := c.desk.Live().Serve(c.w, c.r, lan.Visitor(c.r), feed(c, in)); err != nil {
				c.refuse(err)
			}
		}}, nil
	})
	return handler{streams: true, register: func(s *Server, op huma.Operation) {
		one := &huma.Schema{Type: huma.TypeObject}
		for _, kind := range kinds {
			one.OneOf = append(one.OneOf, &huma.Schema{
				Type: huma.TypeObject, Title: kind.name(), Required: []string{"event", "data"},
				Properties: map[string]*huma.Schema{
					"event": {Type: huma.TypeString, Enum: []any{kind.name()}},
					"data":  s.Document().Components.Schemas.Schema(reflect.TypeOf(kind), true, ""),
				},
			})
		}
		one.PrecomputeMessages() // without which Huma cannot validate by it
		// OpenAPI 3.1 has no word for a stream, so custom describes it as a list.
		events := &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeArray, Items: one}}
		op.Responses = map[string]*huma.Response{"200": {Content: map[string]*huma.MediaType{"text/event-stream": events}}}
		h.register(s, op)
	}}
}
