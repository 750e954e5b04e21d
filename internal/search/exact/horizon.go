package exact

// orders is a set of the ways in which the two pairs that meet in a round can lie.
// Bit 2j+i stands for move i of the round that won W's pair, and move j of L's.
type orders uint8

const everyOrder orders = 0b1111

// The bits of a round's fresh, for the decks that bring up a new pair in it.
const (
	freshW = 1 << deckW
	freshL = 1 << deckL
)

// freed adds the orders that differ from one of a set only in the fresh decks.
var freed = func() (table [4][16]orders) {
	for o := range everyOrder + 1 {
		anyW, anyL := (o|o>>1)&0b0101*0b11, (o|o>>2)&0b0011*0b101
		table[0][o], table[freshW][o], table[freshL][o], table[freshW|freshL][o] = o, anyW, anyL, everyOrder*min(o, 1)
	}
	return table
}()

// tally counts the most rounds that one deck can win in a stretch of the known meetings.
// It carries the orders in which the deck has won that many, and takes all others to
// have won just one fewer.
type tally struct {
	wins int
	best orders
}

// free forgets the orders of the fresh decks' pairs.
func (t tally) free(fresh uint8) tally { return tally{t.wins, freed[fresh%4][t.best%16]} }

// add counts a round that the deck may win in some orders.
func (t tally) add(may orders) tally {
	wins, best := t.wins, t.best|may
	if t.best&may != 0 {
		wins, best = wins+1, t.best&may
	}
	return tally{wins, best}
}

// meeting is a round for which both decks have a cell.
type meeting struct {
	mayW  orders // those in which W may win it
	fresh uint8
	reach int // the most that L's end can be before it
	owed  int // the least by which it and the later meetings move L's end
}

// horizon bounds L's end after each number of rounds, in the games that end within the limit.
type horizon struct {
	meetings    [MaxRounds + 1]meeting
	least, most [MaxRounds + 1]int
}

// count follows the known meetings, and returns the least that L's end can be after them.
func (h *horizon) count(p *position) int {
	now, known, end := p.now, p.known(), p.end[deckL]
	w, l := tally{best: everyOrder}, tally{best: everyOrder}
	for r := now; r < known; r++ {
		m := &h.meetings[r]
		h.least[r], m.reach = end+2*(r-now-w.wins), end+2*l.wins
		var mayL orders
		m.mayW, mayL = p.mayWin(r)
		m.fresh = bit(p.pairAt(r, deckW))*freshW | bit(p.pairAt(r, deckL))*freshL
		w, l = w.free(m.fresh).add(m.mayW), l.free(m.fresh).add(mayL)
	}
	h.least[known], h.meetings[known] = end+2*(known-now-w.wins), meeting{reach: end + 2*l.wins}

	w = tally{best: everyOrder}
	for r := known - 1; r >= now; r-- {
		m := &h.meetings[r]
		w = w.add(m.mayW).free(m.fresh)
		m.owed = 2 * (known - r - w.wins)
	}
	return h.least[known]
}

// allow fills in the horizon up to a limit, for the games in which L's end
// is at most so high after the known meetings.
func (h *horizon) allow(p *position, end, limit int) {
	known := p.known()
	for r := p.now; r <= known; r++ {
		h.most[r] = min(h.meetings[r].reach, end-h.meetings[r].owed)
	}
	least, most := h.least[known], h.most[known]
	for r := known + 1; r <= limit; r++ {
		most = min(most+2, limit)
		h.least[r], h.most[r] = least, most
	}
}

// mayWin returns the orders in which each deck may win a round.
func (p *position) mayWin(r int) (w, l orders) {
	w0, w1 := p.byMove(cellAt(r, deckW))
	l0, l1 := p.byMove(cellAt(r, deckL))
	overW0, overW1, overL0, overL1 := p.above(w0), p.above(w1), p.above(l0), p.above(l1)
	return ordersOf(w0&overL0, w1&overL0, w0&overL1, w1&overL1), ordersOf(l0&overW0, l0&overW1, l1&overW0, l1&overW1)
}

// byMove returns the cards that a cell may hold after each move of the round that filled it.
func (p *position) byMove(c cell) (set, set) {
	return p.domains[c] & p.domains[p.sources[c][0]], p.domains[c] & p.domains[p.sources[c][1]]
}

// ordersOf returns the orders whose set is not empty.
func ordersOf(a, b, c, d set) orders {
	return orders(bit(a != 0) | bit(b != 0)<<1 | bit(c != 0)<<2 | bit(d != 0)<<3)
}

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}
