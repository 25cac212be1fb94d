package web

import (
	"compress/gzip"
	"net/http"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/internal/web/assets"
)

// A compressor is large, so they are used again.
var compressors = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed)
	return w
}}

// send writes a whole answer, compressed if it is text of some length.
func send(w http.ResponseWriter, r *http.Request, status int, mediaType string, body []byte) {
	w.Header().Set("Content-Type", mediaType)
	w.Header().Add("Vary", "Accept-Encoding")
	isText := strings.HasPrefix(mediaType, "text/") || strings.HasPrefix(mediaType, "application/json")
	if !isText || len(body) < 1024 || !acceptsGzip(r) {
		w.WriteHeader(status)
		_, _ = w.Write(body) // a visitor who has left needs no telling
		return
	}
	w.Header().Set("Content-Encoding", "gzip")
	w.WriteHeader(status)
	compressor := compressors.Get().(*gzip.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(w)
	_, _ = compressor.Write(body)
	_ = compressor.Close()
}

func acceptsGzip(r *http.Request) bool {
	for coding := range strings.SplitSeq(strings.ReplaceAll(r.Header.Get("Accept-Encoding"), " ", ""), ",") {
		if name, weight, weighted := strings.Cut(coding, ";q="); name == "gzip" {
			return !weighted || strings.Trim(weight, "0.") != ""
		}
	}
	return false
}

// serveAsset answers the address of an older version too, for a page that was
// open during an upgrade, but does not let that answer be kept.
func serveAsset(w http.ResponseWriter, r *http.Request) {
	file, ok := assets.Find(r.PathValue("name"))
	if !ok {
		http.NotFound(w, r)
		return
	}
	caching := "no-cache"
	if file.URL == r.URL.Path {
		caching = "public, max-age=31536000, immutable"
	}
	w.Header().Set("Cache-Control", caching)
	w.Header().Set("Content-Type", file.Type)
	w.Header().Set("Vary", "Accept-Encoding")
	data := file.Data
	if file.Gzipped != nil && acceptsGzip(r) {
		w.Header().Set("Content-Encoding", "gzip")
		data = file.Gzipped()
	}
	_, _ = w.Write(data) // a visitor who has left needs no telling
}
