package main

import (
	"cmp"
	"context"
	"math"
	"slices"

	"warpath/internal/search"
	"warpath/internal/search/sweep"
	"warpath/internal/search/sweep/beam"
	"warpath/internal/search/sweep/model"
	"warpath/internal/war"
)

// player makes the self-play data from which a model is fitted. Its deals must have 128 cards or more.
type player struct {
	sweep    *sweep.Sweep
	settings sweep.Settings
}

// newPlayer returns a player for deals of so many cards. On large ones it is as narrow as a case's early attempts are.
func newPlayer(settings sweep.Settings, cards int) player {
	const largeCards, largeWidth = 4000, 24
	if cards >= largeCards {
		settings.Width = largeWidth / math.Sqrt(float64(cards)/beam.UsualCards)
	}
	return player{sweep.NewWith(settings), settings}
}

// warmUp makes some attempts on a deal, and returns one more that is ready to go on at full width.
func (p player) warmUp(ctx context.Context, deal war.Deal, seed uint64, attempts int) (*sweep.Attempt, *sweep.Archive) {
	task := search.Task{Deal: deal}
	for i := range attempts {
		task.Seed = seed + uint64(i)
		if moves := p.sweep.Improve(ctx, task).Moves; moves.Len() > 0 {
			task.Best = moves
		}
		task.Attempts = math.MaxInt32
	}
	return p.sweep.Continue(ctx, deal, task.Best.Len())
}

// examples returns data from which to fit the value net. After some attempts on a deal
// it plays a game to the end from each of count checkpoints. It favours those that the
// search would visit, since they are the ones that the net must tell apart.
func (p player) examples(ctx context.Context, deal war.Deal, seed uint64, attempts, count int) (examples []example) {
	a, archive := p.warmUp(ctx, deal, seed, attempts)
	stages := slices.DeleteFunc(slices.Clone(archive.Stages[1:]), func(stage []sweep.Checkpoint) bool { return len(stage) == 0 })
	for _, stage := range stages {
		slices.SortFunc(stage, func(a, b sweep.Checkpoint) int { return cmp.Compare(a.Value, b.Value) })
	}
	limit := 2 * a.Limit
	for i := 0; i < count && len(stages) > 0 && ctx.Err() == nil; i++ {
		stage := stages[a.Rand().IntN(len(stages))]
		a.Limit = limit
		examples = append(examples, p.playOut(a, deal.Size(), stage[a.Rand().IntN(1+a.Rand().IntN(len(stage)))])...)
	}
	return examples
}

// playOut finishes a game as the search would if it never looked back: each beam search
// starts from the best checkpoint that the last one left some way on, and so may take any
// of the captures that it found. All those that it visits are examples.
func (p player) playOut(a *sweep.Attempt, cards int, c sweep.Checkpoint) (examples []example) {
	const calm = 0.3 // the search's wilder parameters often fail outright, and would drown the data in noise
	for next := &c; next != nil; {
		inputs, from := a.Describe(next)
		examples = append(examples, example{Inputs: slices.Clone(inputs), Output: -float32(from)})

		goal, found, limit := int(next.Value), &sweep.Archive{}, a.Limit
		features := next.Features(cards, goal)
		params := a.Draw(p.settings.Policy.Offsets(&features), calm)
		params.Gaps *= calm
		until := a.Until(next, math.MaxInt/2) - a.Horizon()/4
		a.Visit(next, params, goal, until, found)
		if next = nil; a.Limit == limit {
			next = bestBetween(found, until-a.Span(p.settings.Stage), limit)
		}
	}
	for i := range examples {
		examples[i].Output = (examples[i].Output + float32(a.Limit+1)) / float32(cards)
	}
	return examples
}

// bestBetween returns the checkpoint of the least value in a range of rounds, or nil.
func bestBetween(archive *sweep.Archive, first, limit int) (best *sweep.Checkpoint) {
	for _, stage := range archive.Stages {
		for i := range stage {
			if c := &stage[i]; c.Round() >= first && c.Round() < limit && (best == nil || c.Value < best.Value) {
				best = c
			}
		}
	}
	return best
}

// trial is a beam search that paid, from which to fit the policy.
type trial struct {
	Features model.PolicyFeatures
	Offsets  beam.Offsets
	Reward   float32 // 1 for the best find of its kind so far, and less the more have been better
}

// trials searches a deal until it has used so many states, and returns the beam searches that paid.
func (p player) trials(ctx context.Context, deal war.Deal, seed uint64, states int64) (trials []trial) {
	const warmUp = 4 // attempts in which any find is among the best
	a, archive := p.warmUp(ctx, deal, seed, warmUp)
	var games []float32
	for a.Result.States < states && ctx.Err() == nil {
		for c := range a.Tour(archive) {
			trial := trial{Features: c.Features(deal.Size(), a.Limit)}
			trial.Offsets = p.settings.Policy.Offsets(&trial.Features).Jittered(trialJitter*p.settings.Jitter, a.Rand())
			if params, until := p.settings.Middle.Moved(trial.Offsets), a.Until(c, a.Limit); until == math.MaxInt {
				trial.Reward = tryToFinish(a, c, params, archive, &games)
			} else {
				trial.Reward = p.tryToAdvance(a, c, params, until, archive)
			}
			if trial.Reward > 0 {
				trials = append(trials, trial)
			}
		}
	}
	return trials
}

// tryToFinish rewards a beam search for its game, which need only come near the best.
func tryToFinish(a *sweep.Attempt, c *sweep.Checkpoint, params beam.Params, archive *sweep.Archive, games *[]float32) float32 {
	limit := a.Limit
	a.Limit += a.Span(0.15)
	length := a.Visit(c, params, limit, math.MaxInt, archive)
	if a.Limit = min(a.Limit, limit); length == 0 || slices.Contains(*games, float32(length)) {
		return 0
	}
	*games = append(*games, float32(length))
	return reward(float32(length), *games, 5)
}

// tryToAdvance rewards a beam search for the best checkpoint that it leaves near its end.
func (p player) tryToAdvance(a *sweep.Attempt, c *sweep.Checkpoint, params beam.Params, until int, archive *sweep.Archive) (best float32) {
	known := make([][]float32, a.Stage(until)+1)
	for stage, held := range archive.Stages[:min(len(known), len(archive.Stages))] {
		for _, c := range held {
			known[stage] = append(known[stage], c.Value)
		}
	}
	a.Visit(c, params, a.Limit, until, archive)
	for stage, held := range archive.Stages[:min(len(known), len(archive.Stages))] {
		for _, c := range held {
			if c.Round() > until-a.Span(p.settings.Stage) && !slices.Contains(known[stage], c.Value) {
				best = max(best, reward(c.Value, known[stage], 12))
			}
		}
	}
	return best
}

// reward is what a length is worth among others, if there are enough of them to tell.
func reward(length float32, others []float32, enough int) float32 {
	if len(others) < enough {
		return 0
	}
	var better float32
	for _, other := range others {
		if other < length {
			better++
		}
	}
	return 1 / (1 + float32(better*better/16))
}
