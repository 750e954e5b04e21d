package embedded

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5/pgconn"
)

// Trouble says what is wrong with the server, in Postgres's own words where it has
// any, or returns "". It does not give the data folder's path, so a client may see it.
func (db *DB) Trouble() string {
	var parts []string
	if lack := db.disk.lack(); lack > 0 {
		parts = append(parts, fmt.Sprintf("its disk is full, so it only reads and deletes until another %d MB are free", (lack+megabyte-1)/megabyte))
	}
	if line := db.output.lastFatal(); line != "" {
		parts = append(parts, "Postgres said: "+strings.ReplaceAll(line, db.Dir+string(filepath.Separator), ""))
	}
	return strings.Join(parts, "; ")
}

// Full reports whether a full disk has made the server read-only.
func (db *DB) Full() bool { return db.disk.full.Load() }

// check returns a reason to restart a server that is running, if there is one.
//
// Connections that are open outlive the removal of the socket or of the shared
// memory's files, so only a new one shows that the server has become useless.
func (db *DB) check(ctx context.Context) error {
	if db.tendDisk() {
		return errors.New("it is switching between reading only and writing")
	}
	switch db.status() {
	case "stopping": // after a SIGTERM it would wait for the open connections for ever
		return errors.New("someone else told it to shut down")
	case "ready":
		err := reach(ctx, db.URL())
		if broken(err) {
			return err
		}
		if err == nil && !db.Full() {
			db.output.forget()
		}
		if err != nil && ctx.Err() == nil {
			db.warn("the database takes no new connection", err)
		}
	}
	return nil
}

// status is "starting", "ready" or "stopping", by the server's own account, or "".
func (db *DB) status() string {
	const statusLine = 7
	text, _ := os.ReadFile(db.pidFile())
	if lines := strings.Split(string(text), "\n"); len(lines) > statusLine {
		return strings.TrimSpace(lines[statusLine])
	}
	return ""
}

// warn logs a trouble, at most once in a while. Only the supervisor calls it.
func (db *DB) warn(trouble string, cause error) {
	if time.Since(db.warned) > warnInterval {
		db.Log.Warn(trouble, "cause", cause, "postgres", db.output.lastFatal(), "log", db.output.path)
		db.warned = time.Now()
	}
}

// broken tells the failures to connect that a restart cures from those of a
// server that is only slow, recovering, or out of connections.
func broken(err error) bool {
	if answer, ok := errors.AsType[*pgconn.PgError](err); ok {
		return pgerrcode.IsSystemError(answer.Code) || pgerrcode.IsInternalError(answer.Code)
	}
	return errors.Is(err, os.ErrNotExist) || errors.Is(err, os.ErrPermission) || errors.Is(err, errRefused)
}

// tendDisk reports whether the disk has just become full, or has room again.
func (db *DB) tendDisk() (changed bool) {
	changed = db.disk.tend(db.output.outOfSpace.Swap(false))
	if changed && db.disk.full.Load() {
		db.warnOfFullDisk()
	} else if changed {
		db.Log.Info("the database's disk has room again", "dir", db.Dir)
	}
	return changed
}

func (db *DB) warnOfFullDisk() {
	db.Log.Warn("the database is short of space", "dir", db.Dir, "cause", db.Trouble())
}
