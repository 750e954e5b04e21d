package store_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	"golang.org/x/sync/errgroup"

	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/postgres"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/schedule"
	"warpath/internal/store"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
	"warpath/migrations"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m, pgtest.IgnoreServer...) }

func newStore(t *testing.T) *store.Store {
	t.Helper()
	t.Parallel()
	return storetest.Open(t, pgtest.URL(t))
}

// three is a test set whose random games vary a lot in length, and are far from optimal.
var three = war.Recipe{Cases: 3, Cards: 40, Seed: 1}

func requireCode(t *testing.T, err error, code job.Code, text string) {
	t.Helper()
	require.ErrorContains(t, err, text)
	require.Equal(t, code, job.CodeOf(err), "%v", err)
}

func TestManyOpenAnEmptyDatabaseAtOnce(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	var group errgroup.Group
	for range 4 {
		group.Go(func() error {
			db, err := schedule.Open(t.Context(), postgres.Config{URL: url})
			if err == nil {
				db.Close()
			}
			return err
		})
	}
	require.NoError(t, group.Wait())
}

func TestEveryMethodKnowsAMissingJob(t *testing.T) {
	db := newStore(t)
	ctx, id := t.Context(), storetest.Submit(t, db, three, job.Options{}).ID
	work := storetest.Begin(t, schedule.NewShift(db, 1), id)
	storetest.Import(t, db, id, storetest.SolveAll(three)...)
	require.NoError(t, db.Delete(ctx, id))

	var left int
	require.NoError(t, db.Pool().QueryRow(ctx,
		`SELECT (SELECT count(*) FROM cases) + (SELECT count(*) FROM deals) + (SELECT count(*) FROM history)`).Scan(&left))
	require.Zero(t, left)

	_, _, errCases := db.Cases(ctx, id, store.CaseQuery{})
	for _, err := range []error{
		db.Delete(ctx, id), errCases, errOf(db.Job(ctx, id)), errOf(db.Stop(ctx, id)), errOf(db.Resume(ctx, id, job.Options{})),
		errOf(db.Case(ctx, id, 1)), errOf(db.History(ctx, id)), errOf(db.Snapshot(ctx, id)), errOf(db.Import(ctx, id, job.Import{}, storetest.Each())),
	} {
		requireCode(t, err, job.NotFound, "there is no job "+id.String())
	}
	require.True(t, storetest.Record(t, work, optimize.Outcome{Number: 1, Attempts: 1}))
	work, err := schedule.NewShift(db, 1).Begin(ctx, schedule.Choice{Job: id})
	require.NoError(t, err)
	require.Nil(t, work)
}

func TestNoJobIsChangedOnceALaterSchemaIsThere(t *testing.T) {
	db := newStore(t)
	before := storetest.Submit(t, db, three, job.Options{})
	work := storetest.Begin(t, schedule.NewShift(db, 1), before.ID)
	exec(t, db, fmt.Sprintf(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (%d, true)`, migrations.Version+1))
	_, _, errSubmit := db.Submit(t.Context(), job.Submission{Deals: storetest.Deals(three)})
	for _, err := range []error{
		errSubmit, errOf(db.Stop(t.Context(), before.ID)), errOf(work.Record(t.Context(), []optimize.Outcome{{Number: 1, Attempts: 1}})),
		errOf(db.Import(t.Context(), before.ID, job.Import{}, storetest.Each(storetest.SolveAll(three)...))),
	} {
		requireCode(t, err, job.Unavailable, "a newer warpath has upgraded the database")
	}
	require.Equal(t, before, storetest.Get(t, db, before.ID))
}

func errOf[T any](_ T, err error) error { return err }

func exec(t *testing.T, db *store.Store, sql string) {
	t.Helper()
	require.NoError(t, errOf(db.Pool().Exec(t.Context(), sql)))
}
