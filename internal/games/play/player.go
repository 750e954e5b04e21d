package play

import (
	"context"
	"math"

	"warpath/internal/war"
)

// Limits bound the time and memory of a Player. Work is counted in steps: a
// round of a game or sub-game is one, and so is each card of a sub-game, played
// or not. No limit involves a clock, so results are the same on every machine.
type Limits struct {
	// Work is the steps that one deal may take.
	Work int64
	// TotalWork is the steps that all of a Player's deals may take together, or
	// 0 for no such limit. Once it is spent, every further outcome is Unknown.
	TotalWork int64
	// Depth is how many sub-games may be open inside each other. It is also the
	// limit on memory, which does not grow with the rounds: a Player holds at
	// most Depth + 2 games, of up to 512 KiB each. A sub-game is at least two cards
	// smaller than its parent, so a deal of n cards never goes n/2 deep.
	Depth int
}

// checkEvery is the steps between two looks at the context.
const checkEvery = 1 << 16

// Player plays deals by one rule. It is not safe for concurrent use.
type Player struct {
	rule   Rule
	limits Limits
	games  []*game // scratch memory; games[d] is the open game at depth d

	spent     int64 // steps, over all deals
	allowed   int64 // the most that spent may reach in this deal
	nextCheck int64 // when spent passes this, look at allowed and at done
	done      <-chan struct{}
	reached   Limit // why this deal was given up, unless its context ended
}

// game is a game in progress, with the one earlier position that it remembers.
type game struct {
	now, mark position
}

// NewPlayer returns a Player of one of the declared rules.
func NewPlayer(rule Rule, limits Limits) *Player {
	if limits.TotalWork == 0 {
		limits.TotalWork = math.MaxInt64
	}
	return &Player{rule: rule, limits: limits}
}

// Play plays a valid deal until it ends, repeats or reaches a limit. The error
// is ErrZeroCard, or ctx's own as soon as ctx ends.
func (p *Player) Play(ctx context.Context, deal war.Deal) (Result, error) {
	if err := p.rule.Check(deal); err != nil {
		return Result{}, err
	}
	p.allowed = p.spent + min(p.limits.Work, p.limits.TotalWork-p.spent)
	p.nextCheck, p.done, p.reached = p.spent, ctx.Done(), ""

	result, ok := p.play(deal)
	switch {
	case ok:
		return result, nil
	case p.reached != "":
		return Result{Outcome: Unknown, Limit: p.reached}, nil
	}
	return Result{}, ctx.Err()
}

// play, like each method below it, returns false when the deal must be given up.
func (p *Player) play(deal war.Deal) (Result, bool) {
	g := p.gameAt(0)
	g.now.deal(deal)
	rounds, cycle, ok := p.run(g, 0)
	switch {
	case !ok:
		return Result{}, false
	case cycle > 0 && p.rule == Recursive:
		return p.firstRepeat(g, deal, cycle)
	case cycle > 0:
		return Result{Outcome: Endless, Cycle: cycle}, true
	case g.now[sideB].size == 0:
		return Result{Outcome: Ended, Winner: war.A, Rounds: rounds, Score: g.now[sideA].score}, true
	}
	return Result{Outcome: Ended, Winner: war.B, Rounds: rounds, Score: g.now[sideB].score}, true
}

// run plays g.now until a deck is empty, or until it has been once round a
// cycle, whose length it then returns.
func (p *Player) run(g *game, depth int) (rounds, cycle int64, ok bool) {
	// Marks are at least a round a card apart, so they cost a constant a round.
	nextMark := int64(g.now[sideA].size + g.now[sideB].size)
	markedAt := int64(0)
	for p.round(&g.now, depth) {
		rounds++
		switch {
		case g.now.over():
			return rounds, 0, true
		case markedAt > 0 && g.now.equal(&g.mark):
			return rounds, rounds - markedAt, true
		case rounds == nextMark:
			g.mark.copyTop(&g.now, g.now[sideA].size, g.now[sideB].size)
			markedAt, nextMark = rounds, 2*rounds
		}
	}
	return 0, 0, false
}

// firstRepeat ends a whole recursive game that is known to have a cycle.
func (p *Player) firstRepeat(g *game, deal war.Deal, cycle int64) (Result, bool) {
	ahead, behind := &g.now, &g.mark
	ahead.deal(deal)
	behind.deal(deal)
	rounds := int64(0)
	for ; rounds < cycle || !ahead.equal(behind); rounds++ {
		if !p.round(ahead, 0) || rounds >= cycle && !p.round(behind, 0) {
			return Result{}, false
		}
	}
	return Result{Outcome: Ended, Winner: war.A, Rounds: rounds, Score: ahead[sideA].score}, true
}

// round plays one round of the game at a depth.
func (p *Player) round(now *position, depth int) bool {
	if !p.spend(1) {
		return false
	}
	cards := [2]war.Card{now[sideA].pop(), now[sideB].pop()}
	taker := sideA
	if cards[sideB] > cards[sideA] {
		taker = sideB
	}
	if a, b := int(cards[sideA]), int(cards[sideB]); p.rule == Recursive && a <= now[sideA].size && b <= now[sideB].size {
		var ok bool
		if taker, ok = p.subGame(now, a, b, depth+1); !ok {
			return false
		}
	}
	first := taker
	if p.rule == LoserFirst {
		first ^= 1
	}
	now[taker].push(cards[first])
	now[taker].push(cards[first^1])
	return true
}

// subGame returns the side that wins with the top a and b cards of the decks.
func (p *Player) subGame(parent *position, a, b, depth int) (winner int, ok bool) {
	if !p.spend(int64(a + b)) {
		return 0, false
	}
	if parent[sideA].highest(a) > parent[sideB].highest(b) {
		return sideA, true
	}
	if depth > p.limits.Depth {
		p.reached = LimitDepth
		return 0, false
	}
	g := p.gameAt(depth)
	g.now.copyTop(parent, a, b)
	_, cycle, ok := p.run(g, depth)
	if cycle > 0 { // A has no other way to win without the highest card
		return sideA, ok
	}
	return sideB, ok
}

func (p *Player) gameAt(depth int) *game {
	if depth == len(p.games) {
		p.games = append(p.games, new(game))
	}
	return p.games[depth]
}

// spend counts steps that are about to be taken, and reports whether they may be.
func (p *Player) spend(steps int64) bool {
	p.spent += steps
	return p.spent <= p.nextCheck || p.check()
}

func (p *Player) check() bool {
	select {
	case <-p.done:
		return false
	default:
	}
	if p.spent > p.allowed {
		p.spent, p.reached = p.allowed, LimitWork
		if p.allowed == p.limits.TotalWork {
			p.reached = LimitTotalWork
		}
		return false
	}
	p.nextCheck = min(p.spent+checkEvery, p.allowed)
	return true
}
