package jobs

import (
	"fmt"
	"slices"
	"strconv"

	"warpath/api"
	"warpath/internal/cli/view"
	"warpath/internal/job"
	"warpath/internal/remote"
)

func showState(j api.Job) string {
	if j.Reason != nil {
		return fmt.Sprintf("%s (%s)", j.State, *j.Reason)
	}
	return string(j.State)
}

// column is one of a table's.
type column[T any] struct {
	title string
	cell  func(T) string
	tells func(T) bool // if set, the column is left out unless this holds for some row
}

func tableOf[T any](items []T, all ...column[T]) string {
	rows := make([][]string, 1+len(items))
	for _, c := range all {
		if c.tells != nil && !slices.ContainsFunc(items, c.tells) {
			continue
		}
		rows[0] = append(rows[0], c.title)
		for i, item := range items {
			rows[1+i] = append(rows[1+i], c.cell(item))
		}
	}
	return view.Columns(rows)
}

func jobTable(jobs []api.Job) string {
	seeks := func(objectives ...api.Objective) func(api.Job) bool {
		return func(j api.Job) bool { return slices.Contains(objectives, j.Objective) }
	}
	return tableOf(jobs, []column[api.Job]{
		{"ID", func(j api.Job) string { return j.ID }, nil},
		{"STATE", showState, nil},
		{"SOLVED", func(j api.Job) string { return fmt.Sprintf("%d/%d", j.Solved, j.Cases) }, nil},
		{"WORST", func(j api.Job) string { return view.Value("%d", j.Worst) }, nil},
		{"MEAN", func(j api.Job) string { return view.Value("%.1f", j.Mean) }, nil},
		{"BOUND", func(j api.Job) string { return strconv.Itoa(j.LowerBound) }, nil},
		{"TOTAL", func(j api.Job) string { return view.Value("%d", j.Total) }, seeks(api.ObjectiveTotal)},
		{"OPTIMAL", func(j api.Job) string { return strconv.Itoa(j.Optimal) }, seeks(api.ObjectiveProofs)},
		{"OBJECTIVE", func(j api.Job) string { return string(j.Objective) }, seeks(api.ObjectiveTotal, api.ObjectiveProofs)},
		{"PRIORITY", func(j api.Job) string { return strconv.Itoa(j.Priority) },
			func(j api.Job) bool { return j.Priority != job.DefaultPriority }},
		{"OWNER", func(j api.Job) string { return view.Name(j.Owner) }, func(j api.Job) bool { return j.Owner != nil }},
		{"CREATED", func(j api.Job) string { return view.Time(&j.CreatedAt) }, nil},
		{"NAME", func(j api.Job) string { return view.Name(j.Name) }, nil},
	}...)
}

func showWorst(j api.Job) string {
	if j.Worst == nil {
		return view.Unknown
	}
	return fmt.Sprintf("%d (case %s)", *j.Worst, view.Value("%d", j.WorstCase))
}

func jobDetails(j api.Job) string {
	cases := fmt.Sprintf("%d (%d solved, %d optimal), read as %s", j.Cases, j.Solved, j.Optimal, j.Layout)
	if j.Suits != nil {
		cases += " with the suits " + view.Name(j.Suits)
	}
	return view.Columns([][]string{
		{"id", j.ID},
		{"name", view.Name(j.Name)},
		{"state", showState(j)},
		{"strategy", j.Strategy},
		{"objective", string(j.Objective)},
		{"reuse", strconv.FormatBool(j.Reuse)},
		{"priority", strconv.Itoa(j.Priority)},
		{"owner", view.Name(j.Owner)},
		{"cases", cases},
		{"worst", showWorst(j)},
		{"total", view.Value("%d", j.Total)},
		{"mean", view.Value("%.1f", j.Mean)},
		{"lower bound", strconv.Itoa(j.LowerBound)},
		{"search", fmt.Sprintf("%d attempts in %.1fs", j.Attempts, j.SearchSeconds)},
		{"time limit", view.Value("%v", j.TimeLimit)},
		{"stall limit", view.Value("%v", j.StallLimit)},
		{"target", view.Value("%d", j.Target)},
		{"created", view.Time(&j.CreatedAt)},
		{"improved", view.Time(j.ImprovedAt)},
		{"finished", view.Time(j.FinishedAt)},
	})
}

func jobProgress(j api.Job) string {
	score := job.Score{
		Cases: j.Cases, Solved: j.Solved, Optimal: j.Optimal, LowerBound: j.LowerBound,
		Worst: remote.Value(j.Worst), WorstCase: remote.Value(j.WorstCase), TotalRounds: remote.Value(j.Total),
	}
	return showState(j) + ": " + view.Score(score, job.Objective(j.Objective))
}

func caseTable(cases []api.CaseSummary) string {
	type row = api.CaseSummary
	optimal := func(c row) string {
		if c.Optimal {
			return "yes"
		}
		return "no"
	}
	return tableOf(cases, []column[row]{
		{"CASE", func(c row) string { return strconv.Itoa(c.Number) }, nil},
		{"LENGTH", func(c row) string { return view.Value("%d", c.Length) }, nil},
		{"RECORD", func(c row) string { return view.Value("%d", c.Record) },
			func(c row) bool { return remote.Value(c.Record) != remote.Value(c.Length) }},
		{"BOUND", func(c row) string { return strconv.Itoa(c.LowerBound) }, nil},
		{"OPTIMAL", optimal, nil},
		{"WINNER", func(c row) string { return string(c.Winner) }, nil},
		{"STRATEGY", func(c row) string { return view.Value("%s", c.Strategy) }, nil},
		{"ATTEMPTS", func(c row) string { return strconv.FormatInt(c.Attempts, 10) }, nil},
		{"FOUND BY", func(c row) string { return view.Name(c.FoundBy) },
			func(c row) bool { return c.FoundBy != nil && *c.FoundBy != view.Value("%s", c.Strategy) }},
		{"NAME", func(c row) string { return view.Name(c.Name) }, nil},
	}...)
}
