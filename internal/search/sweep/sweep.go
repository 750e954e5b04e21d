package sweep

import (
	"context"
	"math"
	"math/rand/v2"

	"warpath/internal/job"
	"warpath/internal/search"
	"warpath/internal/search/sweep/beam"
	"warpath/internal/war"
)

// Name is the strategy's name.
const Name = job.StrategySweep

const (
	// archiveCards is the smallest deal whose games have laps enough to plan.
	archiveCards = 128

	// aimCards is the smallest deal on which a search of the whole game gains by aiming.
	aimCards = 300

	// earlyAttempts is how many of a case's attempts spread their visits more widely.
	earlyAttempts = 150

	// wanderRounds is the most random moves that follow a prefix of the best game.
	// They change nothing until their pairs come up, so they matter on small deals only.
	wanderRounds = 48

	// pollBlocks is how often a beam search looks whether it should stop.
	pollBlocks = 64
)

// Sweep is the strategy.
type Sweep struct {
	beam    beam.Search // first, so that its rows are aligned in memory
	table   beam.Table
	costs   beam.Costs
	climber beam.Climber
	sampler sampler
	shelf   shelf

	squeezes []squeeze // for the beam search in hand

	settings Settings
	source   rand.PCG
	rng      *rand.Rand
}

// New returns a sweep with the default settings.
func New() *Sweep { return NewWith(Defaults()) }

// NewWith returns a sweep with other settings.
func NewWith(settings Settings) *Sweep {
	s := &Sweep{settings: settings}
	s.rng = rand.New(&s.source)
	s.beam.UseKernel(Kernel())
	return s
}

// Kernel names the code that runs the inner loops on this processor.
func Kernel() string {
	names := beam.Kernels()
	return names[len(names)-1]
}

// Attempt is one call of Improve. Its exported parts let self-play take the same steps.
type Attempt struct {
	*Sweep
	interrupted func() bool // reports whether to stop, and may pause first

	deal    war.Deal // canonical
	width   int
	offsets beam.Offsets // the policy's, for the beam search in hand
	aiming  beam.Aiming  // of the beam search in hand
	quick   bool         // in its tour of the archive
	early   bool         // among the case's attempts
	Limit   int          // the most rounds that a game may have, to be of use
	Result  search.Result
}

// Improve implements search.Strategy.
func (s *Sweep) Improve(ctx context.Context, t search.Task) search.Result {
	s.source.Seed(t.Seed, 0)
	a := Attempt{Sweep: s, Limit: t.Best.Len() - 1, Result: search.Result{Strategy: Name}}
	a.interrupted = func() bool { return t.Interrupted(ctx) }
	a.width = s.settings.width(t.Deal.Size(), t.Attempts)
	switch {
	case t.Best.Len() == 0:
		a.deal, a.width = t.Deal.Canonical(), s.settings.width(t.Deal.Size(), 0)
		a.solve()
	case t.Deal.Size() < archiveCards || s.settings.Keep < 1:
		a.deal = t.Deal.Canonical()
		a.polish(t.Best)
	case t.Attempts == 1 && s.settings.Retry > 0: // far cheaper than a tour of the archive, and mends most bad luck
		a.deal, a.width = t.Deal.Canonical(), s.settings.widened(t.Deal.Size(), s.settings.Retry)
		a.playThrough(s.settings.First, 0)
	default:
		archive := s.shelf.open(t.Deal)
		a.deal, a.quick = archive.canonical, float64(t.Attempts) < 2+s.settings.Quick
		a.early = t.Attempts < earlyAttempts
		a.explore(archive, t.Best)
	}
	return a.Result
}

