package main

import (
	"github.com/grafana/grafana-foundation-sdk/go/common"
	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
	"github.com/grafana/grafana-foundation-sdk/go/prometheus"
	"github.com/grafana/grafana-foundation-sdk/go/stat"
	"github.com/grafana/grafana-foundation-sdk/go/timeseries"
)

// source is the data source that grafana/provisioning/datasources declares.
var source = common.DataSourceRef{Type: new("prometheus"), Uid: new("prometheus")}

// line is one query of a chart. An empty color leaves the choice to Grafana.
type line struct {
	legend, color, expr string
}

// chart is a time series panel, a third of the dashboard wide.
func chart(title, unit, description string, lines ...line) *timeseries.PanelBuilder {
	panel := timeseries.NewPanelBuilder().
		Title(title).Description(description).Unit(unit).
		Datasource(source).Span(8).Height(8).Min(0).
		LineWidth(2).FillOpacity(10).ShowPoints(common.VisibilityModeNever).
		Legend(common.NewVizLegendOptionsBuilder().
			ShowLegend(true).DisplayMode(common.LegendDisplayModeList).Placement(common.LegendPlacementBottom)).
		Tooltip(common.NewVizTooltipOptionsBuilder().
			Mode(common.TooltipDisplayModeMulti).Sort(common.SortOrderDescending))
	for i, l := range lines {
		id := string(rune('A' + i))
		panel.WithTarget(prometheus.NewDataqueryBuilder().RefId(id).Expr(l.expr).LegendFormat(l.legend).Range())
		if l.color != "" {
			panel.OverrideByQuery(id, []dashboard.DynamicConfigValue{
				{Id: "color", Value: dashboard.FieldColor{Mode: dashboard.FieldColorModeIdFixed, FixedColor: &l.color}},
			})
		}
	}
	return panel
}

// figure is a panel that shows one current value.
func figure(title, unit, description, expr string, colors ...dashboard.Threshold) *stat.PanelBuilder {
	return stat.NewPanelBuilder().
		Title(title).Description(description).Unit(unit).
		Datasource(source).Span(4).Height(8).
		Orientation(common.VizOrientationAuto).GraphMode(common.BigValueGraphModeNone).
		ReduceOptions(common.NewReduceDataOptionsBuilder().Calcs([]string{"lastNotNull"})).
		Thresholds(dashboard.NewThresholdsConfigBuilder().Mode(dashboard.ThresholdsModeAbsolute).Steps(colors)).
		WithTarget(prometheus.NewDataqueryBuilder().RefId("A").Expr(expr).Instant())
}

// base is a figure's color below every threshold.
func base(color string) dashboard.Threshold {
	return dashboard.Threshold{Color: color}
}

// from is a figure's color from value upwards.
func from(value float64, color string) dashboard.Threshold {
	return dashboard.Threshold{Value: &value, Color: color}
}

func stacked() *common.StackingConfigBuilder {
	return common.NewStackingConfigBuilder().Mode(common.StackingModeNormal)
}
