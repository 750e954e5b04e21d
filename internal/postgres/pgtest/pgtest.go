// Package pgtest gives tests databases on a real Postgres.
//
// The first call in a test binary starts a private server. It is stopped and its
// files are removed when the binary ends, even by a panic or a kill, so no
// TestMain is needed.
package pgtest

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"warpath/internal/postgres/embedded"
)

// IgnoreLog tells goleak about the goroutine that removes a server's old logs, which never ends.
var IgnoreLog = goleak.IgnoreAnyFunction("gopkg.in/natefinch/lumberjack%2ev2.(*Logger).millRun")

// IgnoreServer tells goleak about the goroutines that run the shared server.
var IgnoreServer = []goleak.Option{IgnoreLog, goleak.IgnoreAnyFunction("warpath/internal/postgres/embedded.background")}

// URL returns the URL of a new, empty database, which is dropped when the test ends.
func URL(t testing.TB) string {
	t.Helper()
	db, err := server()
	require.NoError(t, err, "starting Postgres")
	name := fmt.Sprint("test_", databases.Add(1))
	Exec(t, db.URL(), "CREATE DATABASE "+name)
	t.Cleanup(func() { Exec(t, db.URL(), "DROP DATABASE "+name+" WITH (FORCE)") })
	return strings.Replace(db.URL(), "/warpath?", "/"+name+"?", 1)
}

// Database returns the name of the database at a URL.
func Database(t testing.TB, url string) string {
	t.Helper()
	config, err := pgx.ParseConfig(url)
	require.NoError(t, err)
	return config.Database
}

// Exec runs SQL, which may be several statements, on a connection of its own.
func Exec(t testing.TB, url, sql string) {
	t.Helper()
	ctx := context.Background() // the test's own has ended by the time of its cleanups
	conn, err := pgx.Connect(ctx, url)
	require.NoError(t, err)
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, sql)
	require.NoError(t, err)
}

// Dir returns an empty folder that can be a data folder, and removes it when the
// test ends. Under root, those of t.TempDir are out of Postgres's reach.
func Dir(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "warpath-test-")
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(dir)) })
	return dir
}

var (
	databases atomic.Int64

	// lifeline is the undertaker's standard input. It is kept here so that only
	// the end of the process closes it.
	lifeline io.WriteCloser //nolint:unused // holding it is its use
)

// undertaker waits for its input to close, and then clears up the data folder $1.
const undertaker = `
trap '' INT TERM HUP
read -r _
pidfile=$1/postgres/postmaster.pid
kill -QUIT "$(head -n 1 "$pidfile")"
for _ in $(seq 100); do [ -e "$pidfile" ] && sleep 0.1; done
rm -rf "$1"`

var server = sync.OnceValues(func() (*embedded.DB, error) {
	dir, err := os.MkdirTemp("", "warpath-test-")
	if err != nil {
		return nil, err
	}
	cmd := exec.Command("sh", "-c", undertaker, "sh", dir)
	if lifeline, err = cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return embedded.Start(context.Background(), embedded.Config{Dir: dir, NoSync: true})
})
