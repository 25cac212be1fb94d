package site

import (
	"net/http"
	"strings"

	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzip"

	"github.com/drawhall/drawhall/internal/web/assets"
)

// compressed compresses a handler's answers, except those that already are. It
// offers gzip alone, so that a shared answer is kept in no third form.
func compressed(handler http.Handler) http.Handler {
	wrap, err := gzhttp.NewWrapper(
		gzhttp.EnableZstd(false),
		gzhttp.CompressionLevel(gzip.BestSpeed),
		gzhttp.ContentTypeFilter(isCompressible),
	)
	if err != nil {
		panic(err) // the options are constant
	}
	return wrap(handler)
}

func isCompressible(mediaType string) bool {
	if mediaType == "text/event-stream" {
		return false
	}
	return strings.HasPrefix(mediaType, "text/") || strings.HasPrefix(mediaType, "application/json")
}

// takesGzip reports whether [compressed] has found that the visitor accepts gzip.
func takesGzip(w http.ResponseWriter) bool {
	switch w.(type) {
	case *gzhttp.GzipResponseWriter, gzhttp.GzipResponseWriterWithCloseNotify:
		return true
	}
	return false
}

// Send writes a whole answer.
func Send(w http.ResponseWriter, status int, mediaType string, body []byte) {
	w.Header().Set("Content-Type", mediaType)
	w.WriteHeader(status)
	_, _ = w.Write(body) // a visitor who has left needs no telling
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
	data := file.Data
	if file.Gzipped != nil && takesGzip(w) {
		w.Header().Set("Content-Encoding", "gzip")
		data = file.Gzipped()
	}
	Send(w, http.StatusOK, file.Type, data)
}
