package store_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/job"
	"warpath/internal/postgres"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/schedule"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
)

func TestAJobNeedsRoomOnTheDiskOrInTheTables(t *testing.T) {
	t.Parallel()
	free := int64(1 << 30)
	db, err := schedule.Open(t.Context(), postgres.Config{URL: pgtest.URL(t), Space: func(rows int64) (int64, int64) { return rows, free }})
	require.NoError(t, err)
	defer db.Close()
	large, small := war.Recipe{Cases: 1000, Cards: 500, Seed: 1}, war.Recipe{Cases: 300, Cards: 500, Seed: 2}
	first := storetest.Submit(t, db, large, job.Options{}).ID
	keyed := job.Submission{Deals: storetest.Deals(small), Key: "second"}
	_, _, err = db.Submit(t.Context(), keyed) // it lies behind the first, so the files cannot shrink
	require.NoError(t, err)

	free = 0
	_, _, err = db.Submit(t.Context(), keyed)
	require.NoError(t, err, "a repeat takes no room")
	_, _, err = db.Submit(t.Context(), job.Submission{Deals: storetest.Deals(small)})
	require.Equal(t, job.Unavailable, job.CodeOf(err))
	require.Contains(t, db.Explain(err), "it needs 1 MB on the database's disk, which has 0 MB free")

	require.NoError(t, db.Delete(t.Context(), first))
	storetest.Submit(t, db, small, job.Options{})
}

func TestAReadOnlyDatabaseOpensAndDeletes(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	id := storetest.Submit(t, storetest.Open(t, url), three, job.Options{}).ID
	db := storetest.Open(t, url+"&default_transaction_read_only=on")
	_, err := db.Stop(t.Context(), id)
	requireCode(t, err, job.Unavailable, "read-only")
	require.NoError(t, db.Delete(t.Context(), id))
}
