package model

import (
	"slices"

	"warpath/internal/search/sweep/beam"
)

// Features are the inputs of the value net. They describe a summary by numbers that
// are near zero and mean the same for any number of cards.
type Features struct {
	Values []float32
	names  *[]string // if set, it collects the name of each value
}

func (f *Features) add(name string, values ...float32) {
	f.Values = append(f.Values, values...)
	if f.names != nil {
		*f.names = append(*f.names, slices.Repeat([]string{name}, len(values))...)
	}
}

// valueInputs names the features in their order. Those of one series share a name.
func valueInputs() []string {
	f := Features{names: new([]string)}
	f.Describe(&Summary{pairs: 1, cards: 2})
	return *f.names
}

// Describe sets the features to those of a summary.
func (f *Features) Describe(s *Summary) {
	f.Values = f.Values[:0]
	f.addSizes(s)
	f.addBulk(s)
	f.addShortage(s)
	f.addSchedule(s)
	f.addAim(s)
	f.addEscort(s)
	f.addPlan(s)

	var room [NeededVictims]int32
	victims := s.VictimBlocks(room[:0])
	f.addReach(s, victims)
	f.addGaps(victims)
}

// share is a number of blocks or pairs, as a share of all the pairs.
func (s *Summary) share(blocks int32) float32 { return float32(blocks) / float32(s.pairs) }

// scale is the logarithm of a count, about −1 for none and 2 for a thousand.
func scale[T int | int32](count T) float32 {
	return float32(beam.Log2Codes()[count+1]*(0.3/beam.CodesPerBit)) - 1
}

func indicator(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}

// addSizes tells the sizes of the decks, and where W's highest card is in its lap.
func (f *Features) addSizes(s *Summary) {
	king := s.top[0]
	undecided := s.share(max(0, king.block-s.size))
	f.add("size", 2*s.share(s.size)-0.7)
	f.add("size after", 2*s.share(s.sizeAfter)-0.7)
	f.add("log size", scale(s.size))
	f.add("log size after", scale(s.sizeAfter))
	f.add("log pairs", scale(s.pairs)-1.7)
	f.add("king wait", 2*s.share(king.block)-0.7)
	f.add("king open meeting", s.share(s.nextOpen(king))-0.7)
	f.add("king is open", indicator(s.isOpen(king)))
	f.add("king undecided", 2*undecided)
	f.add("king undecided, capped", min(1, 8*undecided))
	f.add("opening", 4*s.share(s.opening))
	f.add("odd", float32(s.cards%2))
}

// addBulk tells how strong the mass of each deck is.
func (f *Features) addBulk(s *Summary) {
	for band, count := range s.victims {
		f.add("victims in band", 3*float32(count<<min(band+1, bands-1))/float32(s.cards)-1)
	}
	for deck, pairs := range [2]int32{s.pairs - s.size, s.size} {
		all := float32(pairs) * float32(s.cards)
		f.add("mean higher rank", 6*(float32(s.rankSums[deck][0])/all-0.35))
		f.add("mean lower rank", 6*(float32(s.rankSums[deck][1])/all-0.7))
	}
}

// addShortage tells by how many W's captors fall short of L's top cards. The game
// can end in a lap only if each victim has a captor of its own above it.
func (f *Features) addShortage(s *Summary) {
	var (
		lack, most           int // counting captors
		lackLater, mostLater int // counting all of W's cards, which are captors a lap later
		uncovered            int
		victims, others      int
		ranks                [2][4]float32
	)
	for rank, c := range s.top {
		lack += int(indicator(c.victim) - indicator(c.captor))
		if c.victim {
			lackLater++
			most, mostLater = max(most, lack+1), max(mostLater, lackLater+1)
			uncovered += int(indicator(lack > 0))
			if victims++; victims <= len(ranks[beam.DeckL]) {
				ranks[beam.DeckL][victims-1] = scale(topCards) - scale(rank)
			}
		} else if lackLater--; rank > 0 {
			if others++; others <= len(ranks[beam.DeckW]) {
				ranks[beam.DeckW][others-1] = scale(topCards) - scale(rank)
			}
		}
		if rank >= 3 && rank&(rank+1) == 0 { // among the top 4, 8, 16, 32 and 64
			f.add("shortage in top", float32(min(most, 16))/3-0.5)
			f.add("victims in top", float32(victims)/float32(rank+1)*2-1)
		}
	}
	for step := range 10 {
		f.add("shortage above", indicator(most > step))
	}
	for step := range 7 {
		f.add("later shortage above", indicator(mostLater > step))
	}
	f.add("uncovered victims", 2*scale(uncovered))
	f.add("captor rank", ranks[beam.DeckW][:]...)
	f.add("victim rank", ranks[beam.DeckL][:]...)
}

// plannedVictims is how many of L's cards the schedule and the aim look at.
const plannedVictims = 8

