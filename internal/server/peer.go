package server

import (
	"context"
	"net"
	"net/http"
	"os"
	"sync"

	"github.com/prometheus/procfs"
)

// A server with no token serves only its own account of the machine, and root.
// Both ends of a loopback connection are in the kernel's table of sockets, which
// Linux shows in procfs, with the account that owns each.

// socketOwner returns the user id of the open socket with these two addresses, if it can be found.
type socketOwner func(local, remote *net.TCPAddr) (uid int, found bool)

// systemOwner is the socketOwner of this machine. The whole table takes milliseconds
// to read on a busy one, so it is read only if the kernel does not answer for one socket.
func systemOwner(local, remote *net.TCPAddr) (int, bool) {
	if uid, found := askKernel(local, remote); found {
		return uid, true
	}
	return ownerIn("/proc/self")(local, remote)
}

// ownerIn is a socketOwner that reads the tables in a process's folder of procfs.
func ownerIn(folder string) socketOwner {
	return func(local, remote *net.TCPAddr) (int, bool) {
		proc, err := procfs.NewFS(folder)
		if err != nil {
			return 0, false
		}
		// An IPv6 socket may have mapped IPv4 addresses, which IP.Equal takes for the same.
		for _, table := range []func() (procfs.NetTCP, error){proc.NetTCP, proc.NetTCP6} { //nolint:staticcheck // this is for the kernels that lack the netlink that replaces it
			sockets, _ := table() // a table that cannot be read vouches for nobody
			for _, s := range sockets {
				// A socket that its program has closed has no inode, and is listed as root's whoever made it.
				if s.Inode != 0 && isAddress(local, s.LocalAddr, s.LocalPort) && isAddress(remote, s.RemAddr, s.RemPort) {
					return int(s.UID), true
				}
			}
		}
		return 0, false
	}
}

func isAddress(address *net.TCPAddr, ip net.IP, port uint64) bool {
	return uint64(address.Port) == port && (address.IP.Equal(ip) || address.IP.IsUnspecified() && ip.IsUnspecified())
}

// peerKey leads to a connection's func() error, which says why its client is refused.
type peerKey struct{}

// watchPeers returns an [http.Server]'s ConnContext, or nil if every account is served.
// The system counts as telling who owns a socket if it does so for the listener.
func (s *Server) watchPeers(listener net.Listener) func(context.Context, net.Conn) context.Context {
	if s.Access.NeedsToken() || s.Access.NoAuth {
		return nil
	}
	address, tells := listener.Addr().(*net.TCPAddr)
	if tells {
		_, tells = s.limits.owner(address, &net.TCPAddr{IP: net.IPv4zero})
	}
	if !tells {
		s.Log.Warn("this system does not tell who owns a connection, so every account on the machine can use the server; a token keeps them out")
		return nil
	}
	return func(ctx context.Context, conn net.Conn) context.Context {
		return context.WithValue(ctx, peerKey{}, sync.OnceValue(func() error { return s.checkPeer(conn) }))
	}
}

func (s *Server) checkPeer(conn net.Conn) error {
	const advice = "; to let others in, start it with --token-file or --users-file and give them tokens, or with --no-auth"
	switch uid, found := s.limits.owner(conn.RemoteAddr().(*net.TCPAddr), conn.LocalAddr().(*net.TCPAddr)); {
	case !found:
		return refuse(http.StatusForbidden, "this server serves only the account that runs it, and cannot tell whose this connection is"+advice)
	case uid != 0 && uid != os.Geteuid():
		return refuse(http.StatusForbidden, "this server serves only the account that runs it, and this connection is from user id %d"+advice, uid)
	}
	return nil
}

// refuseOtherAccounts guards every route but those for monitoring.
func refuseOtherAccounts(w http.ResponseWriter, r *http.Request) error {
	check, watched := r.Context().Value(peerKey{}).(func() error)
	if path := r.URL.Path; !watched || path == "/healthz" || path == "/readyz" || path == "/metrics" || check() == nil {
		return nil
	}
	w.Header().Set("Connection", "close") // so that a look-up which failed is not held against the client for long
	return check()
}
