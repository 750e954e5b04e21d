package cli

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func askPuzzle(t *testing.T, line string) result {
	t.Helper()
	return warpath(t, "", strings.Fields("puzzle "+line)...)
}

func TestPuzzleJSON(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		"sticks --n 20":            `{"win": false, "grundy": 0, "move": null}`,
		"sticks --n 21":            `{"win": true, "grundy": 1, "move": 1}`,
		"sticks --n 4 --take 2,4":  `{"win": true, "grundy": 2, "move": 4}`,
		"divisors --n 8":           `{"win": true, "grundy": 3, "move": 1}`,
		"segments --n 2,4":         `{"win": true, "grundy": 3, "move": {"group": 2, "join": [1, 2], "leaves": [0, 2]}}`,
		"two-cards":                `{"pairs": [[2, 6], [3, 6]], "known": [[2, 6], [3, 6]]}`,
		"two-cards --products 7":   `{"pairs": [], "known": []}`,
		"product --digits 1,1,1,1": `{"optimal": 121, "random": 121, "first": [{"digit": 1, "place": "tens"}]}`,
	} {
		got := askPuzzle(t, line+" --json")
		require.Zero(t, got.status, got.stderr)
		require.JSONEq(t, want, got.stdout, line)
	}
	require.True(t, json.Valid([]byte(askPuzzle(t, "--json product").stdout)))
}

func TestPuzzleText(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		"sticks --n 20":                         "The player to move loses",
		"sticks --n 22":                         "Best move: take 2.",
		"segments --n 4":                        "join points 1 and 3 of group 1, which leaves groups of 1 and 1",
		"product":                               "1056.84 at best, and 2339.33 at random.\nFirst digits that go in a tens place: 0 1",
		"two-cards":                             "Holding 2, the first player now knows that the second holds 6.",
		"two-cards --passes 1":                  "Holding 12, the second player now knows that the first holds 1.",
		"two-cards --passes 3":                  "No pair is left",
		"two-cards --products 2,3,6 --passes 4": "The first player, who speaks next, cannot know.",
	} {
		require.Contains(t, askPuzzle(t, line).stdout, want)
	}
}

func TestPuzzleRefusals(t *testing.T) {
	t.Parallel()
	for line, cause := range map[string]string{
		"":                      "name a puzzle",
		"chess --n 3":           `the puzzle is "chess"`,
		"sticks":                `"n" not set`,
		"sticks --n 5 --take 0": "take is 0",
		"divisors --n 0":        "n is 0",
		"divisors --take 1":     "--take",
		"segments --n 3,x":      "3,x",
		"product --digits 1-3":  "at least 4",
		"product --digits 0-10": `"0-10"`,
		"two-cards --passes -1": "passes is -1",
	} {
		requireRefusal(t, askPuzzle(t, line), exitUsage, cause)
	}
}
