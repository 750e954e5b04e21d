package job_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/internal/job"
	"warpath/internal/war"
)

func TestDue(t *testing.T) {
	limited := func(objective job.Objective, target int) job.Options {
		return job.Options{Objective: objective, Limits: job.Limits{TimeLimit: time.Minute, StallLimit: time.Second, Target: target}}
	}
	score := job.Score{Cases: 3, Solved: 3, Optimal: 2, Worst: 51, TotalRounds: 120}
	ago := func(began, improved time.Duration) job.Timer {
		return job.Timer{Started: true, Began: time.Hour - began, Improved: time.Hour - improved}
	}
	late, early := ago(time.Minute, time.Second), ago(time.Minute-1, time.Second-1)
	for _, c := range []struct {
		options job.Options
		score   job.Score
		timer   job.Timer
		want    job.Reason
	}{
		{limited(job.Worst, 50), job.Score{Cases: 2, Solved: 1}, late, ""},
		{job.Options{}, score, late, ""},
		{job.Options{Objective: job.Proofs}, score, late, ""},
		{limited(job.Worst, 50), score, early, ""},
		{limited(job.Worst, 50), score, ago(time.Second, time.Second), job.ReasonStallLimit},
		{limited(job.Worst, 50), score, job.Timer{}, ""},
		{limited(job.Worst, 50), score, late, job.ReasonTimeLimit},
		{limited(job.Worst, 51), score, late, job.ReasonTarget},
		{limited(job.Total, 119), score, early, ""},
		{limited(job.Total, 120), score, early, job.ReasonTarget},
		{limited(job.Proofs, 3), score, early, ""},
		{limited(job.Proofs, 2), score, early, job.ReasonTarget},
		{limited(job.Worst, 50), job.Score{Cases: 2, Solved: 2, Optimal: 2, Worst: 50}, late, job.ReasonOptimal},
	} {
		require.Equal(t, c.want, c.options.Due(c.score, c.timer, time.Hour), "%+v", c)
	}
}

func TestEachObjectiveHasItsOwnProgress(t *testing.T) {
	was := job.Score{Cases: 2, Solved: 2, Worst: 50, TotalRounds: 90}
	improved := func(was, is job.Score, raised bool) (objectives []job.Objective) {
		return slices.DeleteFunc(job.Objectives(), func(o job.Objective) bool { return !o.Improved(was, is, raised) })
	}
	require.Empty(t, improved(was, was, false))
	require.Empty(t, improved(job.Score{Cases: 2}, job.Score{Cases: 2, Solved: 1, Optimal: 1, TotalRounds: 9}, true))
	require.Equal(t, job.Objectives(), improved(job.Score{Cases: 2}, was, false))
	require.Equal(t, []job.Objective{job.Proofs}, improved(was, was, true))
	require.Equal(t, []job.Objective{job.Total}, improved(was, job.Score{Cases: 2, Solved: 2, Worst: 50, TotalRounds: 88}, false))
	require.Equal(t, job.Objectives(), improved(was, job.Score{Cases: 2, Solved: 2, Optimal: 1, Worst: 48, TotalRounds: 88}, false))
}

func TestTheWorstIsTheFirstLongestOnceAllAreSolved(t *testing.T) {
	cases := []job.Standing{{Length: 4, LowerBound: 2}, {Length: 8, LowerBound: 6}, {Length: 8, LowerBound: 8}}
	require.Equal(t, job.Score{Cases: 3, Solved: 3, Optimal: 1, Worst: 8, WorstCase: 2, TotalRounds: 20, LowerBound: 8}, job.ScoreOf(slices.Values(cases)))
	partial := job.ScoreOf(slices.Values(append(cases, job.Standing{})))
	require.Equal(t, job.Score{Cases: 4, Solved: 3, Optimal: 1, TotalRounds: 20, LowerBound: 8}, partial)
	require.Zero(t, partial.Total())
}

func TestCodeOf(t *testing.T) {
	require.Equal(t, job.Internal, job.CodeOf(errors.New("plain")))
	require.Equal(t, job.NotFound, job.CodeOf(fmt.Errorf("wrapped: %w", job.Errorf(job.NotFound, "gone"))))
	require.Equal(t, job.TooLarge, job.CodeOf(job.Errorf(job.Invalid, "case 1: %w", war.ErrTooLarge)))
}
