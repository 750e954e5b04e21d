package main

import (
	"github.com/grafana/grafana-foundation-sdk/go/common"
	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
	"github.com/grafana/grafana-foundation-sdk/go/units"
)

// The matchers for the jobs of the two selectors.
const (
	chosenJobs = `job_id=~"$job"`
	oneJob     = `job_id="$detail"`
)

// perJob is a job's metric as one series, however many API processes report it.
func perJob(name, matchers string) string {
	return `max by (job_id) (warpath_job_` + name + `{` + matchers + `})`
}

// titled gives each job in expr the label title: its name, which may be missing or
// repeated, and the end of its id. A rename starts new series, so the name is taken
// from the one that was read last in the time range.
func titled(expr string) string {
	const (
		latest = `topk by (job_id) (1, max_over_time(warpath_job_read_timestamp_seconds[$__range] @ end()))`
		tailed = `label_replace(` + latest + `, "tail", "($1)", "job_id", ".*(.{8})")`
	)
	return `(` + expr + `) * on (job_id) group_left (title) group by (job_id, title) (label_join(` + tailed + `, "title", " ", "name", "tail"))`
}

// selector is a variable that lists the jobs seen in the time range, newest first.
func selector(name, matchers string) *dashboard.QueryVariableBuilder {
	created := `max by (job_id) (last_over_time(warpath_job_created_timestamp_seconds{` + matchers + `}[$__range]))`
	return dashboard.NewQueryVariableBuilder(name).
		Datasource(source).
		Query(dashboard.StringOrMap{String: new(`query_result(sort_desc(` + titled(created) + `))`)}).
		Regex(`/job_id="(?<value>[^"]+)", ?title=" ?(?<text>[\s\S]*)"/`). // a name may have a line break
		Refresh(dashboard.VariableRefreshOnTimeRangeChanged).
		Sort(dashboard.VariableSortDisabled)
}

func addJobs(board *builder) {
	all := dashboard.VariableOption{
		Text:  dashboard.StringOrArrayOfString{ArrayOfString: []string{"All"}},
		Value: dashboard.StringOrArrayOfString{ArrayOfString: []string{"$__all"}},
	}
	worst, bound := perJob("worst_rounds", chosenJobs), perJob("lower_bound_rounds", chosenJobs)
	board.
		WithVariable(selector("job", "").Label("Jobs").Description("The jobs in the first chart and the table.").
			Multi(true).IncludeAll(true).AllValue(".+").Current(all)).
		WithPanel(chart("Worst length", whole,
			"Rounds in the longest solution of each job that is running or has lately ended. A line starts when every case is solved.",
			line{"{{title}}", "", titled(worst)},
		).Span(14).Height(11).Decimals(0).FillOpacity(0).LineInterpolation(common.LineInterpolationStepAfter)).
		WithPanel(jobTable("Jobs",
			"No worst length can be below the bound, and the gap is what lies between them. Proofs counts the cases that are proven optimal.",
			column{"Worst", titled(worst)},
			column{"Bound", titled(bound)},
			column{"Gap", titled(worst + ` - ` + bound)},
			column{"Proofs", titled(perJob("cases", chosenJobs+`, status="optimal"`))},
			column{"Cases", titled(`sum by (job_id) (max by (job_id, status) (warpath_job_cases{` + chosenJobs + `}))`)},
		).Span(10).Height(11))
}

func addDetail(board *builder) {
	const (
		score = `max by (job_id, objective) (warpath_job_score{` + oneJob + `})`

		// The other objectives' scores are on another scale than one game's length.
		besideWorst = ` and on (job_id) warpath_job_score{` + oneJob + `, objective="worst"}`
	)
	cases := func(status string) string { return perJob("cases", oneJob+`, status="`+status+`"`) }
	board.
		WithVariable(selector("detail", chosenJobs).Label("In detail").Description("The job in the second row.")).
		WithRow(dashboard.NewRowBuilder("In detail: ${detail:text}")).
		WithPanel(chart("Score", whole,
			"What the job's objective counts: rounds in its longest solution, rounds in all of them, or proofs. "+
				"The worst length comes with the mean, and the lower bound that it cannot pass.",
			line{"{{objective}}", "red", score},
			line{"mean", "blue", perJob("mean_rounds", oneJob) + besideWorst},
			line{"lower bound", "green", perJob("lower_bound_rounds", oneJob) + besideWorst},
		).Decimals(0).FillOpacity(0).LineInterpolation(common.LineInterpolationStepAfter)).
		WithPanel(figure("Score now", whole,
			"The worst length, the total length or the proofs, by the job's objective. There is none until every case is solved.",
			score, base("red"),
		).NoValue("not yet")).
		WithPanel(figure("Since it improved", units.Seconds,
			"Time since the job's objective last improved.",
			`time() - `+perJob("last_improvement_timestamp_seconds", oneJob),
			base("green"), from(300, "yellow"), from(3600, "text"),
		).Decimals(0).NoValue("not yet")).
		WithPanel(chart("Cases", whole,
			"The job's cases: proven optimal, solved but not proven, and without a solution yet.",
			line{"proven", "green", cases("optimal")},
			line{"solved", "blue", cases("solved")},
			line{"unsolved", "orange", cases("unsolved")},
		).Stacking(stacked()).FillOpacity(40).Decimals(0))
}
