// Package classic holds the five methods that play games out one round at a
// time, each built on the one before:
//
//	random     tosses a coin each round
//	staged     keeps the quickest of many random ways to capture L's highest card
//	pairing    orders each won pair by the two cards that it will meet
//	lookahead  tries every way to play the next rounds, and finishes each by pairing
//	nested     does the same, and finishes each by lookahead
//
// A game lasts at least until L has shown every card that it holds, so each is
// cut off as soon as that is too late to beat the game it competes with.
package classic

import (
	"context"
	"math/rand/v2"

	"warpath/internal/job"
	"warpath/internal/search"
)

// Method names a classic method.
type Method string

// The methods.
const (
	Random    Method = job.StrategyRandom
	Staged    Method = job.StrategyStaged
	Pairing   Method = job.StrategyPairing
	Lookahead Method = job.StrategyLookahead
	Nested    Method = job.StrategyNested
)

// Work is counted in rounds played. A game costs gameWork besides, and a round
// for every copiedWords slots or words of the board that it starts from.
const (
	gameWork    = 16
	copiedWords = 32

	// An attempt has workPerCard for each card, within these limits.
	workPerCard = 1 << 13
	leastWork   = 1 << 18
	mostWork    = 1 << 23

	// An attempt on an unsolved case may do so many times the work, so that the
	// method seldom leaves the first solution to another.
	unsolvedShares = 4

	// An attempt that has found a shorter game starts no run after encoreWork,
	// since another case may now be the worst.
	encoreWork = 1 << 18
)

// Strategy is a search.Strategy that uses one method. It takes no memory before
// its first attempt, and allocates only to grow and to return moves.
type Strategy struct {
	method Method
	source rand.PCG
	rng    *rand.Rand // draws from source

	start  board // the deal
	levels [levels]level
	trial  board // the game being played out

	// These belong to the attempt under way.
	best   line
	task   search.Task
	work   int
	states int64
}

// New returns a strategy that uses one of the methods.
func New(method Method) *Strategy {
	s := &Strategy{method: method}
	s.rng = rand.New(&s.source)
	return s
}

// Improve implements search.Strategy. It may find no solution at all to a deal
// of many thousand cards, whose games are longer than a solution may be.
func (s *Strategy) Improve(ctx context.Context, t search.Task) search.Result {
	s.begin(t)
	return s.search(ctx)
}

// search makes runs of the method until the attempt's work is done.
func (s *Strategy) search(ctx context.Context) search.Result {
	before := s.best.rounds
	for work := s.work; s.goOn(ctx) && (s.best.rounds == before || work-s.work < encoreWork); {
		switch s.method {
		case Random, Pairing:
			s.copy(&s.trial, &s.start)
			s.playOut(ctx, &s.best)
		case Staged:
			s.staged(ctx)
		case Lookahead:
			s.lookahead(ctx)
		case Nested:
			s.nested(ctx)
		default:
			panic("classic: no method " + s.method)
		}
	}
	result := search.Result{Strategy: string(s.method), States: s.states}
	if s.best.rounds < before {
		result.Moves = s.best.export()
	}
	return result
}

func (s *Strategy) begin(t search.Task) {
	s.source.Seed(t.Seed, 0)
	s.start.deal(t.Deal.Canonical())
	s.best.load(t.Best)
	s.task, s.states = t, 0
	s.work = min(max(workPerCard*t.Deal.Size(), leastWork), mostWork)
	if s.best.empty() {
		s.work *= unsolvedShares
	}
}

// goOn reports whether the attempt has work left, and something to gain by it.
func (s *Strategy) goOn(ctx context.Context) bool {
	return s.work > 0 && s.best.rounds > s.task.Bound && !s.task.Interrupted(ctx)
}

// copy starts a game on b from another board, and counts the work.
func (s *Strategy) copy(b, from *board) {
	b.set(from)
	s.work -= gameWork + (b.slots()+len(b.moves))/copiedWords
}

// played counts the rounds that have been played on b since a round.
func (s *Strategy) played(b *board, since int) {
	s.work -= b.round - since
	s.states += int64(b.round - since)
}

// resume sets b to a random point of the best game: to the start of the deal
// once in nine times, or if there is no such game.
func (s *Strategy) resume(b *board) {
	s.copy(b, &s.start)
	if !s.best.empty() {
		early := s.best.rounds / 8
		b.follow(&s.best, s.rng.IntN(early+s.best.rounds)-early)
		s.played(b, 0)
	}
}

// whimRounds is the most rounds between two of pairing's random moves. Without
// them, the rule would take some positions round in a cycle for ever.
const whimRounds = 1024

// playOut plays the trial to its end, by coins for the random method and else by
// pairing, and offers it to a line. It gives up once the line would refuse it.
func (s *Strategy) playOut(ctx context.Context, rival *line) {
	b := &s.trial
	since := b.round
	whim := b.round + s.rng.IntN(whimRounds)
	for !b.over() && b.endL < rival.rounds && !s.task.Interrupted(ctx) {
		switch coins := s.source.Uint64(); {
		case s.method == Random:
			b.play(coins, b.room(), noCard)
		case b.round == whim:
			b.play(coins, 1, noCard)
			whim = b.round + s.rng.IntN(whimRounds)
		default:
			b.pair(coins, min(b.room(), whim-b.round))
		}
	}
	s.played(b, since)
	if b.over() && rival.offer(b.moves, b.round) {
		s.best.offer(b.moves, b.round)
	}
}
