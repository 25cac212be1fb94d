package backup

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
)

// spoolInMemory is how many bytes a spool holds before it turns to the disk.
const spoolInMemory = 8 << 20

// A spool keeps any number of values, to be read once. It must be closed.
type spool[T any] struct {
	file   *os.File // nil until it is needed
	latest bytes.Buffer
}

func (s *spool[T]) add(value T) error {
	if err := json.NewEncoder(&s.latest).Encode(value); err != nil || s.latest.Len() < spoolInMemory {
		return err
	}
	if s.file == nil {
		file, err := os.CreateTemp("", "drawhall-")
		if err != nil {
			return err
		}
		s.file = file
		_ = os.Remove(file.Name()) // so that no crash leaves it behind; Windows refuses, until close
	}
	_, err := s.latest.WriteTo(s.file)
	return err
}

func (s *spool[T]) each(visit func(T) error) error {
	var from io.Reader = &s.latest
	if s.file != nil {
		if _, err := s.file.Seek(0, io.SeekStart); err != nil {
			return err
		}
		from = io.MultiReader(s.file, from)
	}
	for values := json.NewDecoder(from); ; {
		var value T
		if err := values.Decode(&value); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := visit(value); err != nil {
			return err
		}
	}
}

func (s *spool[T]) close() {
	if s.file != nil {
		_, _ = s.file.Close(), os.Remove(s.file.Name()) // nothing in it is needed any more
	}
}
