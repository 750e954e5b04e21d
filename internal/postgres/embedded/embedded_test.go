//go:build unix

package embedded_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"warpath/internal/postgres/embedded"
	"warpath/internal/postgres/pgtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m, pgtest.IgnoreLog) }

// running starts a folder's server for the length of a call of use.
func running(t *testing.T, dir string, use func(url string)) {
	t.Helper()
	db, err := embedded.Start(t.Context(), embedded.Config{Dir: dir, NoSync: true})
	require.NoError(t, err)
	defer func() { require.NoError(t, db.Stop()) }()
	use(db.URL())
}

// ask returns a query's one value, or the error's text.
func ask(t *testing.T, url, sql string) (answer string) {
	conn, err := pgx.Connect(t.Context(), url)
	if err == nil {
		defer conn.Close(t.Context())
		err = conn.QueryRow(t.Context(), sql).Scan(&answer)
	}
	if err != nil {
		return err.Error()
	}
	return answer
}

func pidFile(dir string) string { return filepath.Join(dir, "postgres", "postmaster.pid") }

func serverPID(t *testing.T, dir string) int {
	t.Helper()
	text, err := os.ReadFile(pidFile(dir))
	require.NoError(t, err)
	pid, err := strconv.Atoi(strings.Fields(string(text))[0])
	require.NoError(t, err)
	return pid
}

func TestTheLifeOfADataFolder(t *testing.T) {
	t.Parallel()
	parent := pgtest.Dir(t)
	require.NoError(t, os.Chmod(parent, 0o755))
	dir := filepath.Join(parent, "a name with spaces, and too long for a socket "+strings.Repeat("x", 60))
	const kept = `SELECT word FROM kept`
	var firstURL, program string
	var owner syscall.Credential

	running(t, dir, func(url string) {
		firstURL = url
		pgtest.Exec(t, url, `CREATE TABLE kept AS SELECT 'é' AS word`)
		program = filepath.Join(ask(t, url, `SELECT setting FROM pg_config WHERE name = 'BINDIR'`), "postgres")

		t.Log("It is private.")
		require.Empty(t, ask(t, url, `SHOW listen_addresses`))
		socket, err := os.Stat(ask(t, url, `SHOW unix_socket_directories`))
		require.NoError(t, err)
		require.Equal(t, os.FileMode(0o700), socket.Mode().Perm())
		stat := socket.Sys().(*syscall.Stat_t)
		owner = syscall.Credential{Uid: stat.Uid, Gid: stat.Gid, NoSetGroups: true}

		t.Log("Others find it, and cannot take it.")
		found, err := embedded.URL(t.Context(), dir)
		require.NoError(t, err)
		require.Equal(t, url, found)
		_, err = embedded.Start(t.Context(), embedded.Config{Dir: dir})
		require.ErrorContains(t, err, "in use by another warpath")

		t.Log("It comes back when it is killed.")
		killed := serverPID(t, dir)
		require.NoError(t, syscall.Kill(killed, syscall.SIGKILL))
		require.Eventually(t, func() bool { return ask(t, url, kept) == "é" }, time.Minute, 20*time.Millisecond)
		require.NotEqual(t, killed, serverPID(t, dir))
	})
	require.NoFileExists(t, pidFile(dir))
	_, err := embedded.URL(t.Context(), dir)
	require.ErrorContains(t, err, "no database is running")

	t.Log("A server that was left behind is stopped.")
	cluster, err := filepath.EvalSymlinks(filepath.Join(dir, "postgres"))
	require.NoError(t, err)
	leftover := exec.CommandContext(t.Context(), program, "-D", cluster, "-h", "", "-k", dirOwnedBy(t, owner))
	leftover.Dir, leftover.SysProcAttr = dir, &syscall.SysProcAttr{Credential: &owner}
	require.NoError(t, leftover.Start())
	require.Eventually(t, func() bool {
		text, _ := os.ReadFile(pidFile(dir))
		return strings.Contains(string(text), "ready")
	}, time.Minute, 20*time.Millisecond)
	running(t, dir, func(url string) {
		require.NoError(t, leftover.Wait())
		require.Equal(t, firstURL, url)
		require.Equal(t, "é", ask(t, url, kept))
	})

	t.Log("A program that has since got the server's number is left alone.")
	bystander := exec.CommandContext(t.Context(), "sleep", "600")
	bystander.SysProcAttr = &syscall.SysProcAttr{Credential: &owner}
	require.NoError(t, bystander.Start())
	require.NoError(t, os.WriteFile(pidFile(dir), fmt.Appendln(nil, bystander.Process.Pid), 0o644))
	running(t, dir, func(url string) { require.Equal(t, "é", ask(t, url, kept)) })
	require.NoError(t, bystander.Process.Kill())
	require.EqualError(t, bystander.Wait(), "signal: killed")
}

func dirOwnedBy(t *testing.T, owner syscall.Credential) string {
	dir := pgtest.Dir(t)
	require.NoError(t, os.Chown(dir, int(owner.Uid), int(owner.Gid)))
	return dir
}

func TestAFolderThatCannotBeUsedIsRefusedAndKept(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"PG_VERSION", "9.6\n", "needs Postgres 9.6, which is not installed"},
		{"notes.txt", "mine", "is not a Postgres cluster"},
	} {
		dir := pgtest.Dir(t)
		path := filepath.Join(dir, "postgres", c.file)
		require.NoError(t, os.Chmod(dir, 0o755))
		require.NoError(t, os.Mkdir(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(c.text), 0o644))
		for range 2 { // the first refusal must not leave the folder locked
			_, err := embedded.Start(t.Context(), embedded.Config{Dir: dir})
			require.ErrorContains(t, err, c.want)
		}
		require.FileExists(t, path)
	}
}

func TestRootIsRefusedAFolderOutOfReach(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root runs the server as another account")
	}
	private := pgtest.Dir(t)
	_, err := embedded.Start(t.Context(), embedded.Config{Dir: filepath.Join(private, "a", "b")})
	require.ErrorContains(t, err, "cannot enter "+private)
	require.NoDirExists(t, filepath.Join(private, "a"))
}
