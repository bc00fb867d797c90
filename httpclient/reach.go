package httpclient

import (
	"context"
	"net"
	"net/netip"
	"slices"
)

// A reach says how close to this computer an address is. A link may come no closer than the API.
type reach int

const (
	public reach = iota
	private
	loopback
	never // link-local, where clouds hand out credentials, and what is no one host
)

// resolveReach returns the reach of each of a host's addresses, of which there is at least one.
func resolveReach(ctx context.Context, host string) ([]reach, error) {
	addresses, err := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	var reaches []reach
	for _, address := range addresses {
		reaches = append(reaches, reachOf(address))
	}
	return reaches, err
}

func reachOfPeer(addressAndPort string) reach {
	peer, _ := netip.ParseAddrPort(addressAndPort) // the zero address is never reached
	return reachOf(peer.Addr())
}

func reachOf(address netip.Addr) reach {
	address = address.Unmap().WithZone("")
	within := func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(address) }
	if within("64:ff9b::/96") { // NAT64 leads to the IPv4 address in its last bytes
		return reachOf(netip.AddrFrom4([4]byte(address.AsSlice()[12:])))
	}
	// These are not routed on the internet either (RFC 6890), or tunnel to an address that may not be.
	unrouted := []string{
		"100.64.0.0/10", "192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4",
		"::/96", "64:ff9b:1::/48", "2001::/32", "2002::/16", "fec0::/10",
	}
	switch {
	case address.IsLoopback():
		return loopback
	case !address.IsGlobalUnicast(), within("0.0.0.0/8"):
		return never
	case address.IsPrivate(), slices.ContainsFunc(unrouted, within):
		return private
	}
	return public
}
