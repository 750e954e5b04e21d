package migrations_test

import (
	"database/sql"
	"testing"
	"time"

	"github.com/google/uuid"
	_ "github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/stretchr/testify/require"

	"warpath/internal/job"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/store"
	"warpath/internal/store/storetest"
	"warpath/migrations"
)

// schema2 returns the URL of a database of schema 2, in which the statements have run.
func schema2(t testing.TB, statements string) string {
	url := pgtest.URL(t)
	db, err := sql.Open("pgx", url)
	require.NoError(t, err)
	defer db.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, db, migrations.Files, migrations.Options()...)
	require.NoError(t, err)
	_, err = provider.UpTo(t.Context(), 2)
	require.NoError(t, err)
	pgtest.Exec(t, url, statements)
	return url
}

// stored has four jobs, whose ids end in their numbers. Deals are named by a letter, and have four cards.
const stored = `
	INSERT INTO jobs (id, name, state, reason, created_at, finished_at, cases, layout, strategy, owner, time_limit_ns, stall_limit_ns, target)
	SELECT lpad(n::text, 32, '0')::uuid, name, state, reason, '2026-01-01Z', finished::timestamptz, cases, 'lines', 'auto', 'ann', 0, 0, 0 FROM (VALUES
		(1, 'Größe', 'finished', 'target', '2026-01-05Z', 4), (2, '', 'stopped', '', NULL, 2), (3, '', 'running', '', NULL, 2), (4, '', 'stopped', '', NULL, 2)
	) v (n, name, state, reason, finished, cases);
	INSERT INTO cases (job_id, number, name, digest, length, lower_bound, strategy, found_by, attempts, tried_at, moves, winner)
	SELECT lpad(n::text, 32, '0')::uuid, number, name, deal::bytea, length, bound, strategy, found_by, attempts, tried::timestamptz,
		substr('\x00'::bytea, 1, (length + 7) / 8), 'a' FROM (VALUES
		(1, 1, 'Ä.txt#1', 'a', 8, 4, 'sweep', '', 1, '2026-01-02Z'),
		(1, 2, 'Ä.txt#2', 'b', 6, 2, 'import', '', 0, '-infinity'),
		(1, 3, 'g#1', 'c', 0, 5, '', '', 1, '2026-01-02Z'),
		(1, 4, 'h', 'd', 0, 3, '', '', 0, '-infinity'),
		(2, 1, 'x', 'a', 6, 2, 'import', 'laptop', 0, '-infinity'),
		(2, 2, '', 'b', 6, 2, 'exact', '', 1, '2026-01-09Z'),
		(3, 1, 'x', 'a', 6, 2, 'reuse', '', 0, '-infinity'),
		(3, 2, 'x', 'b', 8, 8, 'exact', '', 1, '2026-01-02Z'),
		(4, 1, '', 'd', 0, 3, '', '', 0, '-infinity'),
		(4, 2, '', 'd', 0, 3, '', '', 0, '-infinity')
	) v (n, number, name, deal, length, bound, strategy, found_by, attempts, tried);
	INSERT INTO deals SELECT job_id, number, '\x0201ff010304' FROM cases`

func TestSchema3MakesRecordsAndMakesNothingUp(t *testing.T) {
	db := storetest.Open(t, schema2(t, stored))
	casesOf := func(n byte, search string) (records []job.Record, files []string) {
		cases, _, err := db.Cases(t.Context(), uuid.UUID{15: n}, store.CaseQuery{Search: search})
		require.NoError(t, err)
		for _, c := range cases {
			require.Equal(t, 4, c.Cards)
			require.Equal(t, c.Length > 0, c.FoundBy != "")
			records, files = append(records, c.Record), append(files, c.File)
		}
		return records, files
	}
	records, files := casesOf(1, "")
	require.Equal(t, []job.Record{
		{Standing: job.Standing{Length: 6, LowerBound: 4}, FoundBy: "laptop"}, // the game of one job and the bound of another
		{Standing: job.Standing{Length: 6, LowerBound: 2}, FoundBy: "exact"},  // and not the bound that the game refutes
		{Standing: job.Standing{LowerBound: 5}},
		{},
	}, records)
	require.Equal(t, []string{"Ä.txt", "Ä.txt", "g#1", "h"}, files)
	for _, n := range []byte{2, 3} {
		_, files := casesOf(n, "")
		require.Equal(t, []string{"", ""}, files, "one has no name, or two have the same")
	}
	_, files = casesOf(1, "ä.TXT")
	require.Len(t, files, 2)
	jobs, _, err := db.Jobs(t.Context(), store.JobQuery{Search: "GRÖSS"})
	require.NoError(t, err)
	require.Len(t, jobs, 1)

	day := func(n int) time.Time { return time.Date(2026, 1, n, 0, 0, 0, 0, time.UTC) }
	for n, ended := range map[byte]time.Time{1: day(5), 2: day(9), 3: {}, 4: day(1)} {
		j := storetest.Get(t, db, uuid.UUID{15: n})
		require.Equal(t, []any{day(1), ended, n == 3}, []any{j.StartedAt, j.EndedAt, j.Reuse}, "job %d", n)
	}

	for n := range byte(4) {
		require.NoError(t, db.Delete(t.Context(), uuid.UUID{15: n + 1}))
	}
	for before, want := range map[time.Duration]int64{-time.Hour: 0, time.Hour: 3} { // they count as set by the migration
		count, err := db.DeleteRecords(t.Context(), time.Now().Add(before), true)
		require.NoError(t, err)
		require.Equal(t, want, count)
	}
}

// Package systemtest tries the same with the release itself, but only in its long tests.
func TestSchema3TellsAProcessOfSchema2ToStop(t *testing.T) {
	db := storetest.Open(t, schema2(t, stored))
	for _, statement := range []string{
		`SELECT elapsed_ns, set_at FROM work_clock`,
		`INSERT INTO workers (id, host, version, kernel, slots, started_at) VALUES (gen_random_uuid(), '', '', '', 1, now())`,
	} {
		_, err := db.Pool().Exec(t.Context(), statement)
		require.ErrorContains(t, err, "a newer warpath has upgraded this database")
	}
}

// BenchmarkSchema3 migrates 100 jobs of 1,000 solved cases, each as large as those of the standard set.
func BenchmarkSchema3(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		url := schema2(b, `
			INSERT INTO jobs (id, name, state, cases, layout, strategy, time_limit_ns, stall_limit_ns, target)
			SELECT md5(n::text)::uuid, 'job ' || n, 'stopped', 1000, 'lines', 'auto', 0, 0, 0 FROM generate_series(1, 100) n;
			INSERT INTO cases (job_id, number, name, winner, digest, length, moves, strategy, lower_bound)
			SELECT id, n, 'deals.txt#' || n, 'a', uuid_send(md5(name || ' ' || n)::uuid), 2800, decode(repeat('a5', 350), 'hex'), 'sweep', 1500
			FROM jobs, generate_series(1, 1000) n;
			INSERT INTO deals SELECT job_id, number, decode(repeat('8101', 940), 'hex') FROM cases;
			ANALYZE`)
		b.StartTimer()
		storetest.Open(b, url)
	}
}
