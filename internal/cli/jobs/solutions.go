package jobs

import (
	"encoding/json"
	"fmt"
	"path"
	"strings"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/deals"
	"warpath/internal/job"
	"warpath/internal/solutions"
	"warpath/internal/war"
)

func newSolutionsCommand() *cobra.Command {
	var flags solutionsFlags
	cmd := &cobra.Command{
		Use:   "solutions ID",
		Short: "Download a job's best solutions",
		Long:  "Download a job's best solutions so far. Text needs a solution for every case; JSON and CSV do not.",
		Example: `  warpath solutions 019b5c1e -o solutions.txt
  warpath solutions 019b5c1e -o solutions/
  warpath solutions 019b5c1e --format csv --zero a`,
		Args: cobra.ExactArgs(1),
	}
	asJobClient(cmd, func(client *api.Client, id string, _ []string) error {
		return flags.download(cmd, client, id, view.Output{Path: flags.output})
	})
	flags.addTo(cmd)
	return cmd
}

// solutionsFlags say how and where to write a job's solutions.
type solutionsFlags struct {
	format solutions.Format
	zero   war.Zero
	output string
}

// addTo adds the flags to a command that has --json already.
func (f *solutionsFlags) addTo(cmd *cobra.Command) {
	cmdline.AddFormat(cmd, &f.format)
	cmdline.AddZero(cmd, &f.zero)
	cmd.Flags().StringVarP(&f.output, "output", "o", "",
		"write to this `file`, which is replaced whole or not at all, or into FOLDER/ with a file for each input")
	cmd.MarkFlagsMutuallyExclusive("format", "json")
}

func (f *solutionsFlags) download(cmd *cobra.Command, client *api.Client, id string, output view.Output) error {
	if view.WantsJSON(cmd) {
		f.format = solutions.JSON
	}
	options := api.SolutionOptions{Format: api.Format(f.format), Zero: api.Zero(f.zero)}
	if view.IsFolder(output.Path) {
		options.Format = api.FormatJSON // which has the names and all else
	}
	body, err := client.Solutions(cmd.Context(), id, options)
	if err != nil {
		return err
	}
	if !view.IsFolder(output.Path) {
		return save(cmd, output.Path, body)
	}
	defer body.Close()
	var list api.SolutionList
	if err := json.NewDecoder(body).Decode(&list); err != nil {
		return fmt.Errorf("the download broke off before its end; try again: %w", err)
	}
	if output.Parts == nil {
		j, err := client.Job(cmd.Context(), id)
		if err != nil {
			return err
		}
		output.Parts = partsOf(valueOf(j.Name), list.Solutions)
		if err := output.CheckFolder(nil); err != nil {
			return err
		}
	}
	return output.Write(cmd, f.format, func(i int) (job.Solution, error) {
		s := list.Solutions[i]
		moves, err := war.ParseMoves(valueOf(s.Moves))
		return job.Solution{Name: valueOf(s.Name), Moves: moves, FoundBy: valueOf(s.FoundBy), LowerBound: s.LowerBound}, err
	})
}

// partsOf returns the files that a job's cases are named after, or else one for them all:
// the job's name, if that is a file's.
func partsOf(jobName string, solutions []api.Solution) []deals.Part {
	cases := make([]job.NamedDeal, len(solutions))
	for i, s := range solutions {
		cases[i].Name = valueOf(s.Name)
	}
	if parts := deals.Parts(cases); parts != nil {
		return parts
	}
	if path.Ext(jobName) == "" || strings.HasPrefix(jobName, ".") || strings.ContainsAny(jobName, `/\`) {
		jobName = view.DefaultSolutionsFile
	}
	return []deals.Part{{File: jobName, Cases: len(solutions)}}
}

// valueOf returns a field of a reply, or its zero value for null.
func valueOf[T any](field *T) (value T) {
	if field != nil {
		value = *field
	}
	return value
}
