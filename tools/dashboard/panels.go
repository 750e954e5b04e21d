package main

import (
	"strings"

	"github.com/grafana/grafana-foundation-sdk/go/common"
	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
	"github.com/grafana/grafana-foundation-sdk/go/prometheus"
	"github.com/grafana/grafana-foundation-sdk/go/stat"
	"github.com/grafana/grafana-foundation-sdk/go/table"
	"github.com/grafana/grafana-foundation-sdk/go/timeseries"
)

// source is whichever data source the dashboard's variable names.
var source = common.DataSourceRef{Type: new("prometheus"), Uid: new("${datasource}")}

// slowestScrape is Prometheus's default scrape interval. Grafana assumes 15 s unless
// it is told, and would then take a rate over a window with only one sample in it.
// As a query's "Min step", this makes the window four scrapes wide.
const slowestScrape = "1m"

// query is the nth query of a panel.
func query(n int, expr string) *prometheus.DataqueryBuilder {
	target := prometheus.NewDataqueryBuilder().Datasource(source).RefId(refID(n)).Expr(expr)
	if strings.Contains(expr, "$__rate_interval") {
		target.Interval(slowestScrape)
	}
	return target
}

func refID(n int) string { return string(rune('A' + n)) }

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
		panel.WithTarget(query(i, l.expr).LegendFormat(l.legend).Range())
		if l.color != "" {
			panel.OverrideByQuery(refID(i), []dashboard.DynamicConfigValue{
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
		WithTarget(query(0, expr).Instant())
}

// column is one query of a table. It gives a value for each job, labelled as titled labels it.
type column struct {
	heading, expr string
}

// jobTable is a panel with a row for each job.
func jobTable(title, description string, columns ...column) *table.PanelBuilder {
	const nameWidth = 200
	panel := table.NewPanelBuilder().
		Title(title).Description(description).Unit(whole).
		Datasource(source).NoValue("not yet").MinWidth(70).
		OverrideByName("Job", []dashboard.DynamicConfigValue{{Id: "custom.minWidth", Value: nameWidth}})
	headings := map[string]string{"title": "Job"}
	for i, c := range columns {
		panel.WithTarget(query(i, c.expr).Format(prometheus.PromQueryFormatTable).Instant())
		headings["Value #"+refID(i)] = c.heading
	}
	return panel.
		WithTransformation(dashboard.DataTransformerConfig{Id: "merge", Options: struct{}{}}).
		WithTransformation(dashboard.DataTransformerConfig{Id: "organize", Options: struct {
			Hidden   map[string]bool   `json:"excludeByName"`
			Headings map[string]string `json:"renameByName"`
		}{map[string]bool{"Time": true, "job_id": true}, headings}})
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
