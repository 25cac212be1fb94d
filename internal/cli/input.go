package cli

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/drawhall/drawhall/internal/fault"
)

// stdinName is what messages call standard input.
const stdinName = "stdin"

// read returns the name and contents of a file, or of standard input if path is
// "-". A file of more than limit bytes is refused.
func (a *app) read(path string, limit int64) (name string, data []byte, err error) {
	name, source := stdinName, a.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return "", nil, fileFault(path, err)
		}
		defer file.Close()
		name, source = path, file
	}
	tooLarge := fault.New("common.file_too_large", "megabytes", limit>>20).At(fault.Place{File: name})
	if file, ok := source.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			if info.Size() > limit {
				return "", nil, tooLarge
			}
			a.inputs = append(a.inputs, info)
		}
	}
	if data, err = io.ReadAll(io.LimitReader(source, limit+1)); err != nil {
		return "", nil, fileFault(name, err)
	}
	if int64(len(data)) > limit {
		return "", nil, tooLarge
	}
	return name, data, nil
}

// fileFault words what the system said of a file.
func fileFault(path string, err error) error {
	if err == nil {
		return nil
	}
	var faults fault.List
	switch place := (fault.Place{File: path}); {
	case errors.Is(err, fs.ErrNotExist):
		faults.Add(place, "cli.no_such_file")
	case errors.Is(err, fs.ErrPermission):
		faults.Add(place, "cli.no_permission")
	default:
		if e, ok := errors.AsType[*fs.PathError](err); ok {
			err = e.Err
		}
		faults.Take(place, err)
	}
	return faults
}
