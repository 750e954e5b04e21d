package beam

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

func fastest() kernels { return runnable[len(runnable)-1] }

// drawStart draws a position from which a beam search can start, with prices for it.
func drawStart(t *rapid.T, maxCards int) (*Table, *Costs) {
	var game Table
	game.Reset(wartest.Deals(2, maxCards).Draw(t, "deal").Canonical())
	for opening := rapid.IntRange(0, maxCards).Draw(t, "opening"); !game.Over() && (opening > 0 || !game.AtBlock()); opening-- {
		game.Play(war.Move(game.Round() * 7 / 3 % 2))
	}
	if game.Over() {
		t.Skip("the game ended in the opening")
	}
	var p Costs
	p.Set(&game, drawParams(t), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)))
	return &game, &p
}

// drawParams draws a set of parameters in which any parameter may be at either end of its range.
func drawParams(t *rapid.T) *Params {
	var offsets Offsets
	for i := range offsets {
		offsets[i] = rapid.SampledFrom([]float32{0, 1, -1, 2, -2, 50, -50}).Draw(t, "offsets")
	}
	return new(MiddleParams.Moved(offsets))
}

// laneState is all that a lane hands on to the next block.
type laneState struct {
	size, cost, buffer, pending int32
}

func (p *Search) laneStates() (states []laneState) {
	for i := int32(margin); i < margin+p.count; i++ {
		if state := (laneState{size: p.lowest + i - margin, cost: p.cost[i], buffer: p.buffer[i]}); state.buffer != 0 {
			if p.odd {
				state.pending = p.pending[i]
			}
			states = append(states, state)
		}
	}
	return states
}

func TestKernelsAgree(t *testing.T) {
	t.Parallel()
	if fastest().name == plainKernels.name {
		t.Skip("this processor or build has no vector kernel")
	}
	plain, fast := &Search{kernels: plainKernels}, &Search{}
	wartest.Check(t, func(t *rapid.T) {
		fast.UseKernel(rapid.SampledFrom(Kernels()[1:]).Draw(t, "kernel"))
		game, costs := drawStart(t, 700)
		width := rapid.IntRange(1, MaxWidth).Draw(t, "width")
		limit := game.Round() + rapid.SampledFrom([]int{1500, 400, 30}).Draw(t, "rounds")
		plain.Start(game, costs, width, limit)
		fast.Start(game, costs, width, limit)
		due := rapid.Int32Range(0, 600).Draw(t, "due")
		for status := Running; status == Running; {
			plain.latePrice, plain.lateStart = costs.Late, max(0, due-plain.block)
			fast.latePrice, fast.lateStart = plain.latePrice, plain.lateStart
			status = plain.Advance()
			require.Equal(t, status, fast.Advance())
			if want, got := plain.laneStates(), fast.laneStates(); !slices.Equal(want, got) {
				require.Equal(t, want, got, "block %d", plain.block)
			}
		}
		for _, state := range plain.laneStates() {
			require.Equal(t, plain.Plan(state.size-plain.lowest), fast.Plan(state.size-plain.lowest))
		}
	})
}

// The decks of a state, after all its moves between buffers, are those that its plan gives in a real game.
func TestStatesHoldTheDecksOfTheirPlans(t *testing.T) {
	t.Parallel()
	var p Search
	wartest.Check(t, func(t *rapid.T) {
		p.UseKernel(rapid.SampledFrom(Kernels()).Draw(t, "kernel"))
		game, costs := drawStart(t, 2500)
		p.Start(game, costs, rapid.IntRange(1, 40).Draw(t, "width"), war.MaxRounds)
		for range rapid.IntRange(1, 1200).Draw(t, "blocks") {
			if p.Advance() != Running {
				break
			}
		}
		state := rapid.SampledFrom(p.laneStates()).Draw(t, "state")
		game.Follow(p.Plan(state.size - p.lowest))
		require.Equal(t, 2*int(state.size), game.Size(DeckL))
		for deck, cards := range game.cards {
			var want, got []pair
			for i := game.Round(); i+1 < len(cards); i += 2 {
				want = append(want, makePair(costs.Codes[cards[i]], costs.Codes[cards[i+1]]))
				got = append(got, p.rings[state.buffer+p.at(deck, p.block+int32(len(got)))])
			}
			require.Equal(t, want, got)
		}
	})
}

