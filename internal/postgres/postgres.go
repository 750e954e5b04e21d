// Package postgres looks after the connections to Warpath's database: it checks the
// server, migrates the schema, keeps the pools healthy and words the errors. It knows
// nothing of what the tables hold.
//
// While the database is away, calls fail within seconds with the code job.Unavailable,
// and they work again once it is back.
package postgres

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// How long to wait for a database that does not answer. Submissions, imports,
// exports and deletions take as long as their size needs, and the watchdog looks after them.
const (
	connectTimeout = 3 * time.Second
	ReadTimeout    = 5 * time.Second
	WriteTimeout   = 30 * time.Second // a write may wait behind a large import
)

const (
	defaultConns = 12 // the URL's pool_max_conns replaces it
	bulkConns    = 8
)

// DB is an open database. It is safe for concurrent use, and any number of
// processes may have the same database open.
type DB struct {
	pool *pgxpool.Pool

	// bulk serves the requests that may hold a connection for long, so that they
	// cannot starve the workers and the quick requests.
	bulk *pgxpool.Pool

	config Config

	stop       context.CancelFunc
	background sync.WaitGroup

	connecting  chan struct{} // held by the one Ping that is trying a new connection
	connectedAt time.Time     // when that last worked
}

// Config says which database to open. Only URL is required.
type Config struct {
	URL string

	// Log is told of long waits and of connections that are lost. Nil means slog.Default.
	Log *slog.Logger

	// These are for a database on this machine. Space returns the bytes that its disk
	// must have free for so many bytes of rows, and those that it has. Full reports
	// whether a full disk has made it read-only. Trouble says what is wrong with it,
	// in words for any client, or returns "".
	Space   func(rows int64) (needed, free int64)
	Full    func() bool
	Trouble func() string

	// MigrateQueue brings the queue's tables up to date. It runs after Warpath's own
	// migrations, under the same lock. Nil leaves them alone.
	MigrateQueue func(context.Context, *pgxpool.Pool) error
}

// Open connects to the database and brings its schema up to date. It refuses one
// that a later release has migrated. No error contains the URL's password.
func (c Config) Open(ctx context.Context) (*DB, error) {
	c.Log = cmp.Or(c.Log, slog.Default())
	if c.Space == nil {
		c.Space = func(int64) (needed, free int64) { return 0, 0 }
	}
	if c.Full == nil {
		c.Full = func() bool { return false }
	}
	if c.Trouble == nil {
		c.Trouble = func() string { return "" }
	}
	config, err := poolConfig(c.URL)
	if err != nil {
		return nil, err
	}
	pooled, err := checkServer(ctx, &config.ConnConfig.Config)
	if err != nil {
		return nil, err
	}
	if err := c.migrate(ctx, config.Copy()); err != nil {
		return nil, Classify(err)
	}
	watchdog := newWatchdog(config, c.Log)
	config.PrepareConn = stillFit
	bulkConfig := config.Copy()
	bulkConfig.MaxConns, bulkConfig.MinConns, bulkConfig.MaxConnIdleTime = bulkConns, 0, time.Minute
	if pooled {
		// An idle connection keeps one of the pooler's few sessions from others, and a new one costs little.
		config.MaxConnIdleTime, config.HealthCheckPeriod = time.Second, time.Second/2
		bulkConfig.AfterRelease = func(*pgx.Conn) bool { return false }
	}

	db := &DB{config: c, connecting: make(chan struct{}, 1)}
	if db.pool, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return nil, err
	}
	if db.bulk, err = pgxpool.NewWithConfig(ctx, bulkConfig); err != nil {
		db.pool.Close()
		return nil, err
	}
	open, stop := context.WithCancel(context.WithoutCancel(ctx))
	db.stop = stop
	db.background.Go(func() { watchdog.run(open, db.pool, db.bulk) })
	db.background.Go(func() {
		var stalls map[stall]int
		for Sleep(open, sweepInterval) {
			stalls = db.endFrozenWriters(open, stalls)
		}
	})
	return db, nil
}

// Close waits for the calls under way, and closes the connections.
func (db *DB) Close() {
	db.bulk.Close()
	db.pool.Close()
	db.stop() // only now, since a call may be waiting on a silent connection
	db.background.Wait()
}

// Pool is the main pool of connections, which serves everything that is quick.
func (db *DB) Pool() *pgxpool.Pool { return db.pool }

// Space is that of the Config.
func (db *DB) Space(rows int64) (needed, free int64) { return db.config.Space(rows) }

// AcquireBulk takes a connection for a long request, which must release it.
func (db *DB) AcquireBulk(ctx context.Context) (*pgxpool.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, ReadTimeout)
	defer cancel()
	conn, err := db.bulk.Acquire(ctx)
	if err != nil && db.bulk.Stat().AcquiredConns() == bulkConns {
		return nil, Unavailablef("%d uploads and downloads are under way, which is the most at once; try again shortly", bulkConns)
	}
	return conn, Classify(err)
}

// Read runs a quick query, and returns its rows as scan makes them.
func Read[T any](ctx context.Context, db *DB, scan pgx.RowToFunc[T], sql string, args ...any) ([]T, error) {
	ctx, cancel := context.WithTimeout(ctx, ReadTimeout)
	defer cancel()
	rows, _ := db.pool.Query(ctx, sql, args...) // the rows report the error
	values, err := pgx.CollectRows(rows, scan)
	return values, Classify(err)
}
