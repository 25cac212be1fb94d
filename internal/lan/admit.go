package lan

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// admits keeps two kinds of visitor from a closed gate. One connected while it
// was open. The other is a web page in this computer's own browser whose site
// has pointed its name at the loopback address (DNS rebinding): it gives itself
// away by that name.
func (g *Gate) admits(r *http.Request) bool {
	g.mu.Lock()
	open := g.open
	g.mu.Unlock()
	if open {
		return true
	}
	local, _ := r.Context().Value(http.LocalAddrContextKey).(interface{ AddrPort() netip.AddrPort })
	if local == nil || local.AddrPort().Addr().Unmap() != g.home.Addr() {
		return false
	}
	host := strings.ToLower(strings.TrimSuffix((&url.URL{Host: r.Host}).Hostname(), "."))
	if _, err := netip.ParseAddr(host); err == nil {
		return true
	}
	return host == "localhost" || strings.HasSuffix(host, ".localhost") ||
		slices.ContainsFunc(g.hosts, func(name string) bool { return strings.EqualFold(name, host) })
}

// Visitor is the address from which a request came.
func Visitor(r *http.Request) netip.Addr {
	at, _ := netip.ParseAddrPort(r.RemoteAddr)
	return at.Addr()
}
