// Package server is Warpath's HTTP surface: the routes of api/openapi.yaml, the
// table that turns errors into problem documents, access control, and the limits
// that keep one client from hurting the others. It reaches the database only
// through the store, and the disk only to hold uploads.
package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"warpath/internal/metrics"
	"warpath/internal/store"
	"warpath/internal/war"
)

// shutdownGrace is how long the requests under way may go on once the server is told to stop.
const shutdownGrace = 5 * time.Second

// Config is what a Server needs. Store, Metrics and Log are required.
type Config struct {
	Store   *store.Store
	Metrics *metrics.Metrics
	Log     *slog.Logger
	Access  Access

	// MonitorOnly serves health and metrics and nothing else, for a worker.
	MonitorOnly bool
}

// limits are what a server allows its clients. Only tests change them.
type limits struct {
	uploads   int // submissions, imports and plays, from the first byte to the reply
	downloads int // each holds a connection to the database
	cases     int // replies with a case or a page of them, which may be megabytes
	plays     int // each takes a core
	imports   int // being read; one with the longest rows of CSV takes some 150 MiB
	listeners int

	queue     time.Duration // how long a request waits for its turn
	patience  time.Duration // how long a client may make no progress
	poll      time.Duration // between two looks at the jobs that have listeners
	heartbeat time.Duration // between two comments on a quiet event stream

	owner socketOwner // says which account a client is
}

var defaultLimits = limits{
	uploads: 16, downloads: 5, cases: 16, plays: 2, imports: 2, listeners: 1000,
	queue: 20 * time.Second, patience: 30 * time.Second, poll: 250 * time.Millisecond, heartbeat: 15 * time.Second,
	owner: systemOwner,
}

// The memory for uploaded files is counted in cards.
const (
	// importCards is what an import counts as.
	importCards = war.MaxSetCards / 4

	// maxCardsHeld leaves room for a set that is being read, which may turn out to be
	// the largest, beside an import or smaller sets that are being stored or played.
	maxCardsHeld = war.MaxSetCards + importCards
)

// Server answers HTTP requests.
type Server struct {
	Config
	keys    keyring
	limits  limits
	handler http.Handler

	feed                             *feed
	cards, plays, imports, downloads *gate
}

// New returns a server that is ready to Serve.
func New(config Config) *Server { return newWithLimits(config, defaultLimits) }

func newWithLimits(config Config, limits limits) *Server {
	s := &Server{
		Config: config, limits: limits, keys: newKeyring(config.Access),
		feed:      &feed{load: config.Store.JobsByID, ended: make(chan struct{})},
		cards:     newGate("large uploads", maxCardsHeld, limits.queue),
		downloads: newGate("downloads", limits.downloads, limits.queue),
		imports:   newGate("imports", limits.imports, limits.queue),
		plays:     newGate("plays", limits.plays, limits.queue),
	}
	s.handler = s.routes()
	return s
}

// Serve answers on a listener until ctx ends. Then it ends the event streams,
// gives the other requests a few seconds, and closes the listener. Call it once.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:        s.handler,
		ReadTimeout:    s.limits.patience, // pacedBody extends it, and net/http lifts it when the request has been read
		ConnContext:    s.watchPeers(listener),
		IdleTimeout:    2 * time.Minute,
		MaxHeaderBytes: 32 << 10,
		ErrorLog:       slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn),
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		if err := server.Serve(pacedListener{listener, s.limits.patience}); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	group.Go(func() error {
		s.feed.run(ctx, s.limits.poll)
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
		defer cancel()
		if server.Shutdown(grace) != nil {
			return server.Close()
		}
		return nil
	})
	return group.Wait()
}
