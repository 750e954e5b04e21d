package store_test

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"pgregory.net/rapid"

	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/schedule"
	"warpath/internal/search/bound"
	"warpath/internal/store"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

func TestSubmitStoresTheJobItsCasesAndOneSlice(t *testing.T) {
	db := newStore(t)
	recipe := war.Recipe{Cases: 70, Cards: 2000, Seed: 1} // more than one chunk
	limits := job.Limits{TimeLimit: time.Minute, StallLimit: time.Second, Target: 7}
	j := storetest.Submit(t, db, recipe, job.Options{Name: "finals", Limits: limits})

	highest := 0
	for deal := range recipe.Deals() {
		highest = max(highest, bound.Of(deal))
	}
	require.Equal(t, job.Job{
		ID: j.ID, State: job.Running, Layout: "lines", Version: 1, CreatedAt: j.CreatedAt, StartedAt: j.CreatedAt, Reuse: true,
		Options: job.Options{Name: "finals", Strategy: "auto", Objective: job.Worst, Priority: 10, Limits: limits},
		Score:   job.Score{Cases: 70, LowerBound: highest},
	}, j)
	require.Equal(t, j, storetest.Get(t, db, j.ID))
	require.Equal(t, 1, storetest.Waiting(t, db))
	storetest.Audit(t, db, j.ID)

	last := storetest.Deals(recipe)[69].Deal
	c, err := db.Case(t.Context(), j.ID, 70)
	require.NoError(t, err)
	require.Equal(t, job.Case{CaseSummary: job.CaseSummary{Number: 70, Cards: 2000, Digest: c.Digest, Winner: last.Winner(), Standing: job.Standing{LowerBound: bound.Of(last)}}, Deal: last}, c)
	for _, number := range []int{0, 71, 1 << 40} {
		requireCode(t, errOf(db.Case(t.Context(), j.ID, number)), job.NotFound, "cases are 1 to 70")
	}
}

func TestAnyDealComesBackAsItWent(t *testing.T) {
	db := newStore(t)
	wartest.Check(t, func(r *rapid.T) {
		deals := []job.NamedDeal{{Name: "é \"x\"\n", File: "a/é.txt", Deal: war.Deal{A: []war.Card{0}, B: []war.Card{war.MaxCard}}}}
		for _, deal := range rapid.SliceOfN(wartest.Deals(2, 300), 1, 3).Draw(r, "deals") {
			deals = append(deals, job.NamedDeal{Deal: deal})
		}
		j, _, err := db.Submit(t.Context(), job.Submission{Deals: deals})
		require.NoError(r, err)
		snap, err := db.Snapshot(t.Context(), j.ID)
		require.NoError(r, err)
		defer snap.Close()
		var got []job.NamedDeal
		for d, err := range snap.Deals(t.Context()) {
			require.NoError(r, err)
			got = append(got, d)
		}
		require.Equal(r, deals, got)
	})
}

