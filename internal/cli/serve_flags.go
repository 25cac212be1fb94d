package cli

import (
	"io"
	"log/slog"
	"time"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lan"
	"github.com/drawhall/drawhall/internal/live"
)

type serveOptions struct {
	lan.Options
	spare            []string // where else to listen if the port is taken
	data             dataFlag
	backups          backupFlags
	open, demo, hall bool
	streams          int

	chainFile, keyFile  string
	metricsAddress      string
	logFormat, logLevel string
	drain               time.Duration
}

func (o *serveOptions) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&o.open, "open", false, "")
	flags.BoolVar(&o.demo, "demo", false, "")
	flags.BoolVar(&o.hall, "hall", false, "")
	o.data.add(cmd)
	o.backups.add(cmd)
	flags.StringVar(&o.Listen, "listen", "127.0.0.1:8080", "")
	flags.StringArrayVar(&o.Hosts, "host", nil, "")
	o.streams = live.DefaultLimit
	countFlag(cmd, &o.streams, "max-streams")

	flags.Func("url", "", func(text string) (err error) {
		o.Public, err = lan.ParseURL(text)
		return err
	})
	flags.Func("trusted-proxy", "", func(text string) error {
		network, err := lan.ParseProxy(text)
		o.Proxies = append(o.Proxies, network)
		return err
	})
	placeFlag(cmd, &o.chainFile, "tls-cert")
	placeFlag(cmd, &o.keyFile, "tls-key")
	flags.StringVar(&o.metricsAddress, "metrics", "", "")
	o.logFormat, o.logLevel = "text", "warn"
	choiceFlag(cmd, &o.logFormat, "log-format", "text", "json")
	choiceFlag(cmd, &o.logLevel, "log-level", "debug", "info", "warn", "error")
	flags.Func("drain", "", func(text string) (err error) {
		o.drain, err = time.ParseDuration(text)
		if err != nil || o.drain < 0 {
			return fault.New("serve.bad_drain", "text", text)
		}
		return nil
	})
}

// settle checks the flags against each other, once all are read.
func (o *serveOptions) settle(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	for _, pair := range [][2]string{{"tls-cert", "tls-key"}, {"tls-key", "tls-cert"}, {"trusted-proxy", "url"}} {
		if given(pair[0]) && !given(pair[1]) {
			return usage("serve.needs", "flag", "--"+pair[0], "other", "--"+pair[1])
		}
	}
	if o.hall && o.Public != nil {
		return usage("serve.public_hall")
	}
	if o.open && !given("listen") && o.Public == nil { // whoever double-clicks cannot choose a port
		o.spare = []string{"127.0.0.1:8081", "127.0.0.1:8082", "127.0.0.1:8083"}
	}
	return nil
}

func (o *serveOptions) newLog(w io.Writer) *slog.Logger {
	var level slog.Level
	_ = level.UnmarshalText([]byte(o.logLevel)) // the flag takes only levels
	options := &slog.HandlerOptions{Level: level}
	if o.logFormat == "json" {
		return slog.New(slog.NewJSONHandler(w, options))
	}
	return slog.New(slog.NewTextHandler(w, options))
}
