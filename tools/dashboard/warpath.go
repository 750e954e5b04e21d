package main

import (
	"github.com/grafana/grafana-foundation-sdk/go/common"
	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
	"github.com/grafana/grafana-foundation-sdk/go/units"
)

// whole shows a number in full, where Grafana's default would turn 3,780 into 3.78 K.
const whole = "locale"

// builder writes Grafana's classic schema, which every version can provision from a file.
type builder = dashboard.DashboardBuilder //nolint:staticcheck // see above

// warpath has no uid, so that it takes nobody's place in the Grafana that imports it.
func warpath() *builder {
	board := dashboard.NewDashboardBuilder("Warpath") //nolint:staticcheck // see builder
	board.Description("How the worst length of each job is falling, and the health of the service behind it.").
		Tags([]string{"warpath"}).Readonly().
		Time("now-30m", "now").Refresh("5s").
		Tooltip(dashboard.DashboardCursorSyncCrosshair).
		WithVariable(dashboard.NewDatasourceVariableBuilder("datasource").Label("Data source").Type("prometheus"))
	addJobs(board)
	addDetail(board)
	addSearch(board)
	addAPI(board)
	addDatabase(board)
	return board
}

func addSearch(board *builder) {
	board.WithRow(dashboard.NewRowBuilder("Search")).
		WithPanel(chart("Improvements a second", units.Short,
			"Attempts that found a shorter solution or a higher bound, over all jobs.",
			line{"{{strategy}}", "", `sum by (strategy) (rate(warpath_attempts_total{outcome="improved"}[$__rate_interval]))`},
		).Span(12)).
		WithPanel(chart("States a second", units.Short,
			"Positions examined, over all jobs. Those of the exact search are weighted by their cost.",
			line{"{{strategy}}", "", `sum by (strategy) (rate(warpath_states_total[$__rate_interval]))`},
		).Span(12).Stacking(stacked())).
		WithPanel(figure("Workers", whole,
			"Workers in all processes, busy or idle.",
			`sum(warpath_workers)`, base("red"), from(1, "green"),
		)).
		WithPanel(figure("Running jobs", whole,
			"Jobs that are sharing the workers.",
			`sum(max by (job_id) (warpath_job_running)) or vector(0)`, base("text"),
		)).
		WithPanel(chart("Workers busy", units.PercentUnit,
			"The share of the workers' time spent searching. "+
				"If it is low while a job runs, they are waiting for the database.",
			line{"busy", "green", `clamp_max(sum(rate(warpath_search_seconds_total[$__rate_interval])) / (sum(warpath_workers) > 0), 1)`},
		).Max(1)).
		WithPanel(chart("Attempt duration", units.Seconds,
			"The mean length of an attempt. It grows as the cases get harder to improve.",
			line{"{{strategy}}", "", `sum by (strategy) (rate(warpath_attempt_duration_seconds_sum[$__rate_interval])) / ` +
				`(sum by (strategy) (rate(warpath_attempt_duration_seconds_count[$__rate_interval])) > 0)`},
		))
}

func addAPI(board *builder) {
	board.WithRow(dashboard.NewRowBuilder("API")).
		WithPanel(chart("Requests", units.RequestsPerSecond,
			"Requests to the API's routes, by status code.",
			line{"{{code}}", "", `sum by (code) (rate(warpath_http_requests_total{route=~"/v1/.*"}[$__rate_interval]))`},
		).Stacking(stacked())).
		WithPanel(chart("Server errors", units.PercentUnit,
			"The share of requests to the API's routes that got a 5xx reply.",
			line{"5xx", "red", `(sum(rate(warpath_http_requests_total{route=~"/v1/.*", code=~"5.."}[$__rate_interval])) or vector(0)) / ` +
				`(sum(rate(warpath_http_requests_total{route=~"/v1/.*"}[$__rate_interval])) > 0) or vector(0)`},
		).AxisSoftMax(0.1)).
		WithPanel(chart("Latency, 99th percentile", units.Seconds,
			"By route, without event streams. Uploads and downloads include the transfer.",
			line{"{{method}} {{route}}", "", `histogram_quantile(0.99, sum by (method, route, le) (` +
				`rate(warpath_http_request_duration_seconds_bucket{route=~"/v1/.*"}[$__rate_interval]))) >= 0`},
		).FillOpacity(0).ShowPoints(common.VisibilityModeAuto))
}

func addDatabase(board *builder) {
	upOrNot := dashboard.ValueMapping{ValueMap: &dashboard.ValueMap{
		Type:    dashboard.MappingTypeValueToText,
		Options: map[string]dashboard.ValueMappingResult{"0": {Text: new("away or read-only")}, "1": {Text: new("up")}},
	}}
	board.WithRow(dashboard.NewRowBuilder("Database and processes")).
		WithPanel(figure("Database", units.NoUnit,
			"Up if every process can write to it.",
			`min(warpath_database_up)`, base("red"), from(1, "green"),
		).Span(3).Mappings([]dashboard.ValueMapping{upOrNot})).
		WithPanel(chart("Connections", whole,
			"Connections in the pools of all processes, and the most that the pools may hold.",
			line{"{{state}}", "", `sum by (state) (warpath_database_connections)`},
			line{"limit", "text", `sum(warpath_database_max_connections)`},
		).Span(7).FillOpacity(0).Decimals(0)).
		WithPanel(chart("Wait for a connection", units.Seconds,
			"The mean wait to take a connection from a pool. It rises when the pools are too small or the database is slow.",
			line{"wait", "orange", `sum(rate(warpath_database_wait_seconds_total[$__rate_interval])) / ` +
				`(sum(rate(warpath_database_acquires_total[$__rate_interval])) > 0)`},
		).Span(7)).
		WithPanel(chart("Memory", units.BytesIEC,
			"Resident memory of each Warpath process.",
			line{"{{job}} {{instance}}", "", `process_resident_memory_bytes and on (job, instance) warpath_build_info`},
		).Span(7).FillOpacity(0))
}
