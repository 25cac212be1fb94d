package cli

import (
	"bufio"
	"context"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
)

// A lineReader reads lines as they are typed or piped, in bounded memory.
type lineReader struct {
	source *bufio.Reader
	begun  bool
}

func newLineReader(r io.Reader) *lineReader { return &lineReader{source: bufio.NewReader(r)} }

// next returns a line without its ending, cut off if it is longer than the buffer.
func (r *lineReader) next() (string, error) {
	if !r.begun {
		r.begun = true
		first, err := r.source.Peek(1)
		if err != nil {
			return "", err
		}
		if first[0] >= 0xFE { // never in UTF-8: the mark of UTF-16, which Windows PowerShell writes
			decoder := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder()
			r.source = bufio.NewReader(decoder.Reader(r.source))
		}
	}
	data, more, err := r.source.ReadLine()
	line := string(data)
	for more && err == nil {
		_, more, err = r.source.ReadLine()
	}
	if line != "" {
		err = ignoreEOF(err)
	}
	return line, err
}

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// until returns a reader of r that also ends when ctx does.
func until(ctx context.Context, r io.Reader) io.Reader {
	out, in := io.Pipe()
	go func() {
		_, err := io.Copy(in, r)
		in.CloseWithError(err)
	}()
	context.AfterFunc(ctx, func() { in.Close() })
	return out
}
