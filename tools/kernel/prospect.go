package main

import "warpath/tools/kernel/simd"

// prospect is what the choices of a vector of states have in common. What is foreseen
// under the shorter deck is doubled, and is zero where neither deck is shorter.
type prospect struct {
	gap, wait         simd.Vector // as in the plain kernel
	shorterW, wideGap simd.Mask
	shorter           deck
	opposite          [partner + 1]hand
	swap              simd.Vector // what a late swap adds to the meeting before, with its bit
	pending           card
}

func (p *pricer) survey(here place, sizeL simd.Vector) {
	sizeW := p.pairs.Sub(sizeL)
	p.gap = sizeW.Sub(sizeL)
	p.wait = sizeW.Sub(p.lapStart).Mul(p.lapPrice).Add(sizeW.Sub(p.lateStart).Max(p.zero).Mul(p.latePrice))
	p.shorterW, p.wideGap = p.zero.Greater(p.gap), p.gap.Max(p.zero.Sub(p.gap)).Greater(p.Each(1))
	p.pending = p.card(here.row("pending").Load(), p.w)

	longerW := p.gap.Min(p.Each(1)).Max(p.Each(-1))
	p.shorter = p.doubled(p.zero.Sub(longerW))
	longer := p.doubled(longerW)
	for i := range p.opposite {
		p.opposite[i] = p.hand(here.nthRow("opposite", i).Load(), longer)
	}
	ours := p.hand(here.nthRow("opposite", last).Load(), p.shorter)
	p.swap = foreseen(ours, p.opposite[firstFree]).Sub(foreseen(ours, p.opposite[partner])).Plus(1)
}

// entrant is a card in play, with its swings against each opposite pair if it goes under the shorter deck.
type entrant struct {
	card
	against [partner + 1]swings
}

type entrants [2]entrant

func (p *pricer) enter(h hand) entrants { return entrants{p.entrant(h[0]), p.entrant(h[1])} }

func (p *pricer) entrant(c card) entrant {
	e, under := entrant{card: c}, c.in(p.shorter)
	for i, theirs := range p.opposite {
		e.against[i] = under.against(theirs)
	}
	return e
}

// outlook is what is foreseen of a pair if it takes the first or the second free place under the shorter deck.
type outlook [2]simd.Vector

// foresee returns the outlooks of the pair won with a and of that won with b.
func (p *pricer) foresee(m *matching) (withA, withB outlook) {
	meet := func(c, d entrant, theirs int) simd.Vector { return c.against[theirs].with(d.against[theirs]) }
	if !p.odd {
		of := func(c, d entrant) outlook {
			return outlook{meet(c, d, firstFree).Min(meet(c, d, partner).Add(p.swap)), meet(c, d, secondFree)}
		}
		return of(m.a, m.x), of(m.b, m.y)
	}

	// Under W, a winning card joins the card that was waiting: the pending card in the
	// first place, and in the second the one that lost to a. And a always plays first.
	pending := p.entrant(p.pending)
	withA[0] = p.shorterW.Select(meet(m.a, pending, firstFree), meet(m.a, m.x, firstFree))
	withB[0] = p.shorterW.Select(meet(m.b, pending, firstFree), meet(m.b, m.y, firstFree))
	withB[1] = p.shorterW.Select(meet(m.b, m.x, secondFree), meet(m.b, m.y, secondFree))
	return withA, withB
}
