package site

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/web/assets"
	"github.com/drawhall/drawhall/internal/web/webtest"
	"github.com/drawhall/drawhall/internal/workqueue"
)

func gunzip(t *testing.T, w *httptest.ResponseRecorder) string {
	t.Helper()
	reader, err := gzip.NewReader(w.Body)
	if err != nil {
		t.Fatalf("%v, with %v", err, w.Header())
	}
	text, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestASharedAnswerIsCompressedOnce(t *testing.T) {
	rig := newFrameRig(t, anyone, nil)
	text := strings.Repeat("rally ", 1000)
	var plain, gzipped int
	shared := rig.Public("GET /shared", func(req *Request) error {
		if workqueue.IsWorking(req.Ctx) && takesGzip(req.Writer) {
			gzipped++
		} else {
			plain++
		}
		req.Send("text/plain", []byte(text))
		return nil
	})
	rig.mux.Handle(shared.pattern, rig.serve(shared))

	head := httptest.NewRequest(http.MethodHead, "/shared", nil)
	head.Header.Set("Accept-Encoding", "gzip")
	rig.ServeHTTP(httptest.NewRecorder(), head)
	for _, accepted := range []string{"", "gzip;q=0", "zstd"} {
		if w := webtest.Ask(rig, "/shared", "", "Accept-Encoding", accepted); w.Body.String() != text {
			t.Errorf("for %q the answer has %v", accepted, w.Header())
		}
	}
	for _, accepted := range []string{"gzip", "gzip, deflate", "gzip, deflate, br, zstd"} {
		w := webtest.Ask(rig, "/shared", "", "Accept-Encoding", accepted)
		// The length is known only of an answer that was kept compressed.
		if gunzip(t, w) != text || w.Header().Get("Content-Length") == "" {
			t.Errorf("for %q the answer has %v", accepted, w.Header())
		}
	}
	if plain != 1 || gzipped != 1 {
		t.Errorf("it was made %d times plain and %d times compressed", plain, gzipped)
	}
}

func TestAnAssetIsSentAsItWasFirstCompressed(t *testing.T) {
	rig := newFrameRig(t, anyone, nil)
	sheet, _ := assets.Find(assets.StyleSheet)
	w := webtest.Ask(rig, sheet.URL, "", "Accept-Encoding", "gzip")
	if !bytes.Equal(w.Body.Bytes(), sheet.Gzipped()) || w.Header().Get("Vary") != "Accept-Encoding" {
		t.Errorf("%d bytes with %v", w.Body.Len(), w.Header())
	}
}

func TestAStreamIsNeitherCompressedNorHeldBack(t *testing.T) {
	const event = "data: 1\n\n"
	w := httptest.NewRecorder()
	stream := compressed(http.HandlerFunc(func(answer http.ResponseWriter, _ *http.Request) {
		Send(answer, http.StatusOK, "text/event-stream", []byte(event))
		err := http.NewResponseController(answer).Flush()
		if err != nil || w.Body.String() != event {
			t.Errorf("a flush sent %q, %v", w.Body, err)
		}
	}))
	r := httptest.NewRequest(http.MethodGet, "/", nil)
	r.Header.Set("Accept-Encoding", "gzip")
	stream.ServeHTTP(w, r)
}

func TestAStreamCanTakeItsConnection(t *testing.T) {
	server := httptest.NewServer(compressed(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		conn, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			t.Error(err)
			return
		}
		defer conn.Close()
		_, _ = io.WriteString(conn, "HTTP/1.1 202 Accepted\r\n\r\n")
	})))
	defer server.Close()
	answer, err := server.Client().Get(server.URL) // which accepts gzip
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusAccepted {
		t.Error(answer.Status)
	}
}
