//go:build unix

package cli

import (
	"bufio"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// issue writes a certificate for 127.0.0.1 and its key, and has clients trust it.
func issue(trusted *x509.CertPool, chainFile, keyFile string, until time.Time) *x509.Certificate {
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotBefore: until.AddDate(-1, 0, 0), NotAfter: until}
	der := must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
	must(0, os.WriteFile(chainFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), 0o600))
	must(0, os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))}), 0o600))
	certificate := must(x509.ParseCertificate(der))
	trusted.AddCert(certificate)
	return certificate
}

// post sends a form as a browser does that tells no more than its origin.
func (s *serving) post(path string, form url.Values, header ...string) *http.Response {
	r := must(http.NewRequest(http.MethodPost, s.url+path, strings.NewReader(form.Encode())))
	r.Header = http.Header{"Origin": {s.url}, "Content-Type": {"application/x-www-form-urlencoded"}}
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	response := must(s.transport.RoundTrip(r))
	s.t.Cleanup(func() { response.Body.Close() })
	return response
}

var adminForm = url.Values{"name": {"Club Admin"}, "password": {"correct horse"}}

// setUpAdmin returns the first account's cookie, which only https may carry.
func (s *serving) setUpAdmin() string {
	response := s.post("/setup/"+s.setUp, adminForm)
	cookies := response.Cookies()
	if len(cookies) == 0 || !cookies[0].Secure {
		s.t.Fatalf("%s with %v", response.Status, cookies)
	}
	return cookies[0].Name + "=" + cookies[0].Value
}

// watch opens a sample's stream, and waits for its first event.
func (s *serving) watch() *http.Response {
	id := regexp.MustCompile(`"id":"(\w+)"`).FindStringSubmatch(s.want(200, "GET", "/api/v1/tournaments", "", ""))[1]
	response := must(s.transport.RoundTrip(must(http.NewRequest(http.MethodGet, s.url+"/api/v1/tournaments/"+id+"/live", nil))))
	s.t.Cleanup(func() { response.Body.Close() })
	if line, err := bufio.NewReader(response.Body).ReadString('\n'); line != "event: hall\n" {
		s.t.Fatalf("the stream begins with %q, %v", line, err)
	}
	return response
}

func (s *serving) stop() {
	must(0, s.Process.Signal(syscall.SIGTERM))
	if err := s.Wait(); err != nil {
		s.t.Error(err)
	}
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %s in\n%s", part, text)
		}
	}
}

func TestServeTLS(t *testing.T) {
	t.Parallel()
	home, trusted, until := t.TempDir(), x509.NewCertPool(), time.Now().AddDate(0, 1, 0)
	chain, key := filepath.Join(home, "chain.pem"), filepath.Join(home, "key.pem")
	first := issue(trusted, chain, key, until)
	s := startServing(t, home, "--tls-cert", chain, "--tls-key", key)
	presents := func(want *x509.Certificate) {
		t.Helper()
		conn := must(tls.Dial("tcp", strings.TrimPrefix(s.url, "https://"), &tls.Config{RootCAs: trusted}))
		defer conn.Close()
		if !conn.ConnectionState().PeerCertificates[0].Equal(want) {
			t.Error("another certificate is served")
		}
	}
	presents(first)

	var streams []*http.Response
	for _, major := range []int{1, 2} {
		s.transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}, ForceAttemptHTTP2: major == 2}
		streams = append(streams, s.watch())
		if streams[major-1].ProtoMajor != major {
			t.Errorf("a stream over %s, not HTTP/%d", streams[major-1].Proto, major)
		}
	}
	invitation := s.post("/account/invitations", url.Values{"name": {"Coach"}}, "Cookie", s.setUpAdmin())
	wantAll(t, string(must(io.ReadAll(invitation.Body))), s.url+"/join/")
	must(http.Get(strings.Replace(s.url, "https", "http", 1))).Body.Close() // a visitor's mistake, not worth a line

	renewed := issue(trusted, chain, key+".new", until) // the two files never change at one moment
	presents(first)
	presents(first)
	must(0, os.Rename(key+".new", key))
	presents(renewed)
	must(0, os.Remove(chain))
	presents(renewed)

	s.stop()
	for _, stream := range streams {
		if _, err := io.ReadAll(stream.Body); err != nil {
			t.Errorf("%s ends with %v", stream.Proto, err)
		}
	}
	if log := s.log.String(); strings.Count(log, "level=") != 2 || strings.Count(log, "keeping the old certificate") != 2 {
		t.Error(log)
	}
}

func TestACertificateThatIsOfNoUse(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	in := func(name string) string { return filepath.Join(home, name) }
	issue(x509.NewCertPool(), in("old.pem"), in("old.key"), time.Now().AddDate(0, 0, -1))
	issue(x509.NewCertPool(), in("new.pem"), in("new.key"), time.Now().AddDate(0, 0, 1))
	for _, c := range [][3]string{
		{"new.pem", "old.key", "private key does not match"},
		{"new.key", "new.pem", "may have been switched"},
		{"new.pem", "lost.key", "lost.key: cannot be read: no such file"},
	} {
		said, err := inHome(home, "serve", "--listen", "127.0.0.1:0", "--tls-cert", in(c[0]), "--tls-key", in(c[1])).CombinedOutput()
		wantAll(t, string(said), c[2])
		if err == nil {
			t.Errorf("%v starts", c)
		}
	}
	s := startServing(t, home, "--tls-cert", in("old.pem"), "--tls-key", in("old.key"))
	s.stop()
	wantAll(t, s.log.String(), "the certificate is not valid now")
}

