package beam

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

// weigher returns the weights of cards 0 to 400, of which the last is L's highest.
func weigher(params Params) func(card int, deck int32) float64 {
	var (
		deal  war.Deal
		game  Table
		costs Costs
	)
	for card := range war.Card(201) {
		deal.A, deal.B = append(deal.A, 2*card+1), append(deal.B, 2*card)
	}
	game.Reset(deal)
	params.Gaps = 0
	costs.Set(&game, &params, rand.New(rand.NewPCG(1, 0)))
	return func(card int, deck int32) float64 { return float64(costs.weigh(costs.Codes[card], deck)) }
}

func TestAversionPartsTheDecksWeightsBelowTheTop(t *testing.T) {
	params := MiddleParams
	params.base, params.aversion = 0, 1.2
	weight := weigher(params)
	require.EqualValues(t, TopWeight, weight(400, DeckW))
	require.EqualValues(t, TopWeight, weight(400, DeckL))
	require.InDelta(t, 1.2, math.Log(weight(300, DeckW)/weight(300, DeckL)), 0.1)
}

func TestBendGrowsFromThePivotToTheLowestCard(t *testing.T) {
	params := MiddleParams
	params.base, params.pivot = 0, 0.75
	straight := weigher(params)
	params.bend = 3
	bent := weigher(params)
	for _, deck := range []int32{DeckW, DeckL} {
		added := func(card int) float64 { return (bent(card, deck) - straight(card, deck)) / straight(300, deck) }
		require.Zero(t, added(400))
		require.Zero(t, added(100))
		require.InDelta(t, 1.5, added(50), 0.2)
		require.InDelta(t, 3, added(0), 0.01)
	}
}

func TestTailFlattensOnlyTheLowestCards(t *testing.T) {
	params := MiddleParams
	steep := weigher(params)
	params.tail = 0
	flat := weigher(params)
	require.InDelta(t, steep(240, DeckL), flat(240, DeckL), 0)
	require.InEpsilon(t, flat(240, DeckL), flat(0, DeckL), 0.1)
}

func TestNoWeightIsFarAboveTheTop(t *testing.T) {
	t.Parallel()
	wartest.Check(t, func(t *rapid.T) {
		game, costs := drawStart(t, 2000)
		var top uint16
		for _, card := range game.cards[DeckL][game.Round():] {
			top = max(top, card)
		}
		for card, code := range costs.Codes[:top+1] {
			for deck := range int32(2) {
				if weight := costs.weigh(code, deck); weight < -TopWeight*3/8 || weight > TopWeight*11/8 {
					t.Fatalf("card %d weighs %d in deck %d", card, weight, deck)
				}
			}
		}
	})
}

func TestTheMassOfALargeDealWeighsAsThatOfAUsualOne(t *testing.T) {
	octaves := func(cards int, share, steep float64) float64 {
		var game Table
		var costs Costs
		game.Reset(wartest.Deal(cards, 1).Hardened(1, rand.New(rand.NewPCG(1, 0))))
		params := MiddleParams
		params.Gaps, params.base, params.slopes[5] = 0, 0, steep
		costs.Set(&game, &params, rand.New(rand.NewPCG(1, 0)))
		return math.Log2(TopWeight / float64(costs.weigh(costs.Codes[int(share*float64(cards))], DeckL)))
	}
	for _, share := range []float64{0.95, 0.75, 0.5} {
		require.InDelta(t, octaves(UsualCards, share, 1), octaves(war.MaxCards, share, 1), 2)
	}
	require.InDelta(t, octaves(UsualCards, 0.75, 4), octaves(war.MaxCards, 0.75, 4), 1.5, "steep weights must not run out of codes")
}
