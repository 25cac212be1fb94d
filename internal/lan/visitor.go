package lan

import (
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// An arrival is who asks, and under what address. The gate settles it once for
// each request, and nothing behind the gate reads a proxy's headers.
type arrival struct {
	from   netip.Addr
	site   url.URL
	secure bool
}

type arrivalKey struct{}

// Visitor is the address from which a request came. It is a loopback address
// only for somebody at the desk's own computer, and the zero address if a proxy
// has hidden it.
func Visitor(r *http.Request) netip.Addr { return arrivalOf(r).from }

// Site is where links to the desk begin: its public URL, or else the scheme and
// host that the visitor used.
func Site(r *http.Request) url.URL { return arrivalOf(r).site }

// Secure reports whether the visitor's browser speaks https.
func Secure(r *http.Request) bool { return arrivalOf(r).secure }

func arrivalOf(r *http.Request) arrival {
	if a, ok := r.Context().Value(arrivalKey{}).(arrival); ok {
		return a
	}
	return direct(r)
}

// direct takes a request at the word of its connection.
func direct(r *http.Request) arrival {
	return arrival{parseAddress(r.RemoteAddr), url.URL{Scheme: scheme(r.TLS != nil), Host: r.Host}, r.TLS != nil}
}

func scheme(secure bool) string {
	if secure {
		return "https"
	}
	return "http"
}

// receive returns the request as its visitor made it.
func (g *Gate) receive(r *http.Request) *http.Request {
	a, host := direct(r), r.Host
	if hops := r.Header.Values("X-Forwarded-For"); len(hops) > 0 && g.trusts(a.from) {
		a.from, host = g.behind(hops), g.public.Host
	}
	if g.public != nil {
		a.site = *g.public
		a.secure = a.secure || a.site.Scheme == "https" && strings.EqualFold(host, a.site.Host)
	}
	// A proxy on this computer, named or not, must not pass its visitors off as local.
	if a.from.IsLoopback() && (g.public != nil || !IsLocal(host)) {
		a.from = netip.Addr{}
	}
	r = r.WithContext(context.WithValue(r.Context(), arrivalKey{}, a))
	r.Host = host // forms are checked against it
	return r
}

func (g *Gate) trusts(a netip.Addr) bool {
	return slices.ContainsFunc(g.proxies, func(p netip.Prefix) bool { return p.Contains(a) })
}

// behind reads X-Forwarded-For from its end, where each proxy adds whom it
// heard from. Whatever precedes the first stranger is that stranger's own claim.
func (g *Gate) behind(lines []string) (from netip.Addr) {
	for _, hop := range slices.Backward(strings.Split(strings.Join(lines, ","), ",")) {
		from = parseAddress(strings.TrimSpace(hop))
		if !g.trusts(from) {
			break
		}
	}
	return from
}

// parseAddress reads an address with or without a port, or gives the zero one.
func parseAddress(text string) netip.Addr {
	a, _ := netip.ParseAddr(text)
	if at, err := netip.ParseAddrPort(text); err == nil {
		a = at.Addr()
	}
	return a.Unmap().WithZone("")
}

// IsLocal reports whether a host, with or without a port, leads each computer to itself.
func IsLocal(host string) bool {
	name := hostname(host)
	return parseAddress(name).IsLoopback() || strings.HasSuffix("."+name, ".localhost")
}

func hostname(host string) string {
	return strings.ToLower(strings.TrimSuffix((&url.URL{Host: host}).Hostname(), "."))
}

// admits keeps two kinds of visitor from a closed gate. One connected while it
// was open. The other is a web page in this computer's own browser whose site
// has pointed its name at the loopback address (DNS rebinding): it gives itself
// away by that name. Such a page can send any other header, so only Host counts.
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
	name := hostname(r.Host)
	return parseAddress(name).IsValid() || IsLocal(r.Host) ||
		slices.ContainsFunc(g.hosts, func(own string) bool { return hostname(own) == name })
}
