package model

import "warpath/internal/search/sweep/beam"

// Policy gives the offsets that suit a checkpoint: each feature adds offsets of its
// own, in proportion. Early in a hard game, for one, it lets L grow, and in the last
// laps it hurries W's highest card. The zero value always gives the middle parameters.
type Policy [len(PolicyFeatures{})]beam.Offsets

// Offsets returns the offsets for some features.
func (p *Policy) Offsets(features *PolicyFeatures) (offsets beam.Offsets) {
	for i, feature := range features {
		for param, change := range p[i] {
			offsets[param] += float32(feature * change)
		}
	}
	return offsets
}

// PolicyFeatures describes a checkpoint by numbers between about −1 and 1.
type PolicyFeatures [len(phases) + len(lastLaps) + len(largePhases) + 8]float32

// The policy blends the offsets of the nearest two of these spans, which are shares of the cards.
var (
	phases   = [...]float32{0.4, 0.8, 1.2, 1.7, 2.2, 2.8, 3.5} // to the end of the game
	lastLaps = [...]float32{0.1, 0.7, 1.3, 1.9, 2.6}           // from the next play of W's highest card to the end

	largePhases = [...]float32{0.6, 1.5, 2.4} // as phases, for what is added on a large deal
)

// Situation is what the policy needs to know of a summary.
type Situation struct {
	size, growth float32 // of L now, and in the known meetings, as shares of the pairs
	wait         float32 // for W's highest card, in the same unit
	undecided    float32 // the part of that wait in which its opponent is still to be won
	shortage     int     // of captors
}

// Situation returns what the policy needs to know.
func (s *Summary) Situation() Situation {
	now := Situation{size: s.share(s.size), growth: s.share(s.sizeAfter - s.size), wait: s.share(s.top[0].block)}
	now.undecided = max(0, now.wait-now.size)
	lack := 0
	for _, c := range s.top {
		lack += int(indicator(c.victim) - indicator(c.captor))
		now.shortage = max(now.shortage, lack)
	}
	return now
}

// Features describes a position at a round of a deal of so many cards. value is the
// estimated length of a good game through it, and the aim is a game of goal rounds.
func (s Situation) Features(round int, value float32, cards, goal int) (features PolicyFeatures) {
	s.describe(&Features{Values: features[:0]}, round, value, cards, goal)
	return features
}

func (s Situation) describe(f *Features, round int, value float32, cards, goal int) {
	const mediumCards = 3000
	large := min(max(0, scale(cards)-scale(beam.UsualCards)), 1) // 1 from ten times the usual size
	played, left := float32(round)/float32(cards), (value-float32(round))/float32(cards)
	left -= float32(large * overrun(played, left))
	f.add("phase", blend(phases[:], left)...)
	f.add("last laps", blend(lastLaps[:], left-s.wait)...)

	capped := func(name string, x float32) { f.add(name, min(max(-1.5, x), 1.5)) }
	capped("size", 5*(s.size-0.5))
	capped("growth", 10*s.growth)
	capped("shortage", float32(min(s.shortage, 12))/5-0.8)
	capped("value over goal", 4*(value-float32(goal))/float32(cards))
	capped("log cards", 3*(scale(min(cards, mediumCards))-scale(beam.UsualCards)))
	capped("odd", float32(cards%2))
	capped("king undecided", min(1, 8*s.undecided))

	for _, share := range blend(largePhases[:], left) {
		f.add("large phase", large*share)
	}
	capped("large size", large*5*(s.size-0.5))
}

// overrun is the part of a long game's time left that the policy is not told of. With much time
// left it lets L grow. But on a large deal the laps of a very small W seldom capture anything,
// so the game would look longer still, and L would grow further.
func overrun(played, left float32) float32 {
	const usualGame, descent, share = 3.2, 1.4, 0.38 // descent is the time that L needs to run out, from its largest
	return max(0, min(played+left-usualGame, share*(left-descent)))
}

// PolicyInputs names the policy's features in their order. Those of one series share a name.
func PolicyInputs() []string {
	f := Features{names: new([]string)}
	Situation{}.describe(&f, 0, 0, beam.UsualCards, 0)
	return *f.names
}

// blend returns a share for each point: 1 in all, divided between the two points around x.
func blend(points []float32, x float32) []float32 {
	i, shares := 1, make([]float32, len(points))
	for i < len(points)-1 && x > points[i] {
		i++
	}
	shares[i] = min(max(0, (x-points[i-1])/(points[i]-points[i-1])), 1)
	shares[i-1] = 1 - shares[i]
	return shares
}
