// Package embedded runs a private Postgres server in a data folder, for a
// service that was given no database and for tests.
//
// A data folder holds:
//
//	postgres/     the cluster; nothing here ever deletes it
//	postgres.log  the server's log, and postgres-TIME.log with what came before
//	reserve       space that is given up when the disk is full
//	binaries/     Postgres, if it had to be downloaded
//	unsaved/      the workers' last results, if the server stopped before them
//	run/          the socket, unless the folder's path is unfit for one
//	url           the server's URL while it runs
//	lock          held by the process that runs the server
package embedded

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
)

// name is the name of both the role and the database.
const name = "warpath"

// Config says where and how to run the server.
type Config struct {
	// Dir is the data folder. It is made if need be. Empty means DefaultDir.
	Dir string

	// NoSync turns fsync off, so that a power cut may destroy the data. It is for tests.
	NoSync bool

	// Log is told of slow steps and of restarts. Nil discards that.
	Log *slog.Logger
}

// DB is a running server. It is started again if its process dies, if it no longer
// takes connections, and when its disk becomes full or has room again.
type DB struct {
	Config
	account  account
	bin      string // the folder with initdb and postgres
	endpoint endpoint
	lock     *flock.Flock
	disk     *disk
	output   *serverLog

	releaseDownload func() error

	warned   time.Time
	failures atomic.Int64 // runs that have ended
	stop     context.CancelFunc
	stopped  chan struct{}
}

// Start runs the data folder's server, creating its cluster the first time, and
// returns when it takes connections. It refuses a folder that another process
// is using, and stops a server that a killed process left behind. It removes the
// PG* variables from the environment. The server outlives ctx, but is then no
// longer restarted. Call Stop.
func Start(ctx context.Context, config Config) (_ *DB, err error) {
	forgetOtherServers()
	if config.Dir, err = resolve(config.Dir); err != nil {
		return nil, err
	}
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	db := &DB{Config: config, stopped: make(chan struct{})}
	if err := db.claim(); err != nil {
		return nil, err
	}
	if err := db.prepare(ctx); err != nil {
		return nil, errors.Join(err, db.release())
	}
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	db.stop = stop
	go background(func() { db.supervise(running, ctx) })
	if err := db.awaitReady(ctx); err != nil {
		return nil, errors.Join(err, db.Stop())
	}
	return db, nil
}

// Stop shuts the server down cleanly and unlocks the folder. Call it once.
func (db *DB) Stop() error {
	db.stop()
	<-db.stopped
	return db.release()
}

func (db *DB) release() error {
	// These exist or not, depending on how far Start got.
	_ = os.Remove(db.path("url"))
	if db.endpoint.socketDir != db.path("run") {
		_ = os.Remove(db.endpoint.socketDir)
	}
	if db.output != nil {
		db.output.close()
	}
	if db.releaseDownload != nil {
		_ = db.releaseDownload() // it only closes a lock file
	}
	return db.lock.Unlock()
}

// prepare does all that must come before the server's start.
func (db *DB) prepare(ctx context.Context) (err error) {
	version, err := os.ReadFile(filepath.Join(db.cluster(), "PG_VERSION"))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("reading the data folder: %w", err)
	}
	if db.bin, err = db.findBinaries(ctx, strings.TrimSpace(string(version))); err != nil {
		return err
	}
	if db.endpoint, err = db.newEndpoint(); err != nil {
		return err
	}
	if err := db.clearWay(ctx); err != nil {
		return err
	}
	if version == nil {
		if err := db.createCluster(ctx); err != nil {
			return err
		}
	}
	if db.output, err = openServerLog(db.path("postgres.log")); err != nil {
		return err
	}
	if db.disk = newDisk(db.Dir, db.cluster()); db.disk.full.Load() {
		db.warnOfFullDisk()
	}
	return nil
}
