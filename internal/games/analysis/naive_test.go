package analysis

import (
	"fmt"
	"math"
	"slices"

	"warpath/internal/war"
)

// allDeals returns the n! deals of the cards 1 to n with a cards in deck A.
func allDeals(n, a int) []war.Deal {
	orders := [][]war.Card{nil}
	for card := range war.Card(n) {
		var longer [][]war.Card
		for _, order := range orders {
			for place := range len(order) + 1 {
				longer = append(longer, slices.Insert(slices.Clone(order), place, card+1))
			}
		}
		orders = longer
	}
	deals := make([]war.Deal, len(orders))
	for i, order := range orders {
		deals[i] = war.Deal{A: order[:a:a], B: order[a:]}
	}
	return deals
}

// node is a position of the naive analysis, which plays by war.Game, uses no
// symmetry or numbering, and repeats its equations until nothing changes.
type node struct {
	next       []*node // none when the game is over
	winnerPick bool    // the deck with the highest card takes the round

	shortest, winnerFirst, random float64
	forced                        bool
}

type naiveGraph map[string]*node

func (g naiveGraph) node(deal war.Deal) *node {
	key := fmt.Sprint(deal)
	if g[key] != nil {
		return g[key]
	}
	n := &node{forced: true}
	g[key] = n
	if len(deal.A) == 0 || len(deal.B) == 0 {
		return n
	}
	*n = node{shortest: math.Inf(1), winnerFirst: math.Inf(1), winnerPick: war.NewGame(deal).Taker() == deal.Winner()}
	for _, move := range []war.Move{war.WinnerFirst, war.LoserFirst} {
		game := war.NewGame(deal)
		game.Play(move)
		n.next = append(n.next, g.node(game.Position()))
	}
	return n
}

func (g naiveGraph) solve() {
	for changed := true; changed; {
		changed = false
		for _, n := range g {
			if n.next == nil {
				continue
			}
			old, x, y := *n, n.next[0], n.next[1]
			n.shortest = 1 + min(x.shortest, y.shortest)
			n.winnerFirst = 1 + x.winnerFirst
			n.random = 1 + (x.random+y.random)/2
			n.forced = x.forced && y.forced || n.winnerPick && (x.forced || y.forced)
			changed = changed || n.shortest != old.shortest || n.winnerFirst != old.winnerFirst ||
				n.forced != old.forced || n.random-old.random > 1e-10
		}
	}
}

// report needs the deals' nodes to have been solved.
func (g naiveGraph) report(deals []war.Deal) Report {
	r := Report{Deals: len(deals), AllCanEnd: true}
	var fixed []int
	fixedSum := 0.0
	for _, deal := range deals {
		n := g.node(deal)
		r.Shortest.Mean += n.shortest
		r.Shortest.Max = max(r.Shortest.Max, int(n.shortest))
		r.Random.Mean += n.random / float64(len(deals))
		if math.IsInf(n.winnerFirst, 1) {
			r.WinnerFirst.Endless++
		} else {
			fixed = append(fixed, int(n.winnerFirst))
			fixedSum += n.winnerFirst
		}
		if n.forced {
			r.Duel.Forced++
		}
	}
	r.Shortest.Mean /= float64(len(deals))
	if fixed != nil {
		r.WinnerFirst.Mean, r.WinnerFirst.Max = new(fixedSum/float64(len(fixed))), new(slices.Max(fixed))
	}
	return r
}

func solvedNaively(deals []war.Deal) naiveGraph {
	g := naiveGraph{}
	for _, deal := range deals {
		g.node(deal)
	}
	g.solve()
	return g
}
