package embedded_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/postgres/embedded"
	"warpath/internal/postgres/pgtest"
)

func TestADiskTooSmallForANewDatabaseIsNamed(t *testing.T) {
	t.Parallel()
	_, err := embedded.Start(t.Context(), embedded.Config{Dir: pgtest.SmallDisk(t, 30)})
	require.ErrorContains(t, err, "needs 64 MB")
	require.ErrorContains(t, err, "30 MB free")
}

func TestAFullDiskLeavesReadingAndDeleting(t *testing.T) {
	t.Parallel()
	dir := pgtest.SmallDisk(t, 120)
	db, err := embedded.Start(t.Context(), embedded.Config{Dir: dir})
	require.NoError(t, err)
	defer func() { require.NoError(t, db.Stop()) }()
	url := db.URL()
	const readOnly, count = `SHOW transaction_read_only`, `SELECT count(*)::text FROM kept`
	pgtest.Exec(t, url, `CREATE TABLE kept AS SELECT repeat('x', 1000) AS word FROM generate_series(1, 10000)`)
	pgtest.Exec(t, url, `CHECKPOINT`) // or the next one could make room by itself, by removing WAL
	needed, free := db.Space(1 << 20)
	require.Less(t, needed, free)

	makeRoom := pgtest.FillDisk(t, dir, 0)
	needed, free = db.Space(100 << 20)
	require.Greater(t, needed, free)
	ask(t, url, `CHECKPOINT`) // which panics, unless the full disk was noticed first
	awaitAnswer(t, url, readOnly, "on")
	require.Contains(t, db.Trouble(), "its disk is full")
	require.Equal(t, "10000", ask(t, url, count))
	pgtest.Exec(t, url, `BEGIN READ WRITE; DELETE FROM kept WHERE ctid < '(1000,0)'; COMMIT`)
	left := ask(t, url, count)
	require.NotEqual(t, "10000", left)

	makeRoom()
	awaitAnswer(t, url, readOnly, "off")
	require.Equal(t, left, ask(t, url, count))
	require.NotContains(t, db.Trouble(), "its disk is full")
}
