package war_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/war"
)

func TestPlayingCardsGoByRankAndThenSuit(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]war.Card{"2C": 1, "2s": 4, "10d": 34, "TD": 34, "K♥": 47, "AS": 52, "SA": 52, "DT": 34, "♥K": 47, "K❤\uFE0F": 47, "SS": 0, "S": 0, "1S": 0, "A": 0, "AX": 0, "": 0} {
		card, ok := war.Suits("CDHS").Card(name)
		require.Equal(t, want > 0, ok, name)
		require.True(t, !ok || card == want, name)
	}
	const suits war.Suits = "HSDC"
	for card := war.Card(1); card <= war.PackSize; card++ {
		again, _ := suits.Card(suits.Name(card))
		require.Equal(t, card, again)
	}
	require.Equal(t, "AC", suits.Name(war.PackSize))
	require.Equal(t, "7", war.Suits("").Name(7))
}
