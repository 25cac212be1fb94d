package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/tournament"
)

// resultPace is some thirty times that of a real hall of twelve courts.
const resultPace = 5 * time.Second

// A clerk enters results at the desk, through the API.
type clerk struct {
	url     string // of the tournament
	token   desk.Secret
	result  string
	open    []tournament.MatchID // that it has yet to enter
	version int                  // of the tournament, after the last
}

// enter stores the next result, and returns how long that took.
func (c *clerk) enter(ctx context.Context) (time.Duration, error) {
	if len(c.open) == 0 {
		return 0, errors.New("no match is left for a result")
	}
	match := c.open[0]
	c.open = c.open[1:]
	body := fmt.Sprintf(`{"results": [{"match": %d, "result": %q}]}`, match.Match, c.result)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, fmt.Sprintf("%s/events/%d/results", c.url, match.Event), strings.NewReader(body))
	if err != nil {
		return 0, err
	}
	request.Header.Set("Authorization", "Bearer "+string(c.token))
	began := time.Now()
	answer, err := send(http.DefaultClient, request)
	if err != nil {
		return 0, err
	}
	var done struct{ Version int }
	err = json.Unmarshal(answer, &done)
	c.version = done.Version
	return time.Since(began), err
}

// work enters a result at each pace of a while, and at least one.
func (c *clerk) work(ctx context.Context, length time.Duration) error {
	pace := min(resultPace, length)
	for range length / pace {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pace):
		}
		if _, err := c.enter(ctx); err != nil {
			return err
		}
	}
	return nil
}

// send returns the body of an answer. Any status but 200 is an error.
func send(client *http.Client, request *http.Request) ([]byte, error) {
	answer, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer answer.Body.Close()
	body, err := io.ReadAll(answer.Body)
	if answer.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s was refused: %s", request.URL.Path, body)
	}
	return body, err
}

// openMatches returns those whose sides are known, and that have neither a call nor a result.
func openMatches(t *tournament.Tournament) (open []tournament.MatchID) {
	for _, e := range t.Events {
		for _, m := range e.Matches {
			id := tournament.MatchID{Event: e.ID, Match: m.Number}
			if m.IsOpen() && !slices.Contains(m.Sides[:], event.Nobody) && t.Hall.Call(id).Called.IsZero() {
				open = append(open, id)
			}
		}
	}
	return open
}
