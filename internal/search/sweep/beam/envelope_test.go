package beam

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

// afterOpening starts a narrow search of a deal where the choices begin, and measures its envelope.
func afterOpening(cards int, seed uint64) (*Table, *Costs, *Search) {
	game, costs, p := new(Table), new(Costs), &Search{kernels: runnable[len(runnable)-1]}
	game.Reset(wartest.Deal(cards, seed).Canonical())
	for game.Round() <= cards/2 || !game.AtBlock() {
		game.Play(war.WinnerFirst)
	}
	costs.Set(game, new(MiddleParams), rand.New(rand.NewPCG(seed, 0)))
	p.Start(game, costs, 8, war.MaxRounds)
	p.aim.measure(&p.lanes, 0)
	return game, costs, p
}

func TestTheEnvelopeHasTheSizesThatTurningLsPairsGives(t *testing.T) {
	for seed := range uint64(10) {
		game, _, p := afterOpening(400+int(seed), seed)
		var least, most int16
		for block := range p.aim.blocks() {
			round := game.Round() + 2*int(block)
			w, l := game.cards[DeckW][round:], game.cards[DeckL][round:]
			gain := func(x, y uint16) int16 { return int16(oneIf(x > w[0]) + oneIf(y > w[1]) - 1) }
			least += min(gain(l[0], l[1]), gain(l[1], l[0]))
			most += max(gain(l[0], l[1]), gain(l[1], l[0]))
			require.Equal(t, edges{least, most - least}, p.aim.known[block+1])
		}
		require.Greater(t, most, least)
	}
}

// A straight line to the same size would leave the envelope, by more than the window is wide.
func TestANarrowWindowFollowsARouteNearEitherEdge(t *testing.T) {
	for seed := range uint64(12) {
		_, costs, p := afterOpening(8000+int(seed/2%2), seed)
		a, slope := &p.aim, [...]float32{0.06, 0.94}[seed%2]
		end := a.at(a.blocks() * 3 / 4)
		a.start(float32(p.middle()), pace{})
		height := float32(p.middle()) + slope*end.slack
		a.offer(waypoint{moment: end, first: moment{block: alone}, sum: height, worth: 1})
		a.choose()
		for a.from, a.next = 0, end.block; p.block < end.block; p.Advance() {
			p.Aim(&MiddleAiming, costs)
		}
		require.InDelta(t, end.floor+height, p.middle(), 3, "seed %d", seed)
	}
}
