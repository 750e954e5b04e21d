package bound

const (
	// maxTop is the most top cards that are followed. More add very little.
	maxTop = 32

	// MaxLaps is more laps than a card needs to capture maxTop cards.
	MaxLaps = 8
)

// window is the rounds from one up to but not including another.
type window struct{ from, to int32 }

// track has a window for each time that a top card may be shown, if it stays in its deck.
type track struct {
	windows [MaxLaps]window
	laps    int

	// hunts is the number of its laps in which a card of W may capture top cards.
	hunts int
}

// meet returns the number of t's laps from the first in which it can meet other.
// It returns 0 if there is none, and may do so if that is no more than t.hunts.
func (t *track) meet(other *track) int {
	for i, j := 0, 0; i < t.laps-t.hunts && j < other.laps; {
		switch a, b := t.windows[i], other.windows[j]; {
		case a.to <= b.from:
			i++
		case b.to <= a.from:
			j++
		default:
			return t.laps - i
		}
	}
	return 0
}

// The most top cards that one card and its captives can capture in so many laps:
// in any game, and in one whose blocks each show at most one of them. Read only.
var (
	Captures         = [MaxLaps]int{0, 1, 3, 7, 15, 31, 63, 127}
	CapturesInBlocks = [MaxLaps]int{0, 1, 2, 4, 7, 12, 20, 33}
)

// horizon says where won pairs can land in a game that ends by a limit.
type horizon struct {
	wins  []span // as in meetings
	now   int    // the rounds played
	endL  int    // L's end now
	size  int    // the cards in the deal
	limit int    // the game has at most this many rounds
	step  int    // the rounds in a block: 2 if the decks are aligned, else 1
	spare int    // how many wins above the least L can have had, at any known round
}

// newHorizon takes a limit that the known meetings do not refute.
func newHorizon(p *Position, m *meetings, limit int) horizon {
	h := horizon{
		wins: m.wins, now: p.Round, endL: len(p.L.Cards), size: p.Size(), limit: limit,
		step: 2, spare: (limit - m.bound(p)) / 2,
	}
	if !p.Aligned() {
		h.step, h.spare = 1, h.spare+1
	}
	return h
}

// leastEndL and mostEndL bound L's end after a number of rounds.
func (h *horizon) leastEndL(rounds int) int {
	return h.endL + 2*int(h.wins[min(rounds-h.now, len(h.wins)-1)].least)
}

func (h *horizon) mostEndL(rounds int) int {
	known := min(rounds-h.now, len(h.wins)-1)
	wins := h.wins[known]
	return min(h.limit, h.endL+2*(min(int(wins.most), int(wins.least)+h.spare)+rounds-h.now-known))
}

// followW fills in the track of a card of W, and reports whether it had room.
func (h *horizon) followW(t *track, first window) bool {
	from, to := int(first.from), int(first.to)
	for t.laps, t.hunts = 0, 0; from < h.limit; t.laps++ {
		if t.laps == MaxLaps-1 {
			return false
		}
		to = min(to, h.limit)
		t.windows[t.laps] = window{int32(from), int32(to)}
		from, to = max(from+h.step, h.size+2*from-h.mostEndL(from)), h.size+2*to-h.leastEndL(to)
	}
	return true
}

// followL fills in the track of a card of L. The last window runs to the limit.
func (h *horizon) followL(t *track, first window) {
	from, to := int(first.from), int(first.to)
	for t.laps = 0; to < h.limit && t.laps < MaxLaps-1; t.laps++ {
		t.windows[t.laps] = window{int32(from), int32(to)}
		from, to = max(from+h.step, h.leastEndL(from)), h.mostEndL(to)
	}
	t.windows[t.laps] = window{int32(from), int32(h.limit)}
	t.laps++
}

// place is where a top card lies.
type place struct {
	window
	inL bool
}

// laps is the argument from the laps that L's top cards need.
type laps struct {
	places []place // by rank
	w, l   [maxTop]track
}

// find notes where the top cards lie.
func (a *laps) find(p *Position) {
	highest, aligned := p.Size()-1, p.Aligned()
	a.places = make([]place, min(maxTop, p.Size()))
	for _, deck := range [2]*Deck{&p.W, &p.L} {
		for i, card := range deck.Cards[p.Round:] {
			rank := highest - int(card)
			if rank >= len(a.places) {
				continue
			}
			from := p.Round + i&^1
			to := from + 2
			if !aligned {
				from, to = deck.places(p.Round+i, p.Round)
			}
			a.places[rank] = place{window{int32(from), int32(to)}, deck == &p.L}
		}
	}
}

// refute looks for a number of top cards of which W cannot capture all of L's within the horizon.
func (a *laps) refute(h *horizon) bool {
	growth := &Captures
	if h.step == 2 {
		growth = &CapturesInBlocks
	}
	hunters, prey := a.w[:0], a.l[:0]
	for _, place := range a.places {
		if !place.inL {
			hunters = hunters[:len(hunters)+1]
			hunter := &hunters[len(hunters)-1]
			if !h.followW(hunter, place.window) {
				break
			}
			for i := range prey { // these are higher, so the meeting itself captures nothing
				hunter.hunts = max(hunter.hunts, hunter.meet(&prey[i])-1)
			}
			continue
		}
		for i := range prey {
			if prey[i].windows[0].from == place.from { // two may fall in one block
				growth = &Captures
			}
		}
		prey = prey[:len(prey)+1]
		lowest := &prey[len(prey)-1]
		h.followL(lowest, place.window)
		captures := 0
		for i := range hunters {
			hunter := &hunters[i]
			hunter.hunts = max(hunter.hunts, hunter.meet(lowest))
			captures += growth[hunter.hunts]
		}
		if captures < len(prey) {
			return true
		}
		if captures >= len(a.places)-len(hunters) { // enough even if L holds all the rest
			break
		}
	}
	return false
}
