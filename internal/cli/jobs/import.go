package jobs

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/remote"
	"warpath/internal/solutions"
	"warpath/internal/war"
)

func newImportCommand() *cobra.Command {
	var (
		zero    war.Zero
		options api.ImportOptions
	)
	cmd := &cobra.Command{
		Use:   "import JOB FILE...",
		Short: "Give a job solutions from elsewhere",
		Long: `Give a job solutions from elsewhere: text, JSON or CSV, or a folder or a zip with a
file for each of the job's. Several may be for the same cases. The service replays
them, and keeps the shortest of each case. If any is wrong, it keeps none, unless
--partial is given.`,
		Example: `  warpath import f0a2c377 theirs.txt --zero low
  warpath import finals solutions/ --source team-b --partial`,
		Args: cobra.MinimumNArgs(2),
	}
	cmdline.AddZero(cmd, &zero)
	cmd.Flags().StringVar(&options.Source, "source", "", "the `name` that becomes found_by for the solutions that are kept (default \"import\")")
	cmd.Flags().BoolVar(&options.Partial, "partial", false, "keep the right solutions even if some are wrong, and list those")
	return asJobClient(cmd, remote.Change, func(client *api.Client, j api.Job, args []string) error {
		input, err := cmdline.OpenInput(cmd, args, solutions.MaxBytes)
		if err != nil {
			return err
		}
		defer input.Close()
		options.Zero = api.Zero(zero)
		result, err := client.ImportFiles(cmd.Context(), j.ID, uploads(input.Answers()...), options)
		if err != nil {
			return err
		}
		return view.Result(cmd, result, describeImport(result))
	})
}

func describeImport(result api.ImportResult) string {
	var text strings.Builder
	for _, fault := range result.Faults {
		fmt.Fprintf(&text, "case %d: %s\n", fault.Number, fault.Detail)
	}
	if result.Advice != "" {
		fmt.Fprintln(&text, result.Advice)
	}
	fmt.Fprintf(&text, "%d improved, %d unchanged\n", result.Improved, result.Unchanged)
	return view.Escape(text.String())
}
