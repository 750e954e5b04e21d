// Package casestest checks that a storage keeps the contract of optimize.Cases, so
// that the solve command and the service pick, merge and finish alike.
package casestest

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/war"
)

// Job is a new job in the storage under test, on which work has just begun.
type Job struct {
	Cases func() optimize.Cases // for one more loop
	Score func() job.Score
	Case  func(number int) job.Case
	Pass  func(time.Duration) // lets time go by on the clock that the limits are measured on
}

// Run checks the jobs that open makes. It calls each check through within, which may be synctest.Test.
func Run(t *testing.T, open func(*testing.T, []war.Deal, job.Options) Job, within func(*testing.T, func(*testing.T))) {
	run := func(name string, cases int, options job.Options, check func(*testing.T, subject)) {
		t.Run(name, func(t *testing.T) {
			within(t, func(t *testing.T) {
				deals := slices.Collect(war.Recipe{Cases: cases, Cards: 40, Seed: 3}.Deals())
				j := open(t, deals, options)
				check(t, subject{Job: j, t: t, deals: deals, loop: j.Cases()})
			})
		})
	}
	hour := job.Limits{StallLimit: time.Hour}
	run("the worst come first", 5, job.Options{}, worstComeFirst)
	run("loops get different unsolved cases", 6, job.Options{}, loopsSpread)
	run("claims go by place", 4, job.Options{Objective: job.Total}, claimsGoByPlace)
	run("outcomes add up", 2, job.Options{}, outcomesAddUp)
	run("a game refutes a bound", 2, job.Options{}, gameRefutesBound)
	run("proofs finish", 2, job.Options{}, proofsFinish)
	run("a target finishes", 2, job.Options{Objective: job.Total, Limits: job.Limits{Target: 1000}}, targetFinishes)
	run("a time limit waits for every case", 2, job.Options{Limits: job.Limits{TimeLimit: time.Hour}}, timeLimitWaits)
	run("the worst stalls", 2, job.Options{Limits: hour}, stalls(game(1, 600), game(2, 400)))
	run("the total stalls", 2, job.Options{Objective: job.Total, Limits: hour}, stalls(game(2, 400), proof(2, 300)))
	run("proofs stall", 2, job.Options{Objective: job.Proofs, Limits: hour}, stalls(proof(2, 300), game(1, 600)))
}

// subject is a job as one loop sees it.
type subject struct {
	Job
	t     *testing.T
	deals []war.Deal
	loop  optimize.Cases
}

// game is the outcome of finding a game. A storage trusts that the loop has replayed it.
func game(number, length int) optimize.Outcome {
	return optimize.Outcome{Number: number, Moves: war.NewMoves(length), Strategy: job.StrategySweep}
}

func proof(number, bound int) optimize.Outcome { return optimize.Outcome{Number: number, Bound: bound} }

func (s subject) record(outcomes ...optimize.Outcome) (done bool) {
	done, err := s.loop.Record(s.t.Context(), outcomes)
	require.NoError(s.t, err)
	return done
}

func (s subject) worst(n int) []int { return s.numbers(s.loop.Worst(s.t.Context(), n)) }

func (s subject) claim(keep, n int) []int { return s.numbers(s.loop.Claim(s.t.Context(), keep, n)) }

func (s subject) numbers(cases []optimize.Case, err error) (numbers []int) {
	require.NoError(s.t, err)
	for _, c := range cases {
		require.Equal(s.t, s.deals[c.Number-1], c.Deal)
		require.Equal(s.t, c.Length, c.Best.Len())
		numbers = append(numbers, c.Number)
	}
	return numbers
}

func worstComeFirst(t *testing.T, s subject) {
	s.record(game(1, 500), game(2, 700), game(4, 500), game(5, 600))
	require.Equal(t, []int{3, 2}, s.worst(2))
	require.Equal(t, []int{3, 2, 5, 1, 4}, s.worst(9))
	s.record(optimize.Outcome{Number: 1, Attempts: 1}, proof(2, 700))
	require.Equal(t, []int{3, 5, 4, 1}, s.worst(9), "case 2 is proven, and case 1 was just tried")
}

