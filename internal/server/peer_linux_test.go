package server

import (
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"warpath/internal/store/storetest"

	"github.com/stretchr/testify/require"
)

const stranger = 54321

// asStranger makes the site's connections from now on belong to another account.
func (s *site) asStranger() {
	if os.Geteuid() != 0 {
		s.t.Skip("only root can give a socket to another account")
	}
	dialer := net.Dialer{Control: func(_, _ string, socket syscall.RawConn) (err error) {
		require.NoError(s.t, socket.Control(func(fd uintptr) { err = syscall.Fchown(int(fd), stranger, stranger) }))
		return err
	}}
	s.plain.CloseIdleConnections()
	s.plain.Transport.(*http.Transport).DialContext = dialer.DialContext
}

func withOwner(owner socketOwner) func(*Config, *limits) {
	return func(_ *Config, l *limits) { l.owner = owner }
}

func TestOtherAccountsGetOnlyHealthAndMetrics(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	job, id := s.submit(twoDeals)
	s.asStranger()
	for path, item := range loadContract().Paths.Map() {
		for method := range item.Operations() {
			got := s.do(method+" "+strings.Replace(path, "/v1/jobs/{id}", job, 1), "")
			if path == "/healthz" || path == "/readyz" || path == "/metrics" {
				got.is(http.StatusOK)
				continue
			}
			detail := got.refuses(http.StatusForbidden, strconv.Itoa(stranger)).Detail
			require.Contains(t, detail, "--no-auth")
			require.Contains(t, detail, "tokens")
		}
	}
	s.plain.CloseIdleConnections()
	s.plain.Transport.(*http.Transport).DialContext = nil
	require.Contains(t, s.do("GET "+job, "").is(http.StatusOK).body, id)
}

func TestATokenOrNoAuthLetsOtherAccountsIn(t *testing.T) {
	t.Parallel()
	for _, access := range []Access{team, {NoAuth: true}} {
		s := newSite(t, withAccess(access))
		s.asStranger()
		s.do("GET /v1/jobs", "", as("rae")).is(http.StatusOK)
	}
}

func TestAConnectionIsLookedUpOnceAndRefusedIfItIsNotFound(t *testing.T) {
	t.Parallel()
	var lookUps atomic.Int64
	var hidden atomic.Bool
	s := newSite(t, withOwner(func(local, remote *net.TCPAddr) (int, bool) {
		if remote.Port != 0 {
			lookUps.Add(1)
		}
		uid, found := defaultLimits.owner(local, remote)
		return uid, found && !hidden.Load()
	}))
	s.do("GET /metrics", "").is(http.StatusOK)
	require.Zero(t, lookUps.Load())
	const request = "GET /v1/user HTTP/1.1\r\nHost: localhost\r\n"
	replies, err := io.ReadAll(s.dial(request + "\r\n" + request + "\r\n" + request + "Connection: close\r\n\r\n"))
	require.NoError(t, err)
	require.Equal(t, 3, strings.Count(string(replies), "200 OK"))
	require.EqualValues(t, 1, lookUps.Load())

	hidden.Store(true)
	s.do("GET /v1/user", "").refuses(http.StatusForbidden, "cannot tell")
	hidden.Store(false)
	s.do("GET /v1/user", "").is(http.StatusOK)
	require.NotContains(t, s.log.String(), "does not tell")
}

func TestASystemThatDoesNotTellServesEveryAccountAndSaysSo(t *testing.T) {
	t.Parallel()
	s := newSite(t, withOwner(ownerIn(t.TempDir())))
	for range 2 {
		s.do("GET /v1/jobs", "", "Connection: close").is(http.StatusOK)
	}
	require.Equal(t, 1, strings.Count(s.log.String(), "does not tell"))
}

// dialMapped reaches 127.0.0.1 from an IPv6 socket, as Java does and Go never would.
func dialMapped(t *testing.T, port int) net.Conn {
	fd, err := syscall.Socket(syscall.AF_INET6, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	require.NoError(t, err)
	file := os.NewFile(uintptr(fd), "socket")
	defer file.Close()
	require.NoError(t, syscall.Connect(fd, &syscall.SockaddrInet6{Port: port, Addr: [16]byte(net.IPv4(127, 0, 0, 1))}))
	conn, err := net.FileConn(file)
	require.NoError(t, err)
	return conn
}

func TestASocketHasAnOwnerInEveryFamilyUntilItIsClosed(t *testing.T) {
	for _, family := range []string{"IPv4", "IPv6", "mapped"} {
		t.Run(family, func(t *testing.T) {
			probe, err := net.Listen("tcp", "[::1]:0")
			if err == nil {
				probe.Close()
			} else if family != "IPv4" {
				t.Skip("this machine has no IPv6")
			}
			address := "127.0.0.1:0"
			if family == "IPv6" {
				address = "[::1]:0"
			}
			listener, err := net.Listen("tcp", address)
			require.NoError(t, err)
			defer listener.Close()
			var client net.Conn
			if family == "mapped" {
				client = dialMapped(t, listener.Addr().(*net.TCPAddr).Port)
			} else {
				client, err = net.Dial("tcp", listener.Addr().String())
				require.NoError(t, err)
			}
			conn, err := listener.Accept()
			require.NoError(t, err)
			defer conn.Close()

			watch := (&Server{limits: defaultLimits}).watchPeers(listener)
			check := func() error { return watch(context.Background(), conn).Value(peerKey{}).(func() error)() }
			require.NoError(t, check())
			from, to := conn.RemoteAddr().(*net.TCPAddr), conn.LocalAddr().(*net.TCPAddr)
			uid, found := ownerIn("/proc/self")(from, to)
			require.True(t, found && uid == os.Geteuid(), "the table alone")
			_, found = askKernel(to, &net.TCPAddr{IP: to.IP, Port: 1})
			require.False(t, found, "a listener passed for a connection")
			require.NoError(t, client.(*net.TCPConn).CloseWrite())
			require.NoError(t, check(), "a client that has sent all is still there")
			require.NoError(t, client.Close())
			require.Eventually(t, func() bool { return check() != nil }, storetest.Patience, 10*time.Millisecond,
				"a closed socket passed for root's")
		})
	}
}
