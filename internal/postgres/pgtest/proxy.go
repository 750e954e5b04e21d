package pgtest

import (
	"context"
	"fmt"
	"net"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/require"
)

// Proxy stands between a database and its clients, on loopback, as a network that can fail.
type Proxy struct {
	URL string // the database's, through the proxy

	mu      sync.Mutex
	opened  int // connections so far
	silent  int // how many of the first of them pass nothing more
	left    int // bytes until Silence, if above 0
	tripped chan struct{}
}

// NewProxy forwards to the database at a URL until the test ends.
func NewProxy(t testing.TB, url string) *Proxy {
	t.Helper()
	config, err := pgconn.ParseConfig(url)
	require.NoError(t, err)
	network, address := pgconn.NetworkAddress(config.Host, config.Port)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	p := &Proxy{URL: fmt.Sprintf("postgres://%s@%s/%s?sslmode=disable", config.User, listener.Addr(), config.Database)}

	ctx, cancel := context.WithCancel(context.Background()) // the test's own ends before the clients' cleanups
	var all sync.WaitGroup
	all.Go(func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			server, err := net.Dial(network, address)
			if err != nil {
				client.Close()
				continue
			}
			context.AfterFunc(ctx, func() { client.Close(); server.Close() })
			p.mu.Lock()
			p.opened++
			number := p.opened
			p.mu.Unlock()
			all.Go(func() { p.forward(number, server, client) })
			all.Go(func() { p.forward(number, client, server) })
		}
	})
	t.Cleanup(func() {
		listener.Close()
		cancel()
		all.Wait()
	})
	return p
}

func (p *Proxy) forward(number int, to, from net.Conn) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		if !p.passes(number, n) {
			return
		}
		if _, writeErr := to.Write(buffer[:n]); err != nil || writeErr != nil {
			to.Close()
			return
		}
	}
}

func (p *Proxy) passes(number, bytes int) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.left > 0 {
		if p.left -= bytes; p.left <= 0 {
			p.silent = p.opened
			close(p.tripped)
		}
	}
	return number > p.silent
}

// SilenceAfter lets so many more bytes pass. Then the connections that are open
// pass nothing more, not even their end, and the channel is closed. New ones work.
func (p *Proxy) SilenceAfter(bytes int) <-chan struct{} {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.left, p.tripped = max(1, bytes), make(chan struct{})
	return p.tripped
}