// Costs are kept up to date a block at a time, through swaps and turns. They must
// differ between states as they would if each were worked out from its game.
func TestCostsAreThoseOfTheGames(t *testing.T) {
	t.Parallel()
	p := &Search{kernels: plainKernels}
	wartest.Check(t, func(t *rapid.T) {
		var (
			game  Table
			costs Costs
		)
		deal := wartest.Deals(20, 300).Draw(t, "deal").Canonical()
		start := func() {
			for game.Reset(deal); !game.Over() && !game.AtBlock(); {
				game.Play(war.WinnerFirst)
			}
		}
		if start(); game.Over() {
			t.Skip("the game ended in the opening")
		}
		params := MiddleParams
		params.lap, params.aversion, params.steepness, params.Gaps = 0, 1, 2, 0 // so that no cost reaches maxCost
		costs.Set(&game, &params, rand.New(rand.NewPCG(1, 0)))
		p.Start(&game, &costs, 12, war.MaxRounds)
		first := game.Round()
		for blocks := rapid.IntRange(1, 400).Draw(t, "blocks"); blocks > 0 && p.Advance() == Running; {
			blocks--
		}

		var offsets []int32
		for _, state := range p.laneStates() {
			start()
			game.Follow(p.Plan(state.size - p.lowest))
			offsets = append(offsets, costOf(&game, &costs, first)-state.cost)
		}
		require.Len(t, slices.Compact(offsets), 1)
	})
}

// costOf adds the swings of a game's rounds, from one on, and what is foreseen of its known meetings.
func costOf(game *Table, costs *Costs, first int) (cost int32) {
	at := func(deck int32, round int) card {
		code := costs.Codes[game.cards[deck][round]]
		return makeCard(code, (1-2*deck)*costs.weigh(code, deck))
	}
	for round := first; round < game.Round(); round++ {
		cost += swing(at(DeckW, round), at(DeckL, round))
	}
	for round := game.Round(); round+1 < min(len(game.cards[DeckW]), len(game.cards[DeckL])); round += 2 {
		cost += foreseen(hand{at(DeckW, round), at(DeckW, round+1)}, hand{at(DeckL, round), at(DeckL, round+1)})
	}
	return cost
}

// A swap must show in the moves, where only the plain rules can judge it.
func TestSwappedCouplesReplay(t *testing.T) {
	t.Parallel()
	var (
		game  Table
		costs Costs
		p     = &Search{kernels: fastest()}
		deal  = wartest.Deal(1000, 1).Canonical()
	)
	game.Reset(deal)
	costs.Set(&game, &MiddleParams, rand.New(rand.NewPCG(1, 0)))
	p.Start(&game, &costs, 16, war.MaxRounds)
	status := Running
	for status == Running {
		status = p.Advance()
	}
	require.Equal(t, Won, status)
	plan := p.Plan(0)
	for _, swap := range []Choice{swapW, swapL, swapLate} {
		require.True(t, slices.ContainsFunc(plan, func(c Choice) bool { return c&swap != 0 }), "no choice has bit %d", swap)
	}
	game.Follow(plan)
	require.NoError(t, war.Replay(deal, game.Solution()))
}

func TestCodesKeepTheOrderOfTheCards(t *testing.T) {
	t.Parallel()
	wartest.Check(t, func(t *rapid.T) {
		_, costs := drawStart(t, war.MaxCards)
		for card := 1; card < len(costs.Codes); card++ {
			if costs.Codes[card] <= costs.Codes[card-1] {
				t.Fatalf("cards %d and %d have codes %d and %d", card-1, card, costs.Codes[card-1], costs.Codes[card])
			}
		}
	})
}
