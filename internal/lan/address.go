package lan

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strings"
)

// A State says where the desk can be reached.
type State struct {
	Open   bool
	Fixed  bool     // it was told one address, so it has no switch
	Public bool     // that address is a public URL, which both Local and Hall then hold
	Local  string   // "http://127.0.0.1:8080", for this computer
	Hall   []string // likewise for the hall, the likeliest first; none if closed, or without a network
}

// State looks at the network as it is now.
func (g *Gate) State() State {
	if g.public != nil {
		return State{Open: true, Fixed: true, Public: true, Local: g.public.String(), Hall: []string{g.public.String()}}
	}
	g.mu.Lock()
	s := State{Open: g.open, Fixed: g.home == g.hall}
	g.mu.Unlock()
	url := func(a netip.Addr) string {
		return scheme(g.certificate != nil) + "://" + netip.AddrPortFrom(a, g.home.Port()).String()
	}

	s.Local = url(g.home.Addr())
	if g.home.Addr().IsUnspecified() {
		s.Local = url(netip.AddrFrom4([4]byte{127, 0, 0, 1}))
	}
	if s.Open && !g.hall.Addr().IsUnspecified() {
		s.Hall = []string{url(g.hall.Addr())}
	} else if s.Open {
		for _, a := range reachable(adapters()) {
			s.Hall = append(s.Hall, url(a))
		}
	}
	return s
}

// Address is where the gate listens while closed, or for good.
func (g *Gate) Address() netip.AddrPort { return g.home }

// An adapter is one address of one of the computer's network interfaces.
type adapter struct {
	name    string
	flags   net.Flags
	address netip.Addr
}

func adapters() []adapter {
	var all []adapter
	interfaces, _ := net.Interfaces()
	for _, i := range interfaces {
		addresses, _ := i.Addrs()
		for _, a := range addresses {
			if prefix, err := netip.ParsePrefix(a.String()); err == nil {
				all = append(all, adapter{i.Name, i.Flags, prefix.Addr()})
			}
		}
	}
	return all
}

// reachable picks the addresses that a phone could type, the likeliest first.
func reachable(all []adapter) []netip.Addr {
	all = slices.DeleteFunc(all, func(a adapter) bool {
		return a.flags&net.FlagRunning == 0 || !a.address.Is4() || !a.address.IsGlobalUnicast()
	})
	slices.SortStableFunc(all, func(a, b adapter) int { return cmp.Compare(a.doubt(), b.doubt()) })
	addresses := make([]netip.Addr, len(all))
	for i, a := range all {
		addresses[i] = a.address
	}
	return addresses
}

// doubt puts the Wi-Fi before the adapters of VPNs and virtual machines.
func (a adapter) doubt() int {
	virtual := func(prefix string) bool { return strings.HasPrefix(strings.ToLower(a.name), prefix) }
	switch {
	case a.flags&net.FlagPointToPoint != 0, slices.ContainsFunc([]string{"docker", "br-", "veth", "vir", "vm", "vbox"}, virtual):
		return 2
	case !a.address.IsPrivate():
		return 1
	}
	return 0
}
