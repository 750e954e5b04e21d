package analysis

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"warpath/internal/war"
)

// Report sums up the games of some deals. Lengths are in rounds.
type Report struct {
	Deals int `json:"deals"`
	// AllCanEnd says that some moves end the game from every state that has as
	// many cards as one of the deals, whether or not a deal leads to it.
	AllCanEnd bool `json:"all_can_end"`
	// Shortest is play by the best moves.
	Shortest struct {
		Mean float64 `json:"mean"`
		Max  int     `json:"max"`
	} `json:"shortest"`
	// Random is play by coin tosses. Its mean is rounded to six decimals, and
	// has no meaning unless AllCanEnd.
	Random struct {
		Mean float64 `json:"mean"`
	} `json:"random"`
	// WinnerFirst is play with the winning card always under first. The mean and
	// max leave out the endless deals, and are nil if that leaves none.
	WinnerFirst struct {
		Mean    *float64 `json:"mean"`
		Max     *int     `json:"max"`
		Endless int      `json:"endless"`
	} `json:"winner_first"`
	// Duel is play in which each deck orders the cards that it takes. Forced counts
	// the deals that the deck with the highest card can end, whatever the other does.
	Duel struct {
		Forced int `json:"forced"`
	} `json:"duel"`
}

// ErrTooManyCards is wrapped by the error for a game past MaxCards.
var ErrTooManyCards = fmt.Errorf("%w to analyse", war.ErrTooLarge)

// CheckCards reports why games of n cards cannot be analysed.
func CheckCards(n int) error {
	switch {
	case n < 2:
		return fmt.Errorf("cards is %d, and must be at least 2", n)
	case n > MaxCards:
		return fmt.Errorf("%w: %d cards, and the limit is %d", ErrTooManyCards, n, MaxCards)
	}
	return nil
}

// OfCards analyses all n! deals of n cards that have n/2, rounded down, in deck A.
// It calls observe as it goes. The error is that of CheckCards, or of ctx.
func OfCards(ctx context.Context, n int, observe func(Progress)) (Report, error) {
	if err := CheckCards(n); err != nil {
		return Report{}, err
	}
	var deals dealsBySize
	deals[n] = make([]state, 0, factorial[n])
	for _, w := range [2]int{n / 2, n - n/2} { // A holds the highest card, or B does
		for s := layer(n, w); s < layer(n, w+1); s++ {
			deals[n] = append(deals[n], s)
		}
	}
	return deals.analyse(ctx, observe)
}

// OfDeals is like OfCards, for valid deals of any sizes and splits.
func OfDeals(ctx context.Context, given []war.Deal, observe func(Progress)) (Report, error) {
	if len(given) == 0 {
		return Report{}, errors.New("no deals")
	}
	var deals dealsBySize
	for i, deal := range given {
		if err := CheckCards(deal.Size()); err != nil {
			return Report{}, fmt.Errorf("case %d: %w", i+1, err)
		}
		p := positionOf(deal)
		deals[p.n] = append(deals[p.n], p.number())
	}
	return deals.analyse(ctx, observe)
}

// dealsBySize holds the first state of each deal, by its number of cards.
type dealsBySize [MaxCards + 1][]state

func (d *dealsBySize) analyse(ctx context.Context, observe func(Progress)) (Report, error) {
	var sums totals
	for cards, deals := range d {
		if len(deals) == 0 {
			continue
		}
		stage := func(s Stage) func(float64) {
			observe(Progress{Cards: cards, Stage: s})
			return func(done float64) { observe(Progress{Cards: cards, Stage: s, Done: done}) }
		}
		g, err := newGraph(ctx, cards, stage(numbering))
		if err != nil {
			return Report{}, err
		}
		if err := sums.add(ctx, g, deals, stage); err != nil {
			return Report{}, err
		}
	}
	return sums.report(), nil
}

// totals adds up deals of different sizes.
type totals struct {
	deals   int
	trapped bool // some state cannot end
	byStage [Stages]struct{ ended, sum, max int }
	random  float64
}

func (t *totals) add(ctx context.Context, g *graph, deals []state, stage func(Stage) func(float64)) error {
	t.deals += len(deals)
	for by := shortest; by <= duel; by++ {
		tally := &t.byStage[by]
		lengths, err := g.lengths(ctx, by, stage(by))
		if err != nil {
			return err
		}
		if by == shortest && slices.Contains(lengths, never) {
			t.trapped = true
		}
		for _, s := range deals {
			if lengths[s] != never {
				tally.ended++
				tally.sum += int(lengths[s])
				tally.max = max(tally.max, int(lengths[s]))
			}
		}
	}
	if t.trapped { // coin tosses would never settle
		return nil
	}
	mean, err := g.randomMean(ctx, deals, stage(random))
	t.random += mean * float64(len(deals))
	return err
}

func (t *totals) report() Report {
	r := Report{Deals: t.deals, AllCanEnd: !t.trapped}
	if best := t.byStage[shortest]; best.ended > 0 {
		r.Shortest.Mean, r.Shortest.Max = float64(best.sum)/float64(best.ended), best.max
	}
	r.Random.Mean = math.Round(t.random/float64(t.deals)*1e6) / 1e6
	fixed := t.byStage[winnerFirst]
	if fixed.ended > 0 {
		r.WinnerFirst.Mean, r.WinnerFirst.Max = new(float64(fixed.sum)/float64(fixed.ended)), new(fixed.max)
	}
	r.WinnerFirst.Endless = t.deals - fixed.ended
	r.Duel.Forced = t.byStage[duel].ended
	return r
}

// Progress is how far the analysis of one size of game has come.
type Progress struct {
	Cards int
	Stage Stage
	Done  float64 // the share of the stage, from 0 to 1; an estimate that never falls
}

// Stage is a step of an analysis, counted from 0.
type Stage int

const (
	numbering   Stage = iota // the states, and their successors
	shortest                 // the moves are chosen to end the game soonest
	winnerFirst              // they are always war.WinnerFirst
	duel                     // they are chosen by the deck that takes the round: W to end the game, and L not to
	random                   // they are tossed for

	// Stages is the number of stages.
	Stages = int(iota)
)

// String names what the stage works out.
func (s Stage) String() string {
	return [Stages]string{"states", "shortest", "winner first", "duel", "random"}[s]
}
