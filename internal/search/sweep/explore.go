package sweep

import (
	"iter"
	"math"

	"warpath/internal/search/sweep/beam"
	"warpath/internal/war"
)

// quickOverlap is the span at the end of a beam search in which it is sure to have left a checkpoint.
const quickOverlap = 1.2 / samplesPerCycle

// explore runs a short beam search from the best checkpoint of each stage in turn. Each
// leaves new checkpoints for the stages after it.
func (a *Attempt) explore(archive *Archive, best war.Moves) {
	// In time the stages fill with checkpoints that look good and lead nowhere.
	if archive.attempts++; a.settings.Renew > 0 && float64(archive.attempts) > a.settings.Renew {
		archive.clear()
	}
	if archive.adopted != best.Len() && !a.quick {
		a.adopt(archive, best)
	}
	for c := range a.Tour(archive) {
		a.Visit(c, a.paramsAt(c, archive.attempts), a.Limit, a.Until(c, a.Limit), archive)
	}
}

// offsetsAt returns the policy's offsets at a checkpoint, as far as they are trusted.
func (a *Attempt) offsetsAt(c *Checkpoint, goal int) beam.Offsets {
	features := c.Features(a.deal.Size(), goal)
	offsets := a.settings.Policy.Offsets(&features)
	for i := range offsets {
		offsets[i] *= float32(a.settings.Trust)
	}
	return offsets
}

// paramsAt returns the parameters for a beam search from a checkpoint, in an archive's nth tour.
// The first beam searches do best close to the policy, and later ones must differ from them.
func (a *Attempt) paramsAt(c *Checkpoint, n int) beam.Params {
	offsets := a.offsetsAt(c, a.Limit)
	if !a.quick {
		return a.Draw(offsets, float64(n)/(float64(n+1)+largeness(a.deal.Size())))
	}
	params := a.settings.Middle.Moved(offsets)
	params.Gaps, params.Shake = 0, 0
	return params
}

// adopt offers the archive a position from each stage of a game. It is how a
// worker takes up what others have found.
func (a *Attempt) adopt(archive *Archive, game war.Moves) {
	archive.adopted = game.Len()
	stage := a.Span(a.settings.Stage)
	for round := max(stage, a.forced()) + a.rng.IntN(stage); round < game.Len() && !a.interrupted(); round += stage {
		a.table.Reset(a.deal)
		a.table.Replay(game, round)
		if a.wander(0); a.table.Over() {
			return
		}
		a.sampler.summarizeTable(a)
		if c := a.sampler.offer(a, archive); c != nil {
			c.opening, c.plan, c.settled = a.table.Solution(), nil, false
			c.offsets = a.offsetsAt(c, a.Limit)
		}
	}
}

// Tour yields the checkpoint to visit in each stage, and counts the visit. A quick tour goes
// on from near the end of each beam search, and so reaches a good game in half the time.
func (a *Attempt) Tour(archive *Archive) iter.Seq[*Checkpoint] {
	return func(yield func(*Checkpoint) bool) {
		archive.Stages[0][0].Value = float32(a.Limit) // the start has never been summarized
		for stage := 0; stage < len(archive.Stages) && !a.interrupted(); stage++ {
			c := archive.Best(stage, a.Limit, a.perVisit())
			if c == nil || a.spent(c) {
				continue
			}
			if c.visits++; !yield(c) {
				return
			}
			if a.quick {
				stage = max(stage, a.Stage(a.reached()-a.Span(quickOverlap))-1)
			}
		}
	}
}

// perVisit is the rounds that each visit counts against a checkpoint. It is more where values
// are less sure: while few checkpoints have been seen, and on a large deal.
func (a *Attempt) perVisit() float32 {
	const earlyDoubt = 1.7
	doubt := math.Sqrt(largeness(a.deal.Size()))
	if a.early {
		doubt = max(doubt, earlyDoubt)
	}
	return float32(a.Span(a.settings.Revisit * doubt))
}

// spent decides whether to pass a checkpoint over, because another visit is unlikely to
// show anything new. That frees the time of the first stages, which have few
// checkpoints, and of the last, where there is little left to choose. In a game so
// short that one beam search covers it, the start may be all that there is, and is
// never spent.
func (a *Attempt) spent(c *Checkpoint) bool {
	tire := a.settings.Tire
	if tire == 0 || c.visits == 0 || c.Round() == 0 && a.Until(c, a.Limit) == math.MaxInt {
		return false
	}
	return c.Round()+a.Horizon()/2 > a.Limit || a.rng.Float64()*(tire+float64(c.visits)) > tire
}

// Horizon is the rounds that a beam search goes beyond its checkpoint. It is a larger
// share of a large deal, whose values are less sure and so less worth stopping for.
func (a *Attempt) Horizon() int {
	return a.Span(a.settings.Horizon * math.Cbrt(largeness(a.deal.Size())))
}

// Until is the round at which a beam search from a checkpoint stops. One that would stop
// near the limit goes on to the end of the game.
func (a *Attempt) Until(c *Checkpoint, limit int) int {
	until := max(c.Round(), a.forced()) + a.Horizon()
	if until+a.Horizon()*3/4 > limit {
		return math.MaxInt
	}
	return until
}

// Visit runs a beam search from a little before a checkpoint. It returns the length
// of the game if the search finishes it, and otherwise 0.
func (a *Attempt) Visit(c *Checkpoint, params beam.Params, goal, until int, archive *Archive) int {
	if c.Round()+a.Horizon() < goal { // later, it takes longest and has least time to pay
		a.climb(c)
	}
	a.offsets = a.offsetsAt(c, goal)
	if c.settled {
		params.Rewind = 0
	}
	a.chooseAiming(&params)
	a.resume(c, a.Span(params.Rewind)/2)
	a.run(params, goal, until, archive)
	if !a.table.Over() {
		return 0
	}
	return a.table.Round()
}

// climb leaves L with weaker cards at a checkpoint, by changing the moves that lead there;
// see beam/climb.go. It weighs the cards as the policy did for the beam search that made those moves.
func (a *Attempt) climb(c *Checkpoint) {
	if c.climbed || a.settings.Climbs < 1 || c.Round() <= a.forced() {
		return
	}
	c.climbed = true
	if a.resume(c, 0); a.table.Over() {
		return
	}
	params := a.settings.Middle.Moved(c.offsets)
	params.Gaps = 0
	a.costs.Set(&a.table, &params, a.rng)
	for range int(a.settings.Climbs) {
		a.Result.States += a.climber.Climb(&a.table, &a.costs)
	}
	c.opening, c.plan = a.table.Solution(), nil
}

// Describe returns the value net's inputs at a checkpoint, which hold until the next
// search, and the round from which the net's output counts.
func (a *Attempt) Describe(c *Checkpoint) (features []float32, round int) {
	a.resume(c, 0)
	wait := a.sampler.summarizeTable(a).KingWait()
	return a.sampler.features.Values, c.Round() + 2*int(wait)
}

// resume sets the table some blocks before a checkpoint.
func (a *Attempt) resume(c *Checkpoint, blocks int) {
	a.table.Reset(a.deal)
	a.table.Replay(c.opening, c.opening.Len()-2*max(0, blocks-len(c.plan)))
	a.table.Follow(c.plan[:max(0, len(c.plan)-blocks)])
	a.wander(0)
}

// Stage is the stage of a round.
func (a *Attempt) Stage(round int) int { return round / a.Span(a.settings.Stage) }

// forced is the rounds at the start in which both decks play dealt cards.
func (a *Attempt) forced() int { return min(len(a.deal.A), len(a.deal.B)) }
