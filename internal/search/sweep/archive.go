package sweep

import (
	"slices"

	"warpath/internal/search/sweep/beam"
	"warpath/internal/search/sweep/model"
	"warpath/internal/war"
)

// Checkpoint is a promising position part way through a game.
type Checkpoint struct {
	opening war.Moves     // to where a beam search started
	plan    []beam.Choice // from there
	Value   float32       // the estimated length of a good game through it, in rounds
	kind    kind
	settled bool // the capture that sets it apart has just been chosen, and rewinding would undo that
	climbed bool // the moves that lead to it have been improved
	visits  int  // the beam searches that have started from it

	situation model.Situation
	offsets   beam.Offsets // the policy's, for the beam search that found it
}

// kind tells apart the positions that differ in what decides a long game. An
// archive keeps one of each kind in a stage, or it would fill with near copies.
type kind struct {
	victims uint16 // which of the highest cards L will still hold
	lap     int32  // roughly when W's highest card is played next
	size    int32  // roughly how many cards L will hold
}

// Round is the number of rounds that lead to the checkpoint.
func (c *Checkpoint) Round() int { return c.opening.Len() + 2*len(c.plan) }

// Features describes the checkpoint to the policy, when the aim is a game of goal rounds.
func (c *Checkpoint) Features(cards, goal int) model.PolicyFeatures {
	return c.situation.Features(c.Round(), c.Value, cards, goal)
}

// Archive is what one worker knows about one deal: checkpoints, in stages by
// their round. Only those of one stage compete with each other.
type Archive struct {
	deal      war.Deal // as the tasks give it
	canonical war.Deal
	Stages    [][]Checkpoint
	attempts  int // since the stages were cleared
	adopted   int // the length of the last game that was taken in
}

func newArchive(deal war.Deal) *Archive {
	a := &Archive{deal: deal, canonical: deal.Canonical()}
	a.clear()
	return a
}

// clear leaves one checkpoint, the start of the game.
func (a *Archive) clear() { a.Stages, a.attempts = [][]Checkpoint{{{}}}, 0 }

// place returns where to keep a new checkpoint, with its value and kind filled
// in, or nil if the stage has no use for it.
func (a *Archive) place(stage, keep int, kind kind, value float32) *Checkpoint {
	for len(a.Stages) <= stage {
		a.Stages = append(a.Stages, nil)
	}
	held := a.Stages[stage]
	i := slices.IndexFunc(held, func(c Checkpoint) bool { return c.kind == kind })
	switch {
	case i < 0 && len(held) < keep:
		a.Stages[stage] = append(held, Checkpoint{Value: value, kind: kind})
		return &a.Stages[stage][len(held)]
	case i < 0:
		i = 0
		for j := range held {
			if held[j].Value > held[i].Value {
				i = j
			}
		}
	}
	c := &held[i]
	if value >= c.Value {
		return nil
	}
	if c.kind != kind {
		c.kind, c.visits = kind, 0
	}
	c.Value, c.climbed = value, false
	return c
}

// Best returns the stage's best checkpoint before the limit, when each visit so
// far counts as so many rounds against it. It returns nil if there is none.
func (a *Archive) Best(stage, limit int, perVisit float32) *Checkpoint {
	var best *Checkpoint
	rating := func(c *Checkpoint) float32 { return c.Value + float32(perVisit*float32(c.visits)) }
	for i := range a.Stages[stage] {
		if c := &a.Stages[stage][i]; c.Round() < limit && (best == nil || rating(c) < rating(best)) {
			best = c
		}
	}
	return best
}

// bytes estimates the archive's memory.
func (a *Archive) bytes() int {
	const perCard, perCheckpoint = 8, 200
	sum := perCard * a.deal.Size()
	for _, stage := range a.Stages {
		for i := range stage {
			sum += perCheckpoint + len(stage[i].opening.Bytes()) + len(stage[i].plan)
		}
	}
	return sum
}

// A worker keeps the archives of the deals that it met last, within these limits.
// The one in use is kept whatever its size.
const (
	shelfArchives = 64
	shelfBytes    = 8 << 20
)

// shelf holds archives, the one used last first.
type shelf []*Archive

// open returns the archive of a deal, which is new if the shelf has none.
func (s *shelf) open(deal war.Deal) *Archive {
	if i := slices.IndexFunc(*s, func(a *Archive) bool { return a.deal.Equal(deal) }); i >= 0 {
		found := (*s)[i]
		copy((*s)[1:], (*s)[:i])
		(*s)[0] = found
		return found
	}
	bytes := 0
	for i, a := range *s {
		if bytes += a.bytes(); bytes > shelfBytes || i+1 == shelfArchives {
			*s = slices.Delete(*s, i, len(*s))
			break
		}
	}
	*s = slices.Insert(*s, 0, newArchive(deal))
	return (*s)[0]
}
