package main

import (
	"os"
	"testing"

	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
	"github.com/grafana/grafana-foundation-sdk/go/prometheus"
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

// These are the rules that Grafana's linters, gcx and dashboard-linter, document for a dashboard that
// is shared. Those on the labels job and instance do not apply, since every panel is of the whole fleet.
func TestItCanBeImportedAnywhere(t *testing.T) {
	board, err := warpath().Build()
	require.NoError(t, err)
	require.Nil(t, board.Id)
	require.Nil(t, board.Uid)
	require.False(t, *board.Editable)

	variable := board.Templating.List[0]
	require.Equal(t, dashboard.VariableTypeDatasource, variable.Type)
	require.Equal(t, "datasource", variable.Name)
	require.Equal(t, "prometheus", *variable.Query.String)
	for _, variable := range board.Templating.List[1:] {
		require.Equal(t, "${datasource}", *variable.Datasource.Uid, variable.Name)
		require.Equal(t, dashboard.VariableRefreshOnTimeRangeChanged, *variable.Refresh, variable.Name)
	}
	for _, item := range board.Panels {
		panel := item.Panel
		if panel == nil {
			continue
		}
		require.NotEmpty(t, *panel.Description, *panel.Title)
		require.NotEmpty(t, *panel.FieldConfig.Defaults.Unit, *panel.Title)
		require.Equal(t, "${datasource}", *panel.Datasource.Uid, *panel.Title)
		for _, target := range panel.Targets {
			query := target.(prometheus.Dataquery)
			require.Equal(t, panel.Datasource, query.Datasource, *panel.Title)
			require.NotRegexp(t, `\[\d`, query.Expr, "a fixed window suits only some scrape intervals")
			require.NotRegexp(t, `="\$job"`, query.Expr, "several values need =~")
		}
	}
}

func TestPanelsFillTheGrid(t *testing.T) {
	board, err := warpath().Build()
	require.NoError(t, err)

	const columns = 24
	type cell struct{ x, y uint32 }
	taken := map[cell]bool{}
	var bottom uint32
	for _, item := range board.Panels {
		var at *dashboard.GridPos
		if panel := item.Panel; panel != nil {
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