func TestARefusedSubmissionStoresNothing(t *testing.T) {
	db := newStore(t)
	good := storetest.Deals(three)
	largest := job.NamedDeal{Deal: wartest.Deal(war.MaxCards, 1)}
	for _, c := range []struct {
		sub  job.Submission
		code job.Code
		text string
	}{
		{job.Submission{}, job.Invalid, "no cases"},
		{job.Submission{Deals: append(good, job.NamedDeal{Deal: war.Deal{A: []war.Card{4}, B: []war.Card{4}}})}, job.Invalid, "case 4: card 4 appears twice"},
		{job.Submission{Deals: []job.NamedDeal{{Name: "\xff", Deal: good[0].Deal}}}, job.Invalid, "case 1: name must be valid UTF-8"},
		{job.Submission{Deals: []job.NamedDeal{{Deal: wartest.Deal(war.MaxCards+1, 1)}}}, job.TooLarge, "case 1"},
		{job.Submission{Deals: slices.Repeat(good[:1], war.MaxCases+1)}, job.TooLarge, "100001 cases"},
		{job.Submission{Deals: slices.Repeat([]job.NamedDeal{largest}, 626)}, job.TooLarge, "20032000 cards"},
		{job.Submission{Deals: good, Options: job.Options{Name: "a\x00"}}, job.Invalid, "NUL"},
		{job.Submission{Deals: good, Options: job.Options{Name: strings.Repeat("é", 201)}}, job.Invalid, "201 characters"},
		{job.Submission{Deals: good, Options: job.Options{Strategy: "luck"}}, job.Invalid, `strategy is "luck"`},
		{job.Submission{Deals: good, Options: job.Options{Limits: job.Limits{TimeLimit: -time.Second}}}, job.Invalid, "time_limit"},
		{job.Submission{Deals: good, Options: job.Options{Limits: job.Limits{StallLimit: -time.Second}}}, job.Invalid, "stall_limit"},
		{job.Submission{Deals: good, Options: job.Options{Limits: job.Limits{Target: -2}}}, job.Invalid, "target"},
		{job.Submission{Deals: good, Options: job.Options{Objective: job.Proofs, Limits: job.Limits{Target: 4}}}, job.Invalid, "target is 4 proofs"},
		{job.Submission{Deals: good, Key: strings.Repeat("k", 256)}, job.Malformed, "idempotency key"},
	} {
		_, _, err := db.Submit(t.Context(), c.sub)
		requireCode(t, err, c.code, c.text)
	}
	jobs, _, err := db.Jobs(t.Context(), store.JobQuery{})
	require.NoError(t, err)
	require.Empty(t, jobs)
}

func TestAKeyMakesOneJob(t *testing.T) {
	db := newStore(t)
	sub := job.Submission{Deals: storetest.Deals(three), Key: "k"}
	var group errgroup.Group
	var made atomic.Int32
	ids := make([]job.ID, 6)
	for i := range ids {
		group.Go(func() error {
			j, created, err := db.Submit(t.Context(), sub)
			if ids[i] = j.ID; created {
				made.Add(1)
			}
			return err
		})
	}
	require.NoError(t, group.Wait())
	require.EqualValues(t, 1, made.Load())
	require.Len(t, slices.Compact(ids), 1)

	otherDeals, otherOptions := sub, sub
	otherDeals.Deals, otherOptions.Target = sub.Deals[:2], 5
	for _, other := range []job.Submission{otherDeals, otherOptions} {
		_, _, err := db.Submit(t.Context(), other)
		requireCode(t, err, job.Conflict, ids[0].String())
	}
	require.NoError(t, db.Delete(t.Context(), ids[0]))
	_, created, err := db.Submit(t.Context(), otherDeals)
	require.NoError(t, err)
	require.True(t, created)
}

func TestAKeyStandsForTheRequestAndNotForTheServersLimits(t *testing.T) {
	db := newStore(t)
	sub := job.Submission{Deals: storetest.Deals(three), Key: "k"}
	db.TimeLimits.Default = time.Minute
	first, _, err := db.Submit(t.Context(), sub)
	require.NoError(t, err)
	require.Equal(t, time.Minute, first.TimeLimit)
	for _, db.TimeLimits = range []job.TimeLimits{{}, {Default: time.Hour}, {Max: time.Second}} {
		again, _, err := db.Submit(t.Context(), sub)
		require.NoError(t, err)
		require.Equal(t, first, again)
	}
	db.TimeLimits = job.TimeLimits{}
	for _, sub.Options = range []job.Options{{Limits: job.Limits{TimeLimit: job.NoLimit}}, {Paused: new(true)}} {
		_, _, err := db.Submit(t.Context(), sub)
		requireCode(t, err, job.Conflict, first.ID.String())
	}
}

func TestAPausedJobWaitsToBeResumed(t *testing.T) {
	db := newStore(t)
	j := storetest.Submit(t, db, three, job.Options{Paused: new(true)})
	require.Equal(t, job.Stopped, j.State)
	require.Equal(t, j.CreatedAt, j.EndedAt)
	require.Zero(t, storetest.Waiting(t, db))
	j, err := db.Resume(t.Context(), j.ID, job.Options{})
	require.NoError(t, err)
	require.Equal(t, job.Running, j.State)
	require.Equal(t, 1, storetest.Waiting(t, db))
}

