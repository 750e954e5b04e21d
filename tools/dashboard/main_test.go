package main

import (
	"os"
	"testing"

	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
	"github.com/stretchr/testify/require"
)

const committed = "../../deploy/grafana/dashboards/warpath.json"

func TestCommittedDashboardIsCurrent(t *testing.T) {
	want, err := render()
	require.NoError(t, err)
	got, err := os.ReadFile(committed)
	require.NoError(t, err)
	require.JSONEq(t, string(want), string(got), "run go generate ./tools/dashboard")
}

// The SDK writes an option that was never set as "", which is none of Grafana's values.
func TestNoOptionIsEmpty(t *testing.T) {
	text, err := render()
	require.NoError(t, err)
	require.NotContains(t, string(text), `: ""`)
}

func TestPanelsAreDescribedAndFillTheGrid(t *testing.T) {
	board, err := warpath().Build()
	require.NoError(t, err)

	const columns = 24
	type cell struct{ x, y uint32 }
	taken := map[cell]bool{}
	var bottom uint32
	for _, item := range board.Panels {
		var at *dashboard.GridPos
		if panel := item.Panel; panel != nil {
			require.NotEmpty(t, *panel.Description, *panel.Title)
			require.NotEmpty(t, *panel.FieldConfig.Defaults.Unit, *panel.Title)
			at = panel.GridPos
		} else {
			at = item.RowPanel.GridPos
		}
		require.LessOrEqual(t, int(at.X+at.W), columns)
		for x := at.X; x < at.X+at.W; x++ {
			for y := at.Y; y < at.Y+at.H; y++ {
				require.False(t, taken[cell{x, y}], "panels overlap at %d, %d", x, y)
				taken[cell{x, y}] = true
			}
		}
		bottom = max(bottom, at.Y+at.H)
	}
	require.Equal(t, columns*int(bottom), len(taken), "the grid has gaps")
}
