package server

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/demo"
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/services"
	"github.com/drawhall/drawhall/internal/web"
)

// A day is a badminton tournament of five classes in mid-play.
type day struct {
	*site
	id      desk.TournamentID
	results int // stored so far
}

// eachSize runs a benchmark on a real day's size, and on ten times that.
func eachSize(b *testing.B, run func(*testing.B, *day)) {
	for _, pairs := range []int{130, 1300} {
		b.Run(fmt.Sprint(pairs, "-pairs"), func(b *testing.B) {
			s := newSite(b)
			sample := demo.Badminton(time.Now(), slices.Repeat([]int{pairs / 5}, 5)...)
			run(b, &day{site: s, id: must(sample.Create(b.Context(), s.desk.Desk, s.admin.Actor))})
		})
	}
}

// pages gives the address of every page of the tournament, by its name. Each
// event's page comes twice: for a class in its knockout, and for one in its groups.
func (d *day) pages() (names []string, addresses map[string]string) {
	addresses = map[string]string{}
	for _, route := range web.New(new(services.Set), nil).Routes() {
		for _, event := range []string{"1", "2"} {
			name, isGet := strings.CutPrefix(strings.ReplaceAll(route, "{event}", event), "GET ")
			if !isGet || !strings.Contains(name, "{tournament}") || addresses[name] != "" {
				continue
			}
			address := anyWildcard.ReplaceAllString(strings.NewReplacer("{$}", "", "{tournament}", string(d.id)).Replace(name), "1")
			if w := d.answer(d.admin.request("GET "+address, "")); w.Code == http.StatusOK && strings.HasPrefix(w.Header().Get("Content-Type"), "text/html") {
				names, addresses[name] = append(names, name), address
			}
		}
	}
	return names, addresses
}

func (d *day) page(address string) *http.Request {
	r := d.admin.request("GET "+address, "")
	r.Header.Set("Accept-Language", "th")
	r.Header.Set("Accept-Encoding", "gzip")
	return r
}

// result enters the result of a group's match or, the next time, corrects it.
func (d *day) result() *http.Request {
	e := must(d.desk.Tournament(d.t.Context(), d.admin.Actor, d.id)).Event(2)
	d.results++
	match := e.Matches[len(e.Matches)-1].Number
	r := d.admin.request(fmt.Sprintf("POST /api/v1/tournaments/%s/events/2/results", d.id),
		fmt.Sprintf(`{"results": [{"match": %d, "result": "21-%d 21-9", "seen": %d}]}`, match, d.results%19, e.Revision(match).Result))
	r.Header.Set("Idempotency-Key", fmt.Sprint("result ", d.results))
	return r
}

func (d *day) median(b *testing.B, next func() *http.Request) {
	var times []time.Duration
	for b.Loop() {
		r := next()
		start := time.Now()
		if w := d.answer(r); w.Code != http.StatusOK {
			b.Fatal(w.Code, w.Body)
		}
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
}

// BenchmarkPage renders each page for its owner, in Thai, and compresses it.
// A result is stored before each, so nothing is as the last one left it.
func BenchmarkPage(b *testing.B) {
	eachSize(b, func(b *testing.B, d *day) {
		names, addresses := d.pages()
		for _, name := range names {
			b.Run(strings.NewReplacer("/{tournament}", "", "{", "", "}", "").Replace(name)[1:], func(b *testing.B) {
				d.median(b, func() *http.Request {
					d.answer(d.result())
					return d.page(addresses[name])
				})
				b.ReportMetric(0, "ns/op") // which would count the result too
			})
		}
	})
}

// BenchmarkResult stores a result durably, with its receipt.
func BenchmarkResult(b *testing.B) {
	eachSize(b, func(b *testing.B, d *day) { d.median(b, d.result) })
}