func TestServeBehindAProxy(t *testing.T) {
	t.Parallel()
	var inside *url.URL
	proxy := httptest.NewUnstartedServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(inside)
		r.Out.Header["X-Forwarded-For"] = r.In.Header["X-Forwarded-For"] // the test stands for a proxy further out
		r.SetXForwarded()
	}})
	public := "https://" + proxy.Listener.Addr().String()
	s := startServing(t, t.TempDir(), "--url", public, "--trusted-proxy", "127.0.0.1", "--log-level", "info")
	inside = must(url.Parse("http://" + s.row("Listens on")))
	proxy.StartTLS()
	t.Cleanup(proxy.Close)
	s.transport = proxy.Client().Transport
	if s.url != public {
		t.Fatal(s.printed)
	}
	s.watch()

	admin := s.setUpAdmin()
	invitation := s.post("/account/invitations", url.Values{"name": {"Coach"}}, "Cookie", admin)
	wantAll(t, string(must(io.ReadAll(invitation.Body))), public+"/join/")
	if status := s.post("/account/hall", nil, "Cookie", admin).StatusCode; status < 400 {
		t.Errorf("a public desk has a switch: %d", status)
	}

	// One guesser is slowed down, whatever it claims, and holds up nobody else.
	signIn := func(name, hops string) int {
		return s.post("/sign-in", url.Values{"name": {name}, "password": adminForm["password"]}, "X-Forwarded-For", hops).StatusCode
	}
	for try := 0; signIn(fmt.Sprint("Nobody ", try), fmt.Sprintf("198.51.100.%d, 192.0.2.7", try)) != http.StatusTooManyRequests; try++ {
		if try == 20 {
			t.Fatal("guessing is never slowed")
		}
	}
	if status := signIn("Club Admin", "192.0.2.8"); status != http.StatusSeeOther {
		t.Errorf("another visitor gets %d", status)
	}

	s.url = inside.String()
	s.want(403, "GET", "/", "rebound.example", "")
	s.stop()
	wantAll(t, s.log.String(), "from=192.0.2.7\n", "from=192.0.2.8\n")
}

func TestWhatAnOperatorSees(t *testing.T) {
	t.Parallel()
	s := startServing(t, t.TempDir(), "--metrics", "127.0.0.1:0", "--log-format", "json", "--log-level", "debug", "--drain", "1h")
	s.want(200, "GET", "/readyz", "", "")
	s.want(200, "GET", "/join/"+s.demo+"?q=Somchai", "", "")
	s.want(200, "POST", "/api/v1/links/"+s.setUp, "", `{"name": "Somchai", "password": "correct horse"}`)
	for _, path := range []string{"/metrics", "/Somchai", "/api/Somchai"} {
		s.want(404, "GET", path, "", "")
	}
	s.want(404, "SOMCHAI", "/", "", "")
	s.want(403, "GET", "/", "somchai.example", "")
	s.watch()

	response := must(http.Get(s.row("Metrics")))
	defer response.Body.Close()
	metrics := string(must(io.ReadAll(response.Body)))
	wantAll(t, metrics, `drawhall_requests_total{route="/",status="404"} 3`, `drawhall_request_duration_seconds_count{route="GET /readyz"} 1`,
		"\ndrawhall_streams 1\n", "\ndrawhall_errors_total 0\n", "\ngo_goroutines ")
	if !regexp.MustCompile(`\ndrawhall_commits_total [1-9]`).MatchString(metrics) {
		t.Error("no commit is counted")
	}

	must(0, s.Process.Signal(syscall.SIGTERM))
	for ready := true; ready; time.Sleep(time.Millisecond) {
		response := must(http.Get(s.url + "/readyz"))
		ready = response.Body.Close() == nil && response.StatusCode != http.StatusServiceUnavailable
	}
	must(0, s.Process.Signal(syscall.SIGTERM))
	s.want(200, "GET", "/healthz", "", "")
	s.want(200, "GET", "/api/v1/tournaments", "", "")
	_ = s.Process.Kill()
	_ = s.Wait()

	log := s.log.String()
	wantAll(t, log, `"msg":"started"`, `"route":"GET /join/{secret}","status":200`, `"route":"none","status":403`, `"msg":"stopping"`)
	for line := range strings.Lines(log) {
		if !json.Valid([]byte(line)) {
			t.Errorf("not JSON: %s", line)
		}
	}
	for _, private := range []string{s.demo, s.setUp, "somchai", "horse"} {
		if strings.Contains(strings.ToLower(log+metrics), private) {
			t.Errorf("%s is in the log or the metrics", private)
		}
	}
}
