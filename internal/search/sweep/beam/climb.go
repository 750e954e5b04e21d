package beam

import "slices"

// A beam search orders a pair for the sake of the next lap. Once the laps after that have
// been played, another order is often seen to be better. Turning the pair over then makes
// its two cards exchange their futures:
//
//	W's pair   one lap later    two laps later    now
//	  3 9      3 beats 2        3 beats 1         W holds the 3
//	           9 loses to 12    9 beats 0         L holds the 9
//
//	  9 3      9 beats 2        9 beats 1         W holds the 9
//	           3 loses to 12    3 beats 0         L holds the 3
//
// If every round keeps its winner, as here, all the other cards stay where they are. So the
// game can be changed far in its past, at the cost of following two cards. Hill climbing
// with such exchanges leaves the decks' sizes as they were, and L with weaker cards.

// aboveL is the weight of a card above all of L's. A beam search needs none, but an exchange could give one back.
const aboveL = 4 * TopWeight

// Climber improves the position on a table by hill climbing.
type Climber struct {
	table   *Table
	landing []int32 // by round: when the pair that was won in it is played
	known   int     // the round from which the meetings are not known
	prices  []price // by card

	// The exchange in hand: the card that takes over from each, which for most is
	// itself, and the places where that happens, in rounds played and still to come.
	successor    []uint16
	played, held []place
}

// place is where a card lies on a table.
type place struct{ deck, round int32 }

// price is what a card adds to the cost of a position.
type price struct {
	lost [2]card // in a known meeting, by its deck
	inL  int32   // the mean of its two weights
	low  int32   // half their difference, if it is the lower card of a pair whose meeting is not known
}

// Climb tries to turn each pair that has been played, and keeps the turns that do not raise the
// cost. The table must be at a block. It returns how many positions it tried.
func (c *Climber) Climb(t *Table, costs *Costs) (tries int64) {
	c.start(t, costs)
	for round := min(t.dealt[DeckW], t.dealt[DeckL]); round < t.Round(); round++ {
		w, l := t.startsPair(DeckW, round), t.startsPair(DeckL, round)
		if w && l { // which swaps a couple, if one deck took both rounds
			c.try(round, DeckW, DeckL)
		}
		if w {
			c.try(round, DeckW)
		}
		if l {
			c.try(round, DeckL)
		}
		tries += int64(oneIf(w && l) + oneIf(w) + oneIf(l))
	}
	return tries
}

func (c *Climber) start(t *Table, costs *Costs) {
	c.table, c.known = t, t.Round()+min(t.Size(DeckW), t.Size(DeckL))&^1
	c.landing = slices.Grow(c.landing[:0], t.Round())[:t.Round()]
	for deck, wonIn := range t.wonIn {
		for round := t.dealt[deck]; round < len(wonIn); round += 2 {
			c.landing[wonIn[round]] = int32(round)
		}
	}
	c.successor, c.prices = c.successor[:0], c.prices[:0]
	for i, code := range costs.Codes {
		w, l := int32(aboveL), int32(aboveL)
		if code <= topOfL {
			w, l = costs.weigh(code, DeckW), costs.weigh(code, DeckL)
		}
		rank := Code(i) // in the same order as the codes
		c.prices = append(c.prices, price{lost: [...]card{makeCard(rank, w), makeCard(rank, -l)}, inL: (w + l) / 2, low: (w - l) / 2})
		c.successor = append(c.successor, uint16(i))
	}
}

// try turns over the pairs that some decks play from a round on, if that is possible and costs nothing.
func (c *Climber) try(round int, decks ...int) {
	t := c.table
	for _, deck := range decks {
		x, y := t.cards[deck][round], t.cards[deck][round+1]
		c.successor[x], c.successor[y] = y, x
	}
	c.played, c.held = c.played[:0], c.held[:0]
	possible := true
	for _, deck := range decks {
		possible = possible && c.follow(int32(deck), int32(round)) && c.follow(int32(deck), int32(round+1))
	}
	if possible {
		if c.exchangeHeld() <= 0 {
			c.exchange(c.played)
			for _, deck := range decks {
				t.moves[t.wonIn[deck][round]] ^= 1
			}
		} else {
			c.exchange(c.held)
		}
	}
	for _, deck := range decks {
		x, y := t.cards[deck][round], t.cards[deck][round+1]
		c.successor[x], c.successor[y] = x, y
	}
}

// follow lists the places of a card from one of them on, and reports whether all its rounds keep their winners.
func (c *Climber) follow(deck, round int32) bool {
	cards := &c.table.cards
	for card := cards[deck][round]; int(round) < len(c.landing); round += oneIf(cards[deck][round] != card) {
		w, l := cards[DeckW][round], cards[DeckL][round]
		if l > w != (c.successor[l] > c.successor[w]) {
			return false
		}
		c.played = append(c.played, place{deck, round})
		deck, round = oneIf(l > w), c.landing[round]
	}
	c.held = append(c.held, place{deck, round})
	return true
}

func (c *Climber) exchange(places []place) {
	for _, p := range places {
		card := &c.table.cards[p.deck][p.round]
		*card = c.successor[*card]
	}
}

// exchangeHeld makes the exchange in the cards still to be played, and returns the rise in the cost.
func (c *Climber) exchangeHeld() (rise int32) {
	for i, p := range c.held {
		rise -= c.cost(p)
		c.exchange(c.held[i : i+1])
		rise += c.cost(p)
	}
	return rise
}

// cost is the part of the position's cost that depends on a place: that of its meeting if it is
// known, and else that of its pair.
func (c *Climber) cost(p place) int32 {
	t, round := c.table, int(p.round)
	if round < c.known {
		round -= (round - t.Round()) & 1
		w0, w1 := &c.prices[t.cards[DeckW][round]], &c.prices[t.cards[DeckW][round+1]]
		l0, l1 := &c.prices[t.cards[DeckL][round]], &c.prices[t.cards[DeckL][round+1]]
		return l0.inL + l1.inL + foreseen(hand{w0.lost[DeckW], w1.lost[DeckW]}, hand{l0.lost[DeckL], l1.lost[DeckL]})
	}
	round -= (round - t.dealt[p.deck]) & 1
	x, y := t.cards[p.deck][round], t.cards[p.deck][round+1]
	return c.prices[min(x, y)].low + oneIf(p.deck == DeckL)*(c.prices[x].inL+c.prices[y].inL)
}