// Continue returns an attempt at full width on a deal whose best game has so many rounds,
// and the archive that earlier attempts have left.
func (s *Sweep) Continue(ctx context.Context, deal war.Deal, rounds int) (*Attempt, *Archive) {
	archive := s.shelf.open(deal)
	width := s.settings.width(deal.Size(), math.MaxInt32)
	interrupted := func() bool { return ctx.Err() != nil }
	return &Attempt{Sweep: s, interrupted: interrupted, deal: archive.canonical, width: width, Limit: rounds - 1}, archive
}

// Rand is the source of the attempt's random choices.
func (a *Attempt) Rand() *rand.Rand { return a.rng }

// solve finds a first solution. One beam search nearly always does. If it goes round in
// circles, the next starts after a random opening, and those grow until one of
// them would end the game by itself.
func (a *Attempt) solve() {
	params := a.settings.First
	for try := 0; a.Result.Moves.Len() == 0 && !a.interrupted(); try++ {
		a.Limit = min(war.MaxRounds, 32*a.deal.Size()*(try+1))
		a.playThrough(params, try*try)
		params = a.Draw(beam.Offsets{}, 1)
	}
}

// playThrough runs one beam search over the whole game, after some random moves.
func (a *Attempt) playThrough(params beam.Params, random int) {
	if a.aiming = a.settings.FirstAiming; a.deal.Size() < aimCards {
		a.aiming.Victims = 0
	}
	a.table.Reset(a.deal)
	if a.deal.Size()%2 == 0 { // the opening leaves nothing to search, unless there are straddles to settle
		random += a.forced() - 1
	}
	a.wander(random)
	a.run(params, a.Limit, math.MaxInt, nil)
}

// polish runs a beam search to the end, from the start or from a prefix of the best game.
func (a *Attempt) polish(best war.Moves) {
	a.table.Reset(a.deal)
	a.table.Replay(best, max(0, a.rng.IntN(3*a.Limit/2+1)-a.Limit/2))
	a.wander(a.rng.IntN(wanderRounds))
	a.run(a.Draw(beam.Offsets{}, 1), a.Limit, math.MaxInt, nil)
}

// Draw returns random parameters near some offsets. They stray by a share of the full jitter.
func (a *Attempt) Draw(offsets beam.Offsets, share float64) beam.Params {
	return a.settings.Middle.Moved(offsets.Jittered(share*a.settings.Jitter, a.rng))
}

// Span turns a share of the deal's cards into rounds.
func (a *Attempt) Span(share float64) int { return int(share * float64(a.deal.Size())) }

// wander plays some random moves, and then more until a beam search can start.
func (a *Attempt) wander(rounds int) {
	for ; !a.table.Over() && (rounds > 0 || !a.table.AtBlock()); rounds-- {
		a.table.Play(war.Move(a.rng.IntN(2)))
	}
}

// run makes a beam search from the table's position, aimed at a game of goal rounds, until
// the game ends or reaches that round. It keeps a game that is within the limit, and
// leaves checkpoints in the archive if there is one.
func (a *Attempt) run(params beam.Params, goal, until int, archive *Archive) {
	if !a.table.Over() {
		a.costs.Set(&a.table, &params, a.rng)
		a.beam.Start(&a.table, &a.costs, a.width, a.Limit)
		a.sampler.start(a, archive)
		a.planSqueezes(archive != nil)
		deadline := a.deadline(&params, goal)
		status := beam.Running
		for status == beam.Running && a.reached() < until && (a.beam.Block()%pollBlocks != 0 || !a.interrupted()) {
			a.steer(&params, deadline)
			if status = a.beam.Advance(); status == beam.Running {
				a.sampler.watch(a)
			}
		}
		if a.Result.States += a.beam.States(); status == beam.Won {
			a.table.Follow(a.beam.Plan(0))
		}
	}
	if a.table.Over() && a.table.Round() <= a.Limit {
		a.Result.Moves, a.Limit = a.table.Solution(), a.table.Round()-1
	}
}

// reached is the round that the beam search has reached.
func (a *Attempt) reached() int { return a.table.Round() + 2*int(a.beam.Block()) }