// addSchedule tells when L's best 1, 2, 4 and 8 cards would all be captured,
// if each captor took one in each lap. A captive is a captor
// from its second lap on, so their numbers grow as 1, 1, 2, 3, 5.
func (f *Features) addSchedule(s *Summary) {
	var (
		room    [plannedVictims + 1]int32
		arrival = room[:0] // of the earliest captors so far, in order
		lap     = s.pairs - s.sizeAfter/2
		victims int
		done    int32
	)
	for _, c := range s.top {
		if c.captor {
			arrival = append(arrival, s.nextOpen(c))
			for i := len(arrival) - 1; i > 0 && arrival[i] < arrival[i-1]; i-- {
				arrival[i], arrival[i-1] = arrival[i-1], arrival[i]
			}
			arrival = arrival[:min(len(arrival), plannedVictims)]
		}
		if !c.victim {
			continue
		}
		victims++
		left, laps, each, next := victims, int32(0), 1, 1
		for ; left > each*len(arrival); laps++ {
			left, each, next = left-each*len(arrival), next, each+next
		}
		done = max(done, arrival[(left-1)/each]+laps*lap)
		if victims&(victims-1) == 0 {
			f.add("schedule", s.share(done-s.top[0].block)-1)
		}
		if victims == plannedVictims {
			break
		}
	}
	for count := 1; count <= plannedVictims; count *= 2 {
		if count > victims {
			f.add("schedule", s.share(done-s.top[0].block)-1)
		}
	}
}

// addAim tells how hard L's size must be steered for its best cards to meet W's
// highest at its next open meeting. It is a histogram of the pairs to gain or lose
// per block, for the best victim, the next two, and the rest.
func (f *Features) addAim(s *Summary) {
	const (
		bins     = 5
		binWidth = 0.25
	)
	var (
		histograms [3][bins]float32
		king       = s.top[0]
		target     = s.nextOpen(king)
		victims    int
	)
	lead := s.pairs/25 + 1 // the time for steering, besides the victim's own wait
	if !s.isOpen(king) {
		lead += king.block
	}
	for _, c := range s.top {
		if !c.victim || victims == plannedVictims {
			continue
		}
		gentlest := float32(bins)
		for block, laps := c.block, 0; laps < 3; laps++ {
			landing := s.landing(block)
			if slope := float32(landing-target) / float32(block+lead); slope*slope < gentlest*gentlest {
				gentlest = slope
			}
			block = landing
		}
		for bin := range bins {
			off := float32(gentlest/binWidth) + bins/2 - float32(bin)
			histograms[min(2, (victims+1)/2)][bin] += max(0, 1-max(off, -off))
		}
		victims++
	}
	for _, histogram := range histograms {
		f.add("aim", histogram[:]...)
	}
}

// addEscort tells of the top cards that travel with W's highest.
func (f *Features) addEscort(s *Summary) {
	const escortRanks, escortReach = 24, 16
	var escorts, captures, losses float32
	var first, last int32
	for _, c := range s.top[1:escortRanks] {
		losses += indicator(!c.inL && c.victim)
		if distance := c.block - s.top[0].block; max(distance, -distance) < escortReach && !c.victim {
			escorts += indicator(!c.inL)
			captures += indicator(c.inL)
			first, last = min(first, distance), max(last, distance)
		}
	}
	f.add("escorts", (escorts-2)/2)
	f.add("escort captures", captures-1)
	f.add("top losses", losses/2)
	f.add("escort spread", 2*scale(last-first)+1)
}

// addPlan tells of the best plan; see plan.go.
func (f *Features) addPlan(s *Summary) {
	best := s.plan()
	capped := func(x float32) float32 { return min(max(-2, x), 2) }
	f.add("plan cost", 1.5*(min(5, best.cost-s.share(s.KingWait()))-1.5))
	for _, slope := range best.slopes {
		f.add("plan slope", capped(3*slope))
	}
	f.add("plan strain", capped(8*best.strain))
	f.add("plan laps", float32(best.laps-3)/2)
}

// addReach tells which slopes of W's size put its highest card across from a victim that
// lies in L already.
func (f *Features) addReach(s *Summary, victims []int32) {
	const binWidth, level = 0.2, 2 // level is the bin of slope 0
	var nearest [6]float32
	for _, block := range victims {
		if king := s.top[0]; block > king.block && !s.isOpen(king) {
			slope := float32(block-king.block-(s.pairs-s.size)) / float32(king.block+s.pairs/25+1)
			for bin := range nearest {
				off := float32(slope/binWidth) + level - float32(bin)
				nearest[bin] = max(nearest[bin], 1-max(off, -off))
			}
		}
	}
	f.add("reach", nearest[:]...)
}

// addGaps tells how close the victims lie: the narrowest gaps, and how many are within some reaches.
func (f *Features) addGaps(victims []int32) {
	const wide = 200 // blocks
	narrowest := [...]int32{wide, wide, wide}
	for i := 1; i < len(victims); i++ {
		gap := victims[i] - victims[i-1]
		for j, held := range narrowest {
			narrowest[j], gap = min(held, gap), max(held, gap)
		}
	}
	for _, gap := range narrowest {
		f.add("narrowest gap", scale(gap))
	}
	for _, reach := range [...]int32{1, 3, 7, 15} {
		var count float32
		for i := 1; i < len(victims); i++ {
			count += indicator(victims[i]-victims[i-1] <= reach)
		}
		f.add("close victims", (count-1)/2)
	}
}
