// Hallload measures how long a rally takes from the umpire's tap to a hall full
// of spectators.
//
//	go run ./tools/hallload [--pages] [--format text|json] [--spectators 10000] [--seconds 60] [--data URL]
//
// It builds the server and runs it as a process of its own, on loopback. Twelve
// courts each store a rally every two seconds. A fifth of the spectators follow
// the overview, a fifth the show court, and the rest the other courts. Then the
// same taps go to the same crowd through a bare net/http broadcast, which
// stores and checks nothing. It needs Linux, to read the server's memory.
//
// With --pages the spectators are browsers instead of programs that read JSON. Three
// fifths have a board open, a fifth a table and a fifth a player's page, and a result
// comes in every five seconds.
//
// With --data the tournament is added to a PostgreSQL database, and stays there.
// The figures then leave out the database's own memory and processor time.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/drawhall/drawhall/internal/store"
)

const (
	courts = 12
	pace   = 2 * time.Second

	// maxSeconds keeps the rallies within one match.
	maxSeconds = 300
	// overhead is the most that building, connecting and stopping may add to a run.
	overhead = 10 * time.Minute
)

type options struct {
	format              string
	spectators, seconds int
	binary, data        string
	pages               bool
}

func main() {
	beBareIfAsked()
	var o options
	flag.StringVar(&o.format, "format", "text", "text or json")
	flag.BoolVar(&o.pages, "pages", false, "follow boards and public pages as browsers do, while results come in")
	flag.IntVar(&o.spectators, "spectators", 10_000, "how many streams to open")
	flag.IntVar(&o.seconds, "seconds", 60, "how long to score, against each of the two servers")
	flag.StringVar(&o.binary, "binary", "", "the drawhall to run, instead of building one")
	flag.StringVar(&o.data, "data", "", "the postgres:// URL of a database for trials, instead of a temporary file")
	flag.Parse()
	if err := o.check(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "hallload:", err)
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := run(ctx, o, os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "hallload:", err)
		os.Exit(1)
	}
}

func (o options) check(operands []string) error {
	switch {
	case len(operands) > 0:
		return fmt.Errorf("%q is not a flag", operands[0])
	case o.format != "text" && o.format != "json":
		return errors.New("--format is text or json")
	case o.data != "" && store.CheckURL(o.data) != nil:
		return errors.New("--data is a URL like postgres://user@host/database")
	case o.spectators < 1:
		return errors.New("--spectators must be at least 1")
	case o.seconds < 2 || o.seconds > maxSeconds:
		return fmt.Errorf("--seconds must be from 2 to %d", maxSeconds)
	}
	return nil
}

func run(ctx context.Context, o options, w io.Writer) error {
	length := time.Duration(o.seconds) * time.Second
	ctx, cancel := context.WithTimeout(ctx, 2*length+overhead)
	defer cancel()
	dir, err := os.MkdirTemp("", "hallload")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	if o.binary == "" {
		o.binary, err = build(ctx, dir)
		if err != nil {
			return err
		}
	}
	o.data = cmp.Or(o.data, filepath.Join(dir, "hall.db"))
	server, err := startDrawhall(ctx, o)
	if err != nil {
		return err
	}
	ours, err := measure(ctx, server, o.spectators, length)
	if err != nil {
		return err
	}
	if server, err = startBare(ctx, ours); err != nil {
		return err
	}
	bare, err := measure(ctx, server, o.spectators, length)
	if err != nil {
		return fmt.Errorf("the bare broadcast: %w", err)
	}
	return report(w, o, ours, bare)
}

func report(w io.Writer, o options, ours, bare outcome) error {
	if o.format == "json" {
		return json.NewEncoder(w).Encode(struct {
			Spectators int     `json:"spectators"`
			P99        float64 `json:"p99_ms"`
			BareP99    float64 `json:"bare_p99_ms"`
			Memory     int     `json:"server_rss_mb"`
			Stale      int     `json:"stale"`
		}{o.spectators, ours.millis(99), bare.millis(99), ours.megabytes, ours.stale})
	}
	const columns = "%-9s %8v %8v %8v %7v %6v %11v %6v\n"
	fmt.Fprintf(w, "%d spectators, %d courts, %d seconds\n\n", o.spectators, courts, o.seconds)
	fmt.Fprintf(w, columns, "", "p50 ms", "p99 ms", "max ms", "RSS MB", "CPU s", "deliveries", "stale")
	row := func(name string, r outcome) error {
		_, err := fmt.Fprintf(w, columns, name, r.millis(50), r.millis(99), r.millis(100), r.megabytes,
			fmt.Sprintf("%.1f", r.cpu.Seconds()), len(r.delays), r.stale)
		return err
	}
	return errors.Join(row("drawhall", ours), row("bare", bare))
}
