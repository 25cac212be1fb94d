package cli

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/terminal"
)

// The formats that every command offers.
const (
	asText = "text"
	asCSV  = "csv"
	asJSON = "json"
)

// An output is a command's --format and --output.
type output struct {
	app     *app
	formats []string
	named   string // by --format
	path    string
}

// outputFlags adds the two flags. A command may offer more than the usual formats.
func (a *app) outputFlags(cmd *cobra.Command, more ...string) *output {
	o := &output{app: a, formats: append([]string{asText, asCSV, asJSON}, more...)}
	choiceFlag(cmd, &o.named, "format", o.formats...)
	cmd.Flags().StringVarP(&o.path, "output", "o", "-", "")
	return o
}

// format is the one named by --format, else by the file's extension, else text.
func (o *output) format() string {
	if o.named != "" {
		return o.named
	}
	if slices.Contains(o.formats, o.extension()) {
		return o.extension()
	}
	return asText
}

func (o *output) extension() string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(o.path), "."))
}

// isMisnamed reports whether text would go into a file whose name promises
// something else.
func (o *output) isMisnamed() bool {
	return o.named == "" && o.format() == asText && slices.Contains(strings.Fields("xlsx xls ods tsv trf ics pgn pdf html docx"), o.extension())
}

// print writes data for programs, or calls text to write it for people.
func (o *output) print(data records.Table, text func(*terminal.Page)) error {
	if o.format() == asXLSX {
		return o.writeWorkbook(data)
	}
	return o.write(func(w io.Writer) error {
		switch o.format() {
		case asCSV:
			return records.WriteCSV(w, data)
		case asJSON:
			return records.WriteJSON(w, data)
		}
		text(terminal.NewPage(w, o.path == "-" && inColour(o.app.stdout)))
		return nil
	})
}

// check refuses a file that is misnamed, in no folder, or an input.
func (o *output) check() error {
	if o.isMisnamed() {
		return usage("cli.output_kind", "file", o.path, "kinds", "."+strings.Join(o.formats[1:], ", ."))
	}
	old, err := os.Stat(o.path)
	if err == nil && o.path != "-" && slices.ContainsFunc(o.app.inputs, func(input os.FileInfo) bool { return os.SameFile(input, old) }) {
		return fault.New("cli.output_is_input").At(fault.Place{File: o.path})
	}
	_, err = os.Stat(filepath.Dir(o.path))
	return fileFault(o.path, err)
}

// write sends what fill writes to standard output, or to the file. The file
// appears whole or not at all, and never in the place of an input.
func (o *output) write(fill func(io.Writer) error) error {
	if o.path == "-" {
		return buffered(o.app.stdout, fill)
	}
	if err := o.check(); err != nil {
		return err
	}
	old, err := os.Stat(o.path)
	switch {
	case err != nil:
		return fileFault(o.path, replace(o.path, nil, fill))
	case old.Mode().IsRegular():
		return fileFault(o.path, replace(o.path, old, fill))
	}
	device, err := os.OpenFile(o.path, os.O_WRONLY, 0) // a pipe or a device cannot be replaced
	if err != nil {
		return fileFault(o.path, err)
	}
	return fileFault(o.path, errors.Join(buffered(device, fill), device.Close()))
}

// replace fills a new file beside path and renames it. If there is an old file,
// the new one takes its permissions, and a link to it stays a link.
func replace(path string, old os.FileInfo, fill func(io.Writer) error) (err error) {
	mode := os.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	draft := filepath.Join(filepath.Dir(path), ".drawhall-"+rand.Text())
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(draft)
	if err := errors.Join(buffered(file, fill), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

func buffered(w io.Writer, fill func(io.Writer) error) error {
	buffer := bufio.NewWriter(w)
	if err := fill(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// inColour reports whether w is a terminal whose user has not asked for plain
// text (https://no-color.org).
func inColour(w io.Writer) bool {
	return isTerminal(w) && os.Getenv("NO_COLOR") == "" && acceptsColour(w.(*os.File))
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
