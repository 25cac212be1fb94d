package lan

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"testing"

	"github.com/drawhall/drawhall/internal/fault"
)

// The hall of these tests is a second loopback address.
var hall = netip.MustParseAddr("127.0.0.2")

func serve(t *testing.T, handler http.HandlerFunc) *Gate {
	g, err := Listen(Options{Listen: "127.0.0.1:0", Hall: hall, Hosts: []string{"Desk.example"}})
	if err != nil {
		t.Fatal(err)
	}
	g.Serve(handler, http.NotFoundHandler(), slog.Default())
	t.Cleanup(func() { g.Close(t.Context()) })
	return g
}

func welcome(http.ResponseWriter, *http.Request) {}

// visit returns the status, or 0 if nobody listens.
func visit(client *http.Client, url, host string) int {
	request, _ := http.NewRequest(http.MethodGet, url, nil)
	request.Host = host
	response, err := client.Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body)
	return response.StatusCode
}

func newClient() *http.Client { return &http.Client{Transport: &http.Transport{}} }

func needSecondLoopback(t *testing.T) {
	probe, err := net.Listen("tcp", hall.String()+":0")
	if err != nil {
		t.Skip("this system has one loopback address:", err)
	}
	probe.Close()
}

func TestAClosedGateAnswersOnlyUnderItsOwnNames(t *testing.T) {
	g := serve(t, welcome)
	for host, want := range map[string]int{
		"": 200, "localhost:8080": 200, "LOCALHOST.": 200, "desk.localhost": 200, "[::1]:80": 200, "desk.example:443": 200,
		"rebound.example": 404, "localhost.rebound.example:8080": 404, "127.0.0.1.rebound.example": 404, "notlocalhost": 404,
	} {
		if got := visit(newClient(), g.State().Local, host); got != want {
			t.Errorf("%q: %d, want %d", host, got, want)
		}
	}
}

func TestTheSwitch(t *testing.T) {
	needSecondLoopback(t)
	g, phone := serve(t, welcome), newClient()
	url := "http://" + g.hall.String()
	step := func(open bool, want ...int) {
		t.Helper()
		if err := g.SetOpen(open); err != nil || g.State().Open != open || slices.Contains(g.State().Hall, url) != open {
			t.Fatalf("%v, %+v", err, g.State())
		}
		for _, want := range want {
			if got := visit(phone, url, ""); got != want {
				t.Errorf("open %v: %d, want %d", open, got, want)
			}
		}
	}
	step(false, 0)
	step(true, 200)
	step(false, 404, 0) // the connection that it had is refused, and then ended
	if got := visit(newClient(), g.State().Local, ""); got != 200 {
		t.Errorf("closed again, this computer gets %d", got)
	}
}

func TestAFailedOpeningLeavesTheDeskWhereItWas(t *testing.T) {
	needSecondLoopback(t)
	g := serve(t, welcome)
	squatter, err := net.Listen("tcp", g.hall.String())
	if err != nil {
		t.Fatal(err)
	}
	defer squatter.Close()
	if err := g.SetOpen(true); !slices.Equal(fault.Codes(err), []string{"lan.busy"}) {
		t.Error(err)
	}
	if got := visit(newClient(), g.State().Local, ""); got != 200 || g.State().Open {
		t.Errorf("%d, %+v", got, g.State())
	}
}

func TestCloseLetsARequestFinish(t *testing.T) {
	entered, closing := make(chan bool), make(chan bool)
	g := serve(t, func(http.ResponseWriter, *http.Request) {
		close(entered)
		<-closing
	})
	g.server.RegisterOnShutdown(func() {
		select {
		case closing <- true:
		case <-t.Context().Done():
		}
	})
	go func() {
		<-entered
		g.Close(context.WithoutCancel(t.Context()))
	}()
	if got := visit(newClient(), g.State().Local, ""); got != 200 {
		t.Errorf("got %d", got)
	}
}

func TestBadAddresses(t *testing.T) {
	for _, address := range []string{"", "8080", "127.0.0.1", "127.0.0.1:http", "127.0.0.1:65536", "127.0.0.1:"} {
		if _, err := Listen(Options{Listen: address}); !slices.Equal(fault.Codes(err), []string{"lan.bad_address"}) {
			t.Errorf("%q: %v", address, err)
		}
	}
}

func TestTheLikeliestAddressComesFirst(t *testing.T) {
	up, at := net.FlagRunning, netip.MustParseAddr
	got := reachable([]adapter{
		{"lo", up, at("127.0.0.1")},
		{"docker0", up, at("172.17.0.1")},
		{"utun3", up | net.FlagPointToPoint, at("10.8.0.2")},
		{"eth0", 0, at("192.168.0.9")},
		{"eth1", up, at("169.254.3.4")},
		{"eth2", up, at("203.0.113.7")},
		{"wlan0", up, at("fd00::1")},
		{"wlan0", up, at("192.168.1.23")},
	})
	if want := []netip.Addr{at("192.168.1.23"), at("203.0.113.7"), at("172.17.0.1"), at("10.8.0.2")}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestInACrowdOnlyWritersKeepTheirConnections(t *testing.T) {
	g := serve(t, welcome)
	closes := func(method string) bool {
		request, _ := http.NewRequest(method, g.State().Local, nil)
		client := newClient()
		defer client.CloseIdleConnections()
		response, err := client.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		return response.Close
	}
	if closes(http.MethodGet) {
		t.Error("a lone reader loses its connection")
	}
	for range maxKeptAlive {
		g.count(nil, http.StateNew)
	}
	if !closes(http.MethodGet) || closes(http.MethodPut) {
		t.Error("in a crowd, a reader keeps its connection or a writer loses it")
	}
	for range maxKeptAlive / 2 {
		g.count(nil, http.StateHijacked)
	}
	if closes(http.MethodGet) {
		t.Error("streams count as a crowd")
	}
}
