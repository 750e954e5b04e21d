package embedded

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	pollInterval  = 20 * time.Millisecond
	checkInterval = 3 * time.Second
	restartDelay  = 500 * time.Millisecond
	warnInterval  = 10 * time.Second
	maxFailures   = 10 // starts in a row that may fail before Start gives up

	// How long a fast shutdown may take before it becomes an immediate one.
	stopPatience    = 30 * time.Second
	restartPatience = 5 * time.Second
)

// background starts every goroutine of the package, so that a test for leaks can know them by one name.
func background(work func()) { work() }

// supervise runs the server until ctx ends, again and again if it must. Once the process is
// stopping it starts no other, since a service manager may have signalled both.
func (db *DB) supervise(ctx, process context.Context) {
	defer close(db.stopped)
	// Linux signals the server when the thread that started it ends, so keep that thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for {
		err := db.run(ctx)
		db.failures.Add(1)
		if pause(ctx, restartDelay) != nil || process.Err() != nil {
			return
		}
		db.warn("the database stopped; starting it again", err)
	}
}

// run runs the server until it ends, needs a restart, or ctx ends, and says which.
func (db *DB) run(ctx context.Context) error {
	db.tendDisk()
	settings := append(db.disk.settings(), "log_checkpoints=off")
	if db.NoSync {
		settings = append(settings, "fsync=off", "full_page_writes=off")
	}
	args := slices.Concat([]string{"-D", db.cluster()}, db.endpoint.serverArgs)
	for _, setting := range settings {
		args = append(args, "-c", setting)
	}
	cmd := db.command(context.WithoutCancel(ctx), db.bin, "postgres", args...)
	cmd.Stdout, cmd.Stderr = db.output.pipe, db.output.pipe

	err := db.clearWay(ctx)
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		fmt.Fprintln(db.output.pipe, "FATAL: ", err)
		return err
	}
	exited := make(chan error, 1)
	go background(func() { exited <- cmd.Wait() })
	for {
		select {
		case err := <-exited:
			return err
		case <-ctx.Done():
			db.end(cmd.Process, exited, stopPatience)
			return ctx.Err()
		case <-time.After(checkInterval):
			if err := db.check(ctx); err != nil {
				db.end(cmd.Process, exited, restartPatience)
				return err
			}
		}
	}
}

// end stops the server, and waits until it has gone.
func (db *DB) end(server *os.Process, exited <-chan error, patience time.Duration) {
	for immediate := false; ; immediate = true {
		db.shutDown(server, immediate)
		select {
		case <-exited:
			return
		case <-time.After(patience):
		}
	}
}

// awaitReady waits out the server's start and any crash recovery. A few failed
// starts are no reason to give up: the processes of a killed server take a moment to go.
func (db *DB) awaitReady(ctx context.Context) error {
	for unready := time.Now(); ; {
		conn, err := pgx.Connect(ctx, db.endpoint.url("postgres")+"&connect_timeout=5")
		if err == nil {
			defer conn.Close(ctx)
			return db.publish(ctx, conn)
		}
		if db.status() != "ready" {
			unready = time.Now()
		}
		if refused(err) || time.Since(unready) > 2*connectTimeout {
			return fmt.Errorf("the database is running, but takes no connection: %w", err)
		}
		if db.failures.Load() >= maxFailures {
			return fmt.Errorf("the database does not start (its log is %s): %s", db.output.path, cmp.Or(db.Trouble(), db.output.lastLine()))
		}
		if err := pause(ctx, pollInterval); err != nil {
			return err
		}
	}
}

// publish makes sure that the database exists, and writes down its URL.
func (db *DB) publish(ctx context.Context, conn *pgx.Conn) error {
	var exists bool
	err := conn.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)`, name).Scan(&exists)
	if err == nil && !exists {
		_, err = conn.Exec(ctx, `CREATE DATABASE `+name)
	}
	if err != nil {
		return fmt.Errorf("creating the database: %w", err)
	}
	return os.WriteFile(db.path("url"), []byte(db.URL()+"\n"), 0o600)
}

// refused reports whether a server that is up has turned a connection down.
func refused(err error) bool {
	answer, ok := errors.AsType[*pgconn.PgError](err)
	return ok && !pgerrcode.IsOperatorIntervention(answer.Code)
}

func pause(ctx context.Context, length time.Duration) error {
	select {
	case <-time.After(length):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
