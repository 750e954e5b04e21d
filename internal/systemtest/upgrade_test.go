//go:build linux

package systemtest

import (
	"bytes"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/job"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/schedule"
	"warpath/internal/servicetest"
	"warpath/internal/store/storetest"
)

// The commits of the released schemas.
const (
	firstRelease  = "5c0b02c"
	secondRelease = "c535dbb"
)

// buildRelease builds a commit from the history, and returns a way to run it.
func buildRelease(t testing.TB, commit string) func(args ...string) *exec.Cmd {
	source := t.TempDir()
	output(t, exec.Command("git", "clone", "--quiet", "--no-checkout", "../..", source))
	output(t, exec.Command("git", "-C", source, "checkout", "--quiet", commit))
	binary := filepath.Join(source, "warpath")
	output(t, exec.Command("go", "build", "-C", source, "-o", binary, "./cmd/warpath"))
	return func(args ...string) *exec.Cmd {
		cmd := command(t, args...)
		cmd.Path = binary
		return cmd
	}
}

func TestEachReleasesFolderAndBackupGoOn(t *testing.T) {
	if !long {
		t.Skip("set WARPATH_LONG=1")
	}
	for _, commit := range []string{firstRelease, secondRelease} {
		t.Run(commit, func(t *testing.T) { folderAndBackupGoOn(t, buildRelease(t, commit)) })
	}
}

func folderAndBackupGoOn(t *testing.T, release func(args ...string) *exec.Cmd) {
	dir := pgtest.Dir(t)
	old := launch(t, release("serve", "--data-dir", dir, "--workers", "1")).ready()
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
		require.Equal(t, job.Record{Standing: c.Standing, FoundBy: c.FoundBy}, c.Record)
	}
	goesOn(start(t, "serve", "--data-dir", dir, "--workers", "1"), output(t, command(t, "db-url", "--data-dir", dir)))

	restored := pgtest.URL(t)
	output(t, exec.Command(servicetest.Tool(t, "pg_restore"), "--no-owner", "--single-transaction", "--dbname", restored, backup))
	goesOn(start(t, "serve", "--database-url", restored, "--workers", "1"), restored)
}

func TestAReleaseThatIsStillRunningChangesNoJobAndSaysWhy(t *testing.T) {
	if !long {
		t.Skip("set WARPATH_LONG=1")
	}
	url := pgtest.URL(t)
	old := launch(t, buildRelease(t, secondRelease)("serve", "--database-url", url, "--workers", "1")).ready()
	id := old.submit(endless(1), "")
	await(t, "it is solved", func() bool { return old.status(jobPath(id, "solutions")) == http.StatusOK })

	w := newWitness(t, url) // which migrates
	before := storetest.Get(t, w.db, id)
	await(t, "it says why it has stopped", func() bool {
		return strings.Contains(old.log.String(), "a newer warpath has upgraded this database; stop this process and upgrade it")
	})
	require.Equal(t, http.StatusInternalServerError, old.do(http.MethodPost, "/v1/jobs", bytes.NewReader(testSet(t, endless(2)))).status)
	require.Equal(t, http.StatusInternalServerError, old.do(http.MethodPost, jobPath(id, "stop"), nil).status)
	await(t, "it is no longer among the workers", func() bool {
		workers, err := schedule.Workers(t.Context(), w.db)
		return err == nil && len(workers) == 0
	})
	require.Equal(t, before, storetest.Get(t, w.db, id))

	start(t, "worker", "--database-url", url, "--workers", "1")
	w.awaitWork(id)
	w.check(id)
}