func TestReuseStartsFromTheBestOfAnyJob(t *testing.T) {
	db := newStore(t)
	steps := storetest.Ladder(three, 1, 3)
	for _, moves := range []war.Moves{steps[1], steps[2], steps[0]} {
		storetest.Import(t, db, storetest.Submit(t, db, three, job.Options{Reuse: new(false)}).ID, job.Solution{Number: 1, Moves: moves})
	}
	deals := storetest.Deals(three)
	swapped := job.NamedDeal{Deal: war.Deal{A: deals[0].Deal.B, B: deals[0].Deal.A}}
	best := steps[2].Len()

	for _, c := range []struct {
		options job.Options
		want    []int
	}{
		{job.Options{}, []int{0, best, best}},
		{job.Options{Reuse: new(false)}, []int{0, 0, 0}},
		{job.Options{Strategy: "sweep"}, []int{0, 0, 0}},
		{job.Options{Strategy: "sweep", Reuse: new(true)}, []int{0, best, best}},
	} {
		j, _, err := db.Submit(t.Context(), job.Submission{Options: c.options, Deals: []job.NamedDeal{deals[1], swapped, deals[0]}})
		require.NoError(t, err)
		require.Equal(t, c.want, storetest.Audit(t, db, j.ID))
	}
}

func TestReuseOfAProofFinishesAtOnce(t *testing.T) {
	db := newStore(t)
	one := war.Recipe{Cases: 1, Cards: 40, Seed: 1}
	moves := storetest.Ladder(one, 1, 1)[0]
	first := storetest.Submit(t, db, one, job.Options{})
	require.True(t, storetest.Record(t, storetest.Begin(t, schedule.NewShift(db, 1), first.ID), optimize.Outcome{Number: 1, Moves: moves, Bound: moves.Len()}))

	second := storetest.Submit(t, db, one, job.Options{})
	require.Equal(t, job.ReasonOptimal, second.Reason)
	storetest.Audit(t, db, second.ID)
	c, err := db.Case(t.Context(), second.ID, 1)
	require.NoError(t, err)
	require.Equal(t, job.FromReuse, c.Strategy)
}

// The fingerprints are those that the release of schema 2 stored for these deals.
func TestAKeyOfSchema2StillGivesItsJob(t *testing.T) {
	db := newStore(t)
	deals := []job.NamedDeal{{Deal: war.Deal{A: []war.Card{6, 5, 4}, B: []war.Card{1, 2, 3}}}}
	hour := job.Options{Limits: job.Limits{TimeLimit: time.Hour}}
	const (
		endless  = "a51fcdbaf94f065c3148426abc0dd53c9f0cd19ec83eeb2ae593248a965f3c72"
		ofAnHour = "fd0eb7469485f345c0cdcf4d18c990f3301eff1e520e7a20a6243559e2e65a1d"
	)
	for name, c := range map[string]struct {
		fingerprint string
		has, asks   job.Options
		usual       time.Duration
		conflict    bool
	}{
		"the same request":              {ofAnHour, hour, hour, 0, false},
		"the default time limit":        {ofAnHour, job.Options{}, job.Options{}, time.Hour, false},
		"a default that has changed":    {ofAnHour, hour, job.Options{}, time.Minute, false},
		"the demo, which was resumed":   {endless, hour, job.Options{}, time.Hour, false},
		"a name from the files' folder": {endless, job.Options{}, job.Options{Name: "set"}, 0, false},
		"another time limit":            {endless, hour, hour, 0, true},
		"another target":                {ofAnHour, hour, hour.Or(job.Options{Limits: job.Limits{Target: 5}}), 0, true},
	} {
		id := submitAs(t, db, "", c.has, deals)
		require.NoError(t, errOf(db.Pool().Exec(t.Context(),
			`UPDATE jobs SET idempotency_key = $2, fingerprint = decode($3, 'hex') WHERE id = $1`, id, name, c.fingerprint)))
		db.TimeLimits.Default = c.usual
		again, _, err := db.Submit(t.Context(), job.Submission{Key: name, Options: c.asks, Deals: deals})
		db.TimeLimits.Default = 0
		if c.conflict {
			requireCode(t, err, job.Conflict, id.String())
		} else {
			require.NoError(t, err, name)
			require.Equal(t, id, again.ID, name)
		}
	}
}
