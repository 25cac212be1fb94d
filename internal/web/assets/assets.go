// Package assets holds the style sheet, scripts, fonts and images of the web
// desk. Each has an address that changes with its content, so a browser may
// keep it for good.
//
// The files of style/ are served as one sheet, in the order of their names.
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

//go:embed style script font image
var files embed.FS

// StyleSheet is the name of the one style sheet.
const StyleSheet = "style.css"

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
	var sheet []byte
	paths, _ := fs.Glob(files, "*/*")
	for _, file := range paths {
		data, _ := files.ReadFile(file)
		if name := path.Base(file); path.Ext(name) == ".css" {
			sheet = append(sheet, data...)
		} else if types[path.Ext(name)] != "" {
			all[name] = newFile(name, data)
		}
	}
	for name, file := range all {
		sheet = bytes.ReplaceAll(sheet, []byte(`url("`+name+`")`), []byte(`url("`+file.URL+`")`))
	}
	all[StyleSheet] = newFile(StyleSheet, sheet)
	return all
})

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
