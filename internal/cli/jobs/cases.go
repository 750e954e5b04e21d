package jobs

import (
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/remote"
)

func newCasesCommand() *cobra.Command {
	filter := api.CaseFilter{Order: api.CaseOrderNumber}
	var limit uint
	var format string
	cmd := &cobra.Command{
		Use:   "cases JOB",
		Short: "List a job's cases with their lengths and bounds",
		Example: `  warpath cases f0a2c377 --sort worst --limit 10
  warpath cases finals --format csv -o report.csv`,
	}
	orders := []api.CaseOrder{api.CaseOrderNumber, api.CaseOrderWorst, api.CaseOrderBest, api.CaseOrderGap, api.CaseOrderAttempts}
	cmdline.AddChoice(cmd, "sort", &filter.Order, orders, "the order")
	addSearchFlag(cmd, &filter.Search, "cases")
	cmd.Flags().UintVar(&limit, "limit", 0, "list at most this many cases (default: all)")
	cmdline.AddFormat(cmd, "format", &format, []string{"text", "json", "csv"}, "how to write the list")
	output := cmdline.AddOutput(cmd, "write to this `file`")
	return asJobClient(cmd, remote.Read, func(client *api.Client, j api.Job, _ []string) error {
		if format == "csv" {
			if limit > 0 {
				return cmdline.Usagef("--format csv lists every case, so it takes no --limit")
			}
			report, err := client.Report(cmd.Context(), j.ID, filter)
			if err != nil {
				return err
			}
			return output.Write(copyOf(report))
		}
		cases, err := remote.Take(client.Cases(cmd.Context(), j.ID, filter), int(limit))
		if err != nil {
			return err
		}
		return output.Write(func(w io.Writer) error {
			if format == "json" {
				return view.WriteJSON(w, struct {
					Cases []api.CaseSummary `json:"cases"`
				}{cases})
			}
			_, err := io.WriteString(w, caseTable(cases))
			return err
		})
	})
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
