package workqueue

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/drawhall/drawhall/internal/fault"
)

func TestOnlyALastingResponseIsKept(t *testing.T) {
	for status, want := range map[int]int{http.StatusOK: 1, http.StatusUnprocessableEntity: 1, http.StatusServiceUnavailable: 3} {
		s, runs := NewResponses(roomy), 0
		handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			runs++
			w.Header().Set("Content-Language", "th")
			w.WriteHeader(status)
			_, _ = w.Write([]byte(r.Method))
		})
		for _, method := range []string{http.MethodHead, http.MethodGet, http.MethodGet} {
			w := httptest.NewRecorder()
			err := s.Serve(w, httptest.NewRequest(method, "/", nil), handler, Request{})
			if err != nil || w.Code != status || w.Body.String() != "GET" || w.Header().Get("Content-Language") != "th" {
				t.Errorf("%s gives %v: %d %v %s", method, err, w.Code, w.Header(), w.Body)
			}
		}
		s.Close()
		if runs != want {
			t.Errorf("status %d was made %d times, want %d", status, runs, want)
		}
	}
}

func TestAResponseOutlivesTheVisitorWhoAskedFirst(t *testing.T) {
	s := NewResponses(roomy)
	defer s.Close()
	first, leave := context.WithCancel(t.Context())
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		leave()
		if r.Context().Err() == nil {
			_, _ = w.Write([]byte("whole"))
		}
	})
	_ = s.Serve(httptest.NewRecorder(), httptest.NewRequestWithContext(first, http.MethodGet, "/", nil), handler, Request{})
	w := httptest.NewRecorder()
	if err := s.Serve(w, httptest.NewRequest(http.MethodGet, "/", nil), handler, Request{}); err != nil || w.Body.String() != "whole" {
		t.Errorf("the second visitor gets %q, %v", w.Body, err)
	}
}

// A stalledReader takes nothing until it is released.
type stalledReader struct {
	*httptest.ResponseRecorder
	released chan struct{}
}

func (s stalledReader) Write(data []byte) (int, error) {
	<-s.released
	return len(data), nil
}

func TestSlowReadersHoldOnlySoMuch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := NewResponses(roomy)
		defer s.Close()
		serve := func(w http.ResponseWriter, key string, size int) error {
			handler := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, size)) })
			return s.Serve(w, httptest.NewRequest(http.MethodGet, "/", nil), handler, Request{Key: key})
		}
		var readers sync.WaitGroup
		released := make(chan struct{})
		for _, key := range []string{"a", "a", "a", "b"} { // readers of the same response count once
			readers.Go(func() {
				if err := serve(stalledReader{httptest.NewRecorder(), released}, key, maxSending/2); err != nil {
					t.Error(key, err)
				}
			})
			synctest.Wait()
		}
		if err := serve(httptest.NewRecorder(), "large", smallResponse+1); !slices.Contains(fault.Codes(err), Busy) {
			t.Errorf("a further large response gives %v", err)
		}
		if err := serve(httptest.NewRecorder(), "small", smallResponse); err != nil {
			t.Errorf("a small response gives %v", err)
		}
		close(released)
		readers.Wait()
		if err := serve(httptest.NewRecorder(), "large", smallResponse+1); err != nil {
			t.Errorf("once they have read, a large response gives %v", err)
		}
	})
}
