// Package assets holds the style sheets, scripts, fonts and images of the web
// desk. Each has an address that changes with its content, so a browser may
// keep it for good.
//
// The files of style/ are served as one sheet, in the order of their names, and
// those of board/ as another.
// The files of script/ are generated from frontend/src.
package assets

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
)

//go:embed style board script font image
var files embed.FS

// The names of the style sheets. The boards have their own, which old televisions can read.
const (
	StyleSheet = "style.css"
	BoardSheet = "board.css"
)

// sheets gives the patterns of each sheet's files.
var sheets = map[string][]string{
	StyleSheet: {"style/*.css"},
	BoardSheet: {"style/1-*.css", "board/*.css"},
}

// A File is an asset, ready to be sent.
type File struct {
	URL  string
	Type string
	Data []byte
	// Gzipped compresses Data once, since every phone in a hall asks for it. It is nil for a font.
	Gzipped func() []byte
}

// The system's own table is not asked: Windows may call a script plain text.
var types = map[string]string{
	".css":   "text/css; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".svg":   "image/svg+xml",
	".woff2": "font/woff2",
}

var byName = sync.OnceValue(func() map[string]File {
	all := map[string]File{}
	var addresses []string // each after the name by which a sheet refers to it
	paths, _ := fs.Glob(files, "*/*")
	for _, file := range paths {
		name := path.Base(file)
		if kind := path.Ext(name); kind != ".css" && types[kind] != "" {
			all[name] = newFile(name, []byte(Source(file)))
			addresses = append(addresses, `url("`+name+`")`, `url("`+all[name].URL+`")`)
		}
	}
	for name, patterns := range sheets {
		all[name] = newFile(name, []byte(strings.NewReplacer(addresses...).Replace(join(patterns))))
	}
	return all
})

func join(patterns []string) string {
	var text strings.Builder
	for _, pattern := range patterns {
		paths, _ := fs.Glob(files, pattern)
		for _, file := range paths {
			text.WriteString(Source(file))
		}
	}
	return text.String()
}

func newFile(name string, data []byte) File {
	sum := sha256.Sum256(data)
	file := File{URL: fmt.Sprintf("/assets/%x/%s", sum[:6], name), Type: types[path.Ext(name)], Data: data}
	if strings.HasPrefix(file.Type, "text/") {
		file.Gzipped = sync.OnceValue(func() []byte { return compress(data) })
	}
	return file
}

func compress(data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(data) // a buffer does not fail
	_ = w.Close()
	return out.Bytes()
}

// Release changes when any asset does.
var Release = sync.OnceValue(func() string {
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(byName())) {
		sum.Write([]byte(URL(name)))
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:6])
})

// Find returns the asset with a file name, such as "page.js".
func Find(name string) (File, bool) {
	file, ok := byName()[name]
	return file, ok
}

// URL returns the address of an asset. It panics if there is none, since names
// are written in the source.
func URL(name string) string {
	file, ok := Find(name)
	if !ok {
		panic("assets: there is no " + name)
	}
	return file.URL
}

// Source returns a file as it is written, such as "style/1-tokens.css", for a
// page that holds all of its parts. Like [URL], it panics if there is none.
func Source(path string) string {
	data, err := files.ReadFile(path)
	if err != nil {
		panic(err)
	}
	return string(data)
}
