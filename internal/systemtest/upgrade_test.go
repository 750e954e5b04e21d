//go:build linux

package systemtest

import (
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/job"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/servicetest"
	"warpath/internal/store/storetest"
)

// firstRelease is the commit of schema 1.
const firstRelease = "5c0b02c"

// TestTheFirstReleasesFolderAndBackupGoOn builds that release from the history.
func TestTheFirstReleasesFolderAndBackupGoOn(t *testing.T) {
	if !long {
		t.Skip("set WARPATH_LONG=1")
	}
	source := t.TempDir()
	output(t, exec.Command("git", "clone", "--quiet", "--no-checkout", "../..", source))
	output(t, exec.Command("git", "-C", source, "checkout", "--quiet", firstRelease))
	release := filepath.Join(source, "warpath")
	output(t, exec.Command("go", "build", "-C", source, "-o", release, "./cmd/warpath"))

	dir := pgtest.Dir(t)
	serve := command(t, "serve", "--data-dir", dir, "--workers", "1")
	serve.Path = release
	old := launch(t, serve).ready()
	done := old.submit(endless(1), "time_limit=1ms")
	await(t, "it finishes", func() bool { return strings.Contains(old.get(jobPath(done)), `"finished"`) })
	reused, going := old.submit(endless(1), "target=100000"), old.submit(endless(2), "time_limit=1h")
	await(t, "it is solved", func() bool { return old.status(jobPath(going, "solutions")) == http.StatusOK })
	url := output(t, command(t, "db-url", "--data-dir", dir))
	solutions, before := old.get(jobPath(done, "solutions")), strings.Fields(old.get(jobPath(going, "solutions")))
	backup := filepath.Join(t.TempDir(), "warpath.dump")
	output(t, exec.Command(servicetest.Tool(t, "pg_dump"), "--format=custom", "--file", backup, url))
	old.kill()

	goesOn := func(p *process, url string) {
		w := newWitness(t, url)
		for _, solution := range before {
			w.reported[going] = append(w.reported[going], len(solution))
		}
		w.check(going)
		w.awaitWork(going)
		require.Equal(t, solutions, p.get(jobPath(done, "solutions")))
		c, err := w.db.Case(t.Context(), reused, 1)
		require.NoError(t, err)
		require.Equal(t, job.FromReuse, c.Strategy)
		require.Contains(t, job.Strategies(), c.FoundBy)
	}
	goesOn(start(t, "serve", "--data-dir", dir, "--workers", "1"), output(t, command(t, "db-url", "--data-dir", dir)))

	later := pgtest.URL(t)
	storetest.Open(t, later).Close()
	output(t, exec.Command(servicetest.Tool(t, "pg_restore"), "--clean", "--if-exists", "--no-owner", "--single-transaction", "--dbname", later, backup))
	goesOn(start(t, "serve", "--database-url", later, "--workers", "1"), later)
}
