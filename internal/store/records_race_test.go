package store_test

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/store"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
)

func TestDeletingRecordsWaitsForASubmissionOfTheirDeals(t *testing.T) {
	t.Run("that takes them", func(t *testing.T) { deleteRecordsDuringASubmission(t, job.Options{}) })
	t.Run("that does not", func(t *testing.T) { deleteRecordsDuringASubmission(t, apart) })
}

func deleteRecordsDuringASubmission(t *testing.T, options job.Options) {
	db := newStore(t)
	id := storetest.Submit(t, db, three, apart).ID
	storetest.Import(t, db, id, storetest.SolveAll(three)...)
	require.NoError(t, db.Delete(t.Context(), id))

	gate, err := db.Pool().Begin(t.Context())
	require.NoError(t, err)
	defer gate.Rollback(t.Context())                                                 //nolint:errcheck // it has been rolled back, unless the test failed
	require.NoError(t, errOf(gate.Exec(t.Context(), `LOCK TABLE goose_db_version`))) // the last table that every submission reads
	var both errgroup.Group
	waits := func(sessions int, do func() error) {
		both.Go(do)
		require.Eventually(t, func() (yes bool) {
			const waiting = `SELECT count(*) = $1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`
			return db.Pool().QueryRow(t.Context(), waiting, sessions).Scan(&yes) == nil && yes
		}, 10*time.Second, 10*time.Millisecond)
	}
	waits(1, func() error {
		j, _, err := db.Submit(t.Context(), job.Submission{Options: options, Deals: storetest.Deals(three)})
		id = j.ID
		return err
	})
	waits(2, func() error { return errOf(db.DeleteRecords(t.Context(), time.Now().Add(time.Hour), false)) })
	require.NoError(t, gate.Rollback(t.Context()))
	require.NoError(t, both.Wait())
	require.Equal(t, 3, summary(t, db, id).Known)
}

// Every user has jobs of the same deals in an order of their own, and in every round all of them improve every record.
func TestUsersWithTheSameDealsInOtherOrdersRace(t *testing.T) {
	db := newStore(t)
	const users, rounds = 4, 6
	recipe := war.Recipe{Cases: 60, Cards: 40, Seed: 1}
	deals, ladders := storetest.Deals(recipe), make([][]war.Moves, recipe.Cases)
	for i := range ladders {
		ladders[i] = storetest.Ladder(recipe, i+1, users*rounds)
	}
	watcher := storetest.Submit(t, db, recipe, job.Options{}).ID
	// Slow writes make the users' transactions overlap.
	exec(t, db, `CREATE FUNCTION linger() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.001); RETURN NEW; END';
		CREATE TRIGGER linger BEFORE INSERT ON records FOR EACH ROW EXECUTE FUNCTION linger()`)

	var last []job.CaseSummary
	check := func() {
		cases, _, err := db.Cases(t.Context(), watcher, store.CaseQuery{})
		require.NoError(t, err)
		for i, was := range last {
			require.LessOrEqual(t, cases[i].Record.Badness(), was.Record.Badness())
			require.GreaterOrEqual(t, cases[i].Record.LowerBound, was.Record.LowerBound)
		}
		last = cases
	}
	for round := range rounds {
		var group errgroup.Group
		for user := range users {
			order := rand.New(rand.NewPCG(uint64(round), uint64(user/2))).Perm(recipe.Cases)
			if user%2 == 1 {
				slices.Reverse(order)
			}
			var sub job.Submission
			var outcomes []optimize.Outcome
			for at, i := range order {
				sub.Deals = append(sub.Deals, deals[i])
				outcomes = append(outcomes, optimize.Outcome{Number: at + 1, Moves: ladders[i][round*users+(user+i)%users]})
			}
			group.Go(func() error { return bringIn(t.Context(), db, sub, outcomes, (round+user)%3) })
		}
		group.Go(func() error {
			return cmp.Or(db.ReuseRecords(t.Context()), errOf(db.DeleteRecords(t.Context(), time.Now().Add(time.Hour), false)))
		})
		ended := make(chan error, 1)
		go func() { ended <- group.Wait() }()
		for ; len(ended) == 0; time.Sleep(10 * time.Millisecond) {
			check()
		}
		require.NoError(t, <-ended)
	}
	require.NoError(t, db.ReuseRecords(t.Context()))
	for i, length := range storetest.Audit(t, db, watcher) {
		require.Equal(t, ladders[i][users*rounds-1].Len(), length)
	}
}

// bringIn submits a job, gives it games in one of the three ways that reach the records, and deletes it.
func bringIn(ctx context.Context, db *store.Store, sub job.Submission, outcomes []optimize.Outcome, way int) error {
	j, _, err := db.Submit(ctx, sub)
	if err != nil {
		return err
	}
	var solutions []job.Solution
	var finds []store.Find
	for i, o := range outcomes {
		solutions, finds = append(solutions, job.Solution{Number: o.Number, Moves: o.Moves}), append(finds, store.Find{Deal: sub.Deals[i].Deal, Moves: o.Moves})
	}
	switch way {
	case 0:
		_, err = db.Import(ctx, j.ID, job.Import{}, storetest.Each(solutions...))
	case 1:
		_, err = db.Change(ctx, j.ID, 0, func(ctx context.Context, l *store.Ledger) error { return l.Record(ctx, outcomes) })
	default:
		err = db.Offer(ctx, "", 0, finds)
	}
	return cmp.Or(err, db.Delete(ctx, j.ID))
}
