package sweep

import (
	"math"

	"warpath/internal/search/sweep/beam"
	"warpath/internal/search/sweep/model"
	"warpath/internal/war"
)

const (
	// samplesPerCycle is how often a sampler looks while a beam search plays as many blocks as
	// there are pairs. A look costs about as much as a state for every four cards.
	samplesPerCycle = 12

	// A kind is told by the owners of kindCards cards, by time in kindSteps
	// steps to a lap of all the pairs, and by L's size in kindSizes steps.
	kindCards = 10
	kindSteps = 256
	kindSizes = 24

	// Captures are sampled convoyBlocks after W's highest card is played, when its
	// captives have gone under too. One shows as a dip in the costs, at least dipDepth
	// deep and the lowest within dipReach lanes.
	convoyBlocks = 6
	dipReach     = convoyBlocks + 4
	dipDepth     = beam.TopWeight / 600
)

// sampler watches a beam search, and takes its most promising states into an archive.
type sampler struct {
	archive *Archive
	next    int32 // the block of the next look; negative if there is no archive
	every   int32
	king    int32 // the block in which to sample captures next; negative likewise
	opening war.Moves

	ranks    model.Ranks
	ranked   bool // for this beam search
	last     model.Summary
	features model.Features
}

// start gets ready for the beam search that the attempt has just started.
func (s *sampler) start(a *Attempt, archive *Archive) {
	if s.archive, s.next, s.king, s.ranked = archive, -1, -1, false; archive == nil {
		return
	}
	s.opening, s.king = a.table.Solution(), a.table.KingWait()+convoyBlocks
	s.every = max(8, a.beam.Pairs()/samplesPerCycle)

	// There is nothing to choose in the forced opening, and nothing new in the beam search's own stage.
	nextStage := (a.Stage(a.table.Round()) + 1) * a.Span(a.settings.Stage)
	s.next = max(int32(nextStage-a.table.Round()+1)/2, a.beam.Opening()) + a.rng.Int32N(s.every)
}

// summarize describes a state of the attempt's beam search, as a summary and as
// features. The result holds until the next call.
func (s *sampler) summarize(a *Attempt, lane int32) *model.Summary {
	s.features.Describe(s.look(a, lane))
	return &s.last
}

// look is summarize without the features.
func (s *sampler) look(a *Attempt, lane int32) *model.Summary {
	if !s.ranked {
		s.ranks.Set(&a.costs)
		s.ranked = true
	}
	s.last.Take(&a.beam, lane, &s.ranks, a.deal.Size())
	return &s.last
}

// summarizeTable summarizes the table's position, which must be at a block.
func (s *sampler) summarizeTable(a *Attempt) *model.Summary {
	a.costs.Set(&a.table, &a.settings.Middle, a.rng)
	a.beam.Start(&a.table, &a.costs, 1, a.Limit)
	s.ranked = false
	return s.summarize(a, 0)
}

// watch takes the samples that are due, after a block.
func (s *sampler) watch(a *Attempt) {
	if a.beam.Block() == s.next {
		s.sample(a)
	}
	if a.beam.Block() == s.king {
		s.sampleCaptures(a)
	}
}

// sampleCaptures offers the archive a state for each capture that W's highest card can
// make in its next play. Left alone, the beam search would keep only the heaviest.
func (s *sampler) sampleCaptures(a *Attempt) {
	if a.Stage(a.reached()) == 0 { // which is kept for the start of the game
		return
	}
	lanes := a.beam.Minima(dipReach, dipDepth)
	for _, lane := range lanes[:min(len(lanes), int(a.settings.Captures))] {
		s.offerLane(a, lane, true)
	}
}

// offerLane offers the archive a state of the beam search.
func (s *sampler) offerLane(a *Attempt, lane int32, settled bool) {
	wait := s.summarize(a, lane).KingWait()
	if block := a.beam.Block(); s.king < block || s.king == block && settled {
		s.king = block + wait + convoyBlocks
	}
	if c := s.offer(a, s.archive); c != nil {
		c.opening, c.plan, c.settled = s.opening, a.beam.Plan(lane), settled
	}
}

// sample offers the archive one state: the cheapest, when each pair of L is worth a
// random amount. The cost knows little of time, and the value is the better judge
// of whether a large L and a short lap are worth their price.
func (s *sampler) sample(a *Attempt) {
	p := &a.beam
	s.next += s.every
	lane := p.Cheapest(int32(math.Exp(float64(4*a.rng.Float64())-3) * beam.TopWeight / float64(p.Pairs())))
	s.offerLane(a, lane, false)
}

// offer judges the state that was summarized last. It returns the state's checkpoint
// if the archive has room for it, and the caller must then fill in the way there.
func (s *sampler) offer(a *Attempt, archive *Archive) *Checkpoint {
	pairs, lap := a.beam.Pairs(), int32(a.reached()/2)+s.last.KingWait()
	kind := kind{victims: s.last.Victims(kindCards), lap: lap / (pairs/kindSteps + 1), size: s.last.SizeAfter() * kindSizes / pairs}
	value := 2 * (float32(lap) + float32(float32(pairs)*a.settings.Value.Predict(s.features.Values)))
	c := archive.place(a.Stage(a.reached()), int(a.settings.Keep), kind, value)
	if c != nil {
		c.situation, c.offsets = s.last.Situation(), a.offsets
	}
	return c
}
