//go:build linux

package systemtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/postgres/embedded"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/servicetest"
)

// postgresOfVersion starts a server of one major version, and returns its URL. Its
// programs are in WARPATH_TEST_POSTGRES/MAJOR/bin, or where Debian's packages put them.
func postgresOfVersion(t *testing.T, major string) string {
	program := servicetest.Tool(t, filepath.Join(os.Getenv("WARPATH_TEST_POSTGRES"), major, "bin/postgres"), "/usr/lib/postgresql/"+major+"/bin/postgres")
	t.Setenv("PATH", filepath.Dir(program)+":"+os.Getenv("PATH"))

	// A data folder stays with the version that made its cluster.
	dir := pgtest.Dir(t)
	require.NoError(t, os.Chmod(dir, 0o777))
	initdb := command(t)
	initdb.Path, initdb.Dir = filepath.Join(filepath.Dir(program), "initdb"), dir
	initdb.Args = []string{initdb.Path, "--no-sync", "--auth=trust", "--locale=C", "-E", "UTF8", "-U", "warpath", "-D", filepath.Join(dir, "postgres")}
	initdb.SysProcAttr.Credential = ordinaryUser()
	output(t, initdb)
	server, err := embedded.Start(t.Context(), embedded.Config{Dir: dir, NoSync: true})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, server.Stop()) })
	require.True(t, strings.HasPrefix(ask(t, server.URL(), `SHOW server_version`), major))
	return server.URL()
}

func TestTheOldestAndTheNewestPostgres(t *testing.T) {
	usual := pgtest.URL(t)
	oldest, newest := postgresOfVersion(t, "14"), postgresOfVersion(t, "18")
	newestTools := newBackup(t, newest)

	t.Log("A job of the newest goes on in older ones.")
	w, id := solvedJob(t, newest)
	newestTools.take(t, newest)
	for _, url := range []string{oldest, usual} {
		newestTools.restore(t, url)
		w.goesOnAt(t, url, id)
	}

	t.Log("The oldest is backed up with either's programs.")
	for target, b := range map[string]backup{usual: newestTools, newest: newBackup(t, oldest)} {
		b.take(t, oldest)
		b.restore(t, target)
		w.goesOnAt(t, target, id)
	}

	t.Log("The oldest is migrated from nothing.")
	pgtest.Exec(t, oldest, `CREATE SCHEMA fresh`)
	worksUnderEdits(t, oldest+"&search_path=fresh", "statement_timeout=1min")

	t.Log("A limit on transactions, which came with Postgres 17, ends none.")
	limited := newWitness(t, newest+"&transaction_timeout=2s")
	_, err := limited.db.Pool().Exec(t.Context(), `SELECT pg_sleep(2.2)`)
	require.NoError(t, err)
}

// TestTheImageKnowsItsVersion follows the Dockerfile's lines about the version, without Docker.
func TestTheImageKnowsItsVersion(t *testing.T) {
	parallel(t)
	dockerfile, err := os.ReadFile("../../Dockerfile")
	require.NoError(t, err)
	lines := regexp.MustCompile(`(?s)RUN (VERSION=.*?) &&.*(-ldflags=".*?")`).FindStringSubmatch(string(dockerfile))
	require.NotNil(t, lines)

	// The build's context has those parts of .git that .dockerignore lets in.
	source, context := t.TempDir(), t.TempDir()
	output(t, exec.Command("sh", "-c", `cd "$0" && git init -q && git -c user.name=a -c user.email=a@b commit -q --allow-empty -m first && git tag v7.8.9`, source))
	ignore, err := os.ReadFile("../../.dockerignore")
	require.NoError(t, err)
	require.NoError(t, os.Mkdir(filepath.Join(context, ".git"), 0o700))
	for _, part := range regexp.MustCompile(`(?m)^!(\.git/.*)`).FindAllStringSubmatch(string(ignore), -1) {
		_ = os.Rename(filepath.Join(source, part[1]), filepath.Join(context, part[1])) // some are only in a clone
	}

	build := exec.Command("sh", "-c", `cd "$0" && `+lines[1]+` && cd - && go run -buildvcs=false `+lines[2]+` warpath/cmd/warpath version`, context)
	build.Env = append(os.Environ(), "VERSION=")
	require.Contains(t, output(t, build), "warpath v7.8.9, ")
}
