//go:build linux

package systemtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"warpath/internal/job"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/store/storetest"
)

// backup follows the recipes of docs/operations.md, as they are printed there.
type backup struct {
	dir   string
	tools string // the folder of Postgres's programs
}

// newBackup uses the programs that came with the server at a URL.
func newBackup(t *testing.T, url string) backup {
	return backup{t.TempDir(), ask(t, url, `SELECT setting FROM pg_config WHERE name = 'BINDIR'`)}
}

// recipe prepares the manual's block of shell that starts with a program's name.
func (b backup) recipe(t *testing.T, program, url string) *exec.Cmd {
	t.Helper()
	manual, err := os.ReadFile("../../docs/operations.md")
	require.NoError(t, err)
	block := regexp.MustCompile("(?s)```sh\n(" + program + " .*?)```").FindSubmatch(manual)
	require.NotNil(t, block, "the manual has no recipe with %s", program)
	cmd := exec.Command("sh", "-c", string(block[1]))
	cmd.Dir, cmd.Env = b.dir, append(os.Environ(), "DB="+url, "PATH="+b.tools+":"+os.Getenv("PATH"))
	return cmd
}

func (b backup) take(t *testing.T, url string)    { output(t, b.recipe(t, "pg_dump", url)) }
func (b backup) restore(t *testing.T, url string) { output(t, b.recipe(t, "pg_restore", url)) }

// ask returns a query's one value.
func ask(t *testing.T, url, sql string) (answer string) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	require.NoError(t, conn.QueryRow(t.Context(), sql).Scan(&answer))
	return answer
}

// rowsOf counts the rows of each table in the current schema, but for the queue's and the workers'.
func rowsOf(t *testing.T, url string) string {
	return ask(t, url, `
		SELECT string_agg(tablename || query_to_xml('SELECT count(*) FROM ' || tablename, false, true, ''), '' ORDER BY tablename)
		FROM pg_tables WHERE schemaname = current_schema() AND tablename !~ '^(river_|workers$)'`)
}

// solvedJob leaves a database with a running job that has solutions, and a name that a careless filter would change.
func solvedJob(t *testing.T, url string) (*witness, job.ID) {
	api, w := start(t, "serve", "--database-url", url, "--workers", "1"), newWitness(t, url)
	id := api.submit(endless(1), "name=public.jobs+search_path")
	w.awaitSolved(id)
	api.stop()
	w.check(id)
	return w, id
}

// goesOnAt sees that a job is whole in another database, and is worked on there.
func (w *witness) goesOnAt(t *testing.T, url string, id job.ID) {
	before, err := w.db.Job(t.Context(), id)
	require.NoError(t, err)
	worker, again := start(t, "worker", "--database-url", url, "--workers", "1"), newWitness(t, url)
	again.reported[id] = w.reported[id]
	again.check(id)
	again.awaitWork(id)
	after, err := again.db.Job(t.Context(), id)
	require.NoError(t, err)
	require.Equal(t, before.Options, after.Options)
	worker.stop()
}

func TestARestoreReplacesOnlyWhatIsWarpaths(t *testing.T) {
	parallel(t)
	source := pgtest.URL(t)
	w, id := solvedJob(t, source)
	rows := rowsOf(t, source)
	const mine = `CREATE TABLE mine AS SELECT 'kept' AS word`
	pgtest.Exec(t, source, mine)
	b := newBackup(t, source)
	b.take(t, source)

	t.Run("over Warpath's tables, beside a user's", func(t *testing.T) {
		url := pgtest.URL(t)
		db := storetest.Open(t, url)
		later := storetest.Submit(t, db, endless(2), job.Options{}).ID
		pgtest.Exec(t, url, mine)
		b.restore(t, url)
		require.Equal(t, "kept", ask(t, url, `SELECT word FROM mine`))
		require.Equal(t, "0", ask(t, url, `SELECT count(*)::text FROM jobs WHERE id = '`+later.String()+`'`))
		w.goesOnAt(t, url, id)
	})
	t.Run("not over a user's table of the same name", func(t *testing.T) {
		url := pgtest.URL(t)
		pgtest.Exec(t, url, strings.Replace(mine, "mine", "workers", 1))
		said, err := b.recipe(t, "pg_restore", url).CombinedOutput()
		require.Error(t, err)
		require.Contains(t, string(said), `"workers" already exists`)
		require.Equal(t, "kept false", ask(t, url, `SELECT word || ' ' || (to_regclass('jobs') IS NOT NULL) FROM workers`))
	})
	t.Run("into another schema, and out of it", func(t *testing.T) {
		url := pgtest.URL(t)
		pgtest.Exec(t, url, `CREATE SCHEMA cards; CREATE TABLE jobs AS SELECT 'kept' AS word`)
		inSchema, back := url+"&options=-csearch_path%3Dcards", pgtest.URL(t)
		b.restore(t, inSchema)
		require.Equal(t, rows, rowsOf(t, inSchema), "every table is in the backup")
		w.goesOnAt(t, inSchema, id)

		again := newBackup(t, url)
		again.take(t, inSchema)
		again.restore(t, inSchema)
		again.restore(t, back)
		w.goesOnAt(t, back, id)
		require.Equal(t, "kept", ask(t, url, `SELECT word FROM jobs`))
	})
}

func TestAWholeDumpOfAReleaseIsRestoredOverALaterSchema(t *testing.T) {
	parallel(t)
	for _, file := range []string{"testdata/schema1.sql", "testdata/schema2.sql"} {
		dump, err := os.ReadFile(file)
		require.NoError(t, err)
		old, url := pgtest.URL(t), pgtest.URL(t)
		pgtest.Exec(t, old, string(dump))
		b := newBackup(t, old)
		output(t, exec.Command(filepath.Join(b.tools, "pg_dump"), "--format=custom", "--file", filepath.Join(b.dir, "warpath.dump"), old))

		storetest.Open(t, url).Close()
		b.restore(t, url)
		require.Equal(t, rowsOf(t, old), rowsOf(t, url))
		storetest.Open(t, url)
	}
}

func TestADataFolderIsMoved(t *testing.T) {
	parallel(t)
	serve := func(t *testing.T, dir string) (*process, string) {
		return start(t, "serve", "--data-dir", dir, "--workers", "0"), output(t, command(t, "db-url", "--data-dir", dir))
	}
	dir, copied := pgtest.Dir(t), pgtest.Dir(t)
	old, source := serve(t, dir)
	w, id := solvedJob(t, source)
	b := newBackup(t, source)
	b.take(t, source)

	t.Log("by a restore")
	_, url := serve(t, pgtest.Dir(t))
	b.restore(t, url)
	w.goesOnAt(t, url, id)

	t.Log("by copying")
	old.stop()
	output(t, exec.Command("cp", "-a", dir+"/.", copied))
	serve(t, dir)
	w.check(id)
	_, url = serve(t, copied)
	w.goesOnAt(t, url, id)
}
