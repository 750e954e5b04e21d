package postgres_test

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgproto3"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"warpath/internal/job"
	"warpath/internal/postgres"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/servicetest"
)

func TestAMistakeInTheURLIsNoOutage(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	for parameter, want := range map[string]string{
		"keepalives=1":       `parameter "keepalives"`,
		"hostaddr=127.0.0.1": `parameter "hostaddr"`,
		"colour=red":         `unrecognized configuration parameter "colour"`,
		"dbname=nothing":     `"nothing" does not exist`,
		"user=nobody":        `"nobody" does not exist`,
		"host=127.0.0.1&sslmode=verify-full&sslrootcert=/no/such.crt": "/no/such.crt",
	} {
		_, err := postgres.Config{URL: url + "&" + parameter}.Open(t.Context())
		requireCode(t, err, job.Internal, want)
	}
}

// greeter returns the URL of a server that says its version to one client, and hangs up.
func greeter(t *testing.T, version string) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		server := pgproto3.NewBackend(conn, conn)
		_, _ = server.ReceiveStartupMessage()
		server.Send(&pgproto3.AuthenticationOk{})
		server.Send(&pgproto3.ParameterStatus{Name: "server_version", Value: version})
		server.Send(&pgproto3.ReadyForQuery{TxStatus: 'I'})
		_ = server.Flush()
	}()
	return "postgres://me@" + listener.Addr().String() + "/db?sslmode=disable"
}

func TestAnOldPostgresIsNamed(t *testing.T) {
	t.Parallel()
	requireCode(t, tryOpen(t, greeter(t, "13.22 (Debian)")), job.Internal, "is Postgres 13.22 (Debian), and Warpath needs 14 or later")
	for _, version := range []string{"14.0", "19beta1"} {
		require.ErrorContains(t, tryOpen(t, greeter(t, version)), "encoding", "which is checked next")
	}
}

// pgBouncer starts one in front of a database, and returns the URL through it.
func pgBouncer(t *testing.T, database, settings string) string {
	t.Helper()
	program, dir := servicetest.Tool(t, "pgbouncer", "/usr/sbin/pgbouncer"), pgtest.Dir(t)
	require.NoError(t, os.Chmod(dir, 0o777))
	if os.Geteuid() == 0 {
		settings += "\nuser = nobody"
	}
	target, err := url.Parse(pgtest.NewProxy(t, database).URL) // nobody cannot reach the socket
	require.NoError(t, err)
	file := filepath.Join(dir, "pgbouncer.ini")
	require.NoError(t, os.WriteFile(file, fmt.Appendf(nil,
		"[databases]\n* = host=127.0.0.1 port=%s user=warpath\n[pgbouncer]\nunix_socket_dir = %s\nauth_type = any\n%s\n",
		target.Port(), dir, settings), 0o644))
	process := servicetest.Run(t, nil, program, file)
	require.Eventually(t, func() bool { return strings.Contains(process.Output(), "process up") }, servicetest.Patience, servicetest.Tick)
	return "postgres://warpath@" + target.Path + "?port=6432&host=" + dir
}

func TestAPoolerMustKeepSessionsWhole(t *testing.T) {
	t.Parallel()
	direct := pgtest.URL(t)
	for _, settings := range []string{
		"pool_mode = transaction",
		"pool_mode = transaction\nserver_round_robin = 1",
		"pool_mode = statement",
	} {
		pooled := pgBouncer(t, direct, settings)
		openSessions(t, pooled, strings.Count(settings, "round_robin")*3)
		_, err := postgres.Config{URL: pooled}.Open(t.Context())
		require.ErrorContains(t, err, "pooler in transaction or statement mode", settings)
	}
	// No lock stays behind in any of those poolers' sessions, nor in this one's.
	require.NoError(t, write(t, open(t, pgBouncer(t, direct, "pool_mode = session"))))
	open(t, direct)
}

// openSessions leaves a pooler with n idle sessions.
func openSessions(t *testing.T, url string, n int) {
	t.Helper()
	for range n {
		conn, err := pgx.Connect(t.Context(), url)
		require.NoError(t, err)
		defer conn.Close(t.Context())
		tx, err := conn.Begin(t.Context())
		require.NoError(t, err)
		defer func() { require.NoError(t, tx.Commit(t.Context())) }()
	}
}

func TestPingNeedsANewConnection(t *testing.T) {
	t.Parallel()
	address := pgtest.URL(t)
	db := open(t, address)
	require.NoError(t, write(t, db))
	config, err := pgx.ParseConfig(address)
	require.NoError(t, err)
	pgtest.Exec(t, pgtest.URL(t), "ALTER DATABASE "+config.Database+" ALLOW_CONNECTIONS false")
	require.NoError(t, write(t, db)) // the open ones still work
	requireCode(t, db.Ping(t.Context()), job.Unavailable, "not currently accepting connections")
}

func TestALockThatIsNotGrantedIsUnavailable(t *testing.T) {
	t.Parallel()
	db := open(t, pgtest.URL(t))
	_, err := postgres.Read(t.Context(), db, pgx.RowTo[int], `DO 'BEGIN RAISE lock_not_available; END'`)
	requireCode(t, err, job.Unavailable, "55P03")
	require.Contains(t, db.Explain(err), "holds a lock")
}

func TestOpenNamesTheCauseButNotThePassword(t *testing.T) {
	t.Parallel()
	// This server hangs up on everyone.
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			conn.Close()
		}
	}()
	_, err = postgres.Config{URL: "postgres://me:hunter2@" + listener.Addr().String() + "/db"}.Open(t.Context())
	requireCode(t, err, job.Unavailable, listener.Addr().String())
	require.NotContains(t, err.Error(), "hunter2")

	_, err = postgres.Config{URL: "postgres://me:hunter2/%@" + listener.Addr().String() + "/db"}.Open(t.Context())
	require.ErrorContains(t, err, "URL is not valid")
	require.NotContains(t, err.Error(), "hunter2")
}

func TestAParameterThatAPoolerRejectsIsNoOutage(t *testing.T) {
	t.Parallel()
	err := tryOpen(t, pgBouncer(t, pgtest.URL(t), "pool_mode = session")+"&work_mem=8MB")
	requireCode(t, err, job.Internal, "unsupported startup parameter: work_mem")
	require.ErrorContains(t, err, "check the URL")
}

func TestIdleConnectionsLeaveAPoolersSessionsToUploads(t *testing.T) {
	t.Parallel()
	pooled := pgBouncer(t, pgtest.URL(t), "pool_mode = session\ndefault_pool_size = 15")
	api, worker := open(t, pooled), open(t, pooled)
	// A burst of requests opens a connection for each of the pooler's sessions.
	var burst []*pgxpool.Conn
	for _, db := range append(slices.Repeat([]*postgres.DB{api}, 12), worker, worker, worker) {
		conn, err := db.Pool().Acquire(t.Context())
		require.NoError(t, err)
		burst = append(burst, conn)
	}
	for _, conn := range burst[:12] { // these stay at work
		defer conn.Release()
	}
	for _, conn := range burst[12:] {
		conn.Release()
	}

	var uploads errgroup.Group
	for range 8 {
		uploads.Go(func() error {
			conn, err := api.AcquireBulk(t.Context())
			if err == nil {
				conn.Release()
			}
			return err
		})
	}
	require.NoError(t, uploads.Wait())
}