func loopsSpread(t *testing.T, first subject) {
	second := first
	second.loop = first.Cases()
	require.Equal(t, []int{1, 2}, first.worst(2))
	require.Equal(t, []int{3, 4}, second.worst(2))
	require.Equal(t, []int{5, 6}, first.worst(2))
	require.Equal(t, []int{1, 2}, second.worst(2))
}

func claimsGoByPlace(t *testing.T, s subject) {
	s.record(game(1, 500), game(2, 500), game(3, 500), game(4, 500))
	s.record(optimize.Outcome{Number: 1, Place: 9}, optimize.Outcome{Number: 2, Place: 5}, optimize.Outcome{Number: 3, Place: 7})
	require.Equal(t, []int{4, 2}, s.claim(0, 2))
	require.Equal(t, []int{2, 3}, s.claim(2, 1))
	require.Equal(t, []int{1}, s.claim(0, 9))
	require.Len(t, s.claim(0, 9), 1, "with all claimed, one is shared")

	s.record(optimize.Outcome{Number: 1, Release: true}, optimize.Outcome{Number: 2, Release: true, Place: 10},
		optimize.Outcome{Number: 3, Attempts: 1}, optimize.Outcome{Number: 4, Release: true, Bound: 500})
	require.Equal(t, []int{1, 2}, s.claim(4, 9), "case 3 is still claimed, and case 4 is proven")
}

func outcomesAddUp(t *testing.T, s subject) {
	s.record(game(1, 700), optimize.Outcome{Number: 2, Moves: war.NewMoves(500), Strategy: job.StrategyExact, Bound: 300, Attempts: 2, Effort: 5, Place: 3})
	s.record(proof(1, 700), optimize.Outcome{Number: 2, Moves: war.NewMoves(502), Strategy: job.StrategySweep, Bound: 200, Attempts: 3, Effort: 6})
	s.record(game(2, 500))

	cases, err := s.loop.Worst(t.Context(), 9)
	require.NoError(t, err)
	tally := optimize.Tally{Standing: job.Standing{Length: 500, LowerBound: 300}, Attempts: 5, Stale: 3, Effort: 11, Place: 3}
	require.Equal(t, []optimize.Case{{Number: 2, Deal: s.deals[1], Best: war.NewMoves(500), Tally: tally}}, cases)
	require.Equal(t, job.StrategyExact, s.Case(2).FoundBy, "a tie takes the credit")
	require.Equal(t, job.Score{Cases: 2, Solved: 2, Optimal: 1, Worst: 700, WorstCase: 1, TotalRounds: 1200, LowerBound: 700}, s.Score())
}

func gameRefutesBound(t *testing.T, s subject) {
	s.record(game(1, 700), game(2, 500))
	s.record(proof(1, 700), proof(2, 300))
	s.record(game(1, 600), proof(2, 502))
	require.Equal(t, job.Standing{Length: 600, LowerBound: 1}, s.Case(1).Standing)
	require.Equal(t, job.Score{Cases: 2, Solved: 2, Worst: 600, WorstCase: 1, TotalRounds: 1100, LowerBound: 300}, s.Score())
}

func proofsFinish(t *testing.T, s subject) {
	require.False(t, s.record(game(1, 700), game(2, 500)))
	require.False(t, s.record(proof(1, 700)))
	require.True(t, s.record(proof(2, 500)))
}

func targetFinishes(t *testing.T, s subject) {
	require.False(t, s.record(game(1, 700)))
	require.False(t, s.record(game(2, 500)))
	require.True(t, s.record(game(1, 500)))
}

func timeLimitWaits(t *testing.T, s subject) {
	s.Pass(time.Hour)
	require.False(t, s.record(game(1, 700)))
	require.True(t, s.record(game(2, 500)))
}

// stalls checks that progress towards the objective restarts the stall limit, and other progress does not.
func stalls(progress, other optimize.Outcome) func(*testing.T, subject) {
	return func(t *testing.T, s subject) {
		s.record(game(1, 700), game(2, 500))
		s.Pass(time.Hour)
		require.False(t, s.record(progress))
		s.Pass(time.Hour / 2)
		require.False(t, s.record())
		s.Pass(time.Hour / 2)
		require.True(t, s.record(other))
	}
}
