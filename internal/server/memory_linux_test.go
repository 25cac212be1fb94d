package server

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// BenchmarkMemory gives the peak resident memory of the real program. In each
// round eight visitors at once sign in and read every page, while results are
// stored and an event is exported as a workbook.
func BenchmarkMemory(b *testing.B) {
	program := filepath.Join(b.TempDir(), "drawhall")
	if out, err := exec.Command("go", "build", "-o", program, "../../cmd/drawhall").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	eachSize(b, func(b *testing.B, d *day) {
		server := exec.Command(program, "serve", "--listen", "127.0.0.1:0", "--data", d.path)
		printed := bufio.NewReader(must(server.StdoutPipe()))
		must(0, server.Start())
		defer server.Wait()         //nolint:errcheck // it is killed
		defer server.Process.Kill() //nolint:errcheck // it may have ended
		var host string
		for found := false; !found; {
			_, host, found = strings.Cut(strings.TrimSpace(must(printed.ReadString('\n'))), "http://")
		}
		send := func(r *http.Request) {
			r.RequestURI, r.Host, r.URL.Scheme, r.URL.Host = "", host, "http", host
			response := must(http.DefaultTransport.RoundTrip(r))
			defer response.Body.Close()
			must(io.Copy(io.Discard, response.Body))
			if response.StatusCode >= http.StatusBadRequest {
				b.Error(r.URL.Path, response.Status)
			}
		}
		_, addresses := d.pages()
		for b.Loop() {
			var visitors sync.WaitGroup
			for range 8 {
				visitors.Go(func() {
					send(visitor{}.request("POST /sign-in", url.Values{"name": {"Admin"}, "password": {password}}.Encode()))
					for _, address := range addresses {
						send(d.page(address))
					}
				})
			}
			for range 20 {
				send(d.result())
			}
			send(d.page(fmt.Sprintf("/api/v1/tournaments/%s/events/1/export", d.id)))
			visitors.Wait()
		}
		peak := regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(must(os.ReadFile(fmt.Sprintf("/proc/%d/status", server.Process.Pid))))
		b.ReportMetric(float64(must(strconv.Atoi(string(peak[1]))))/1024, "peak-MB")
	})
}
