package analysis

import (
	"context"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"warpath/internal/war"
)

// graph is every state of the games of one size.
type graph struct {
	cards int
	next  [][2]state // by state, then by war.Move
}

// newGraph, like each long computation here, tells progress the share of its
// work that is done.
func newGraph(ctx context.Context, cards int, progress func(float64)) (*graph, error) {
	g := &graph{cards: cards, next: make([][2]state, layer(cards, cards))}
	for w := cards - 1; w > 0; w-- {
		progress(1 - float64(layer(cards, w+1))/float64(g.end()))
		err := g.share(ctx, w, func(from, to state) {
			for s := from; s < to; s++ {
				p := positionAt(cards, w, s)
				g.next[s] = p.successors()
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return g, nil
}

// end is the state of a game that is over. It follows all the others.
func (g *graph) end() state { return state(len(g.next)) }

// pass visits every state but the end, a layer at a time, from the end backward.
func (g *graph) pass(ctx context.Context, visit func(from, to state)) error {
	for w := g.cards - 1; w > 0; w-- {
		if err := g.share(ctx, w, visit); err != nil {
			return err
		}
	}
	return nil
}

// minShare is the fewest states that are worth a goroutine.
const minShare = 1 << 14

// share visits layer w in concurrent parts.
func (g *graph) share(ctx context.Context, w int, visit func(from, to state)) error {
	from, to := layer(g.cards, w), layer(g.cards, w+1)
	part := max(minShare, (to-from)/state(runtime.GOMAXPROCS(0))+1)
	var group sync.WaitGroup
	for ; from+part < to; from += part {
		start := from
		group.Go(func() { visit(start, start+part) })
	}
	visit(from, to)
	group.Wait()
	return ctx.Err()
}

// length is the rounds from a state to the end.
type length uint16

// never is the length of a game that does not end.
const never length = math.MaxUint16

// lengths returns each state's length under the play of a stage. Lengths start at never and
// only fall, so a state keeps never just when no chain of choices leads it to the end.
func (g *graph) lengths(ctx context.Context, by Stage, progress func(float64)) ([]length, error) {
	lengths := make([]length, g.end()+1)
	for s := range g.next {
		lengths[s] = never
	}
	for {
		var changed, ending atomic.Int64
		err := g.pass(ctx, func(from, to state) {
			c, e := g.shorten(lengths, by, from, to)
			changed.Add(c)
			ending.Add(e)
		})
		if err != nil || changed.Load() == 0 {
			return lengths, err
		}
		progress(float64(ending.Load()) / float64(g.end()))
	}
}

// shorten updates a range of lengths from their successors'. It counts those
// that it changed, and those that are now known to end.
func (g *graph) shorten(lengths []length, by Stage, from, to state) (changed, ending int64) {
	for s := from; s < to; s++ {
		next := g.next[s]
		after, other := lengths[next[war.WinnerFirst]], lengths[next[war.LoserFirst]]
		switch takerIsL := next[0] < s; {
		case by == duel && takerIsL:
			after = max(after, other)
		case by != winnerFirst:
			after = min(after, other)
		}
		if after == never {
			continue
		}
		ending++
		if after+1 < lengths[s] {
			lengths[s] = after + 1
			changed++
		}
	}
	return changed, ending
}
