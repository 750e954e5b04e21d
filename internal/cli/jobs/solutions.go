package jobs

import (
	"fmt"
	"path"
	"slices"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/job"
	"warpath/internal/remote"
	"warpath/internal/solutions"
	"warpath/internal/solutions/save"
	"warpath/internal/war"
)

func newSolutionsCommand() *cobra.Command {
	var flags cmdline.Solutions
	cmd := &cobra.Command{
		Use:   "solutions JOB",
		Short: "Download a job's best solutions",
		Long: `Download a job's best solutions so far. Text needs a solution for every case; JSON
and CSV do not. With -o, each case keeps the shorter of the job's game and the file's.`,
		Example: `  warpath solutions f0a2c377 -o solutions.txt
  warpath solutions finals -o solutions/
  warpath solutions finals --format csv --zero a`,
		Args: cobra.ExactArgs(1),
	}
	asJobClient(cmd, remote.Read, func(client *api.Client, j api.Job, _ []string) error {
		output, err := openOutput(cmd, client, j, flags.Options(cmd, j.Strategy, fileNameOf(j)))
		if err != nil {
			return err
		}
		return download(cmd, client, output, j)
	})
	flags.AddTo(cmd)
	return cmd
}

// fileNameOf returns a job's name if that looks like a file's.
func fileNameOf(j api.Job) string {
	if name := remote.Value(j.Name); path.Ext(name) != "" {
		return name
	}
	return ""
}

// openOutput is save.Open for a job whose deals are on the server.
func openOutput(cmd *cobra.Command, client *api.Client, j api.Job, options save.Options) (_ *save.Output, err error) {
	cases := make([]job.NamedDeal, j.Cases)
	if !options.IsStream() {
		if cases, err = remote.Names(cmd.Context(), client, j.ID); err != nil {
			return nil, err
		}
	}
	return save.Open(options, cases, func() ([]war.Deal, error) { return remote.Deals(cmd.Context(), client, j) })
}

// download writes a job's solutions to their output.
func download(cmd *cobra.Command, client *api.Client, output *save.Output, j api.Job) error {
	options := api.SolutionOptions{Format: api.Format(output.Format), Zero: api.Zero(output.Zero)}
	if output.Repeats() {
		options.Format = api.FormatJSON // which has all that any format needs
	}
	body, err := client.Solutions(cmd.Context(), j.ID, options)
	if err != nil {
		return err
	}
	if !output.Repeats() {
		return output.Write(copyOf(body))
	}
	defer body.Close()
	games, err := remote.Decode(body)
	if err != nil {
		return err
	}
	// As over HTTP, one text is a whole answer or none.
	unsolved := slices.IndexFunc(games, func(game job.Solution) bool { return game.Moves.Len() == 0 })
	if unsolved >= 0 && output.Format == solutions.Text && !output.IsFolder() && !output.IsZip() {
		return fmt.Errorf("case %d has no solution yet, and text needs one for every case; JSON and CSV do not", unsolved+1)
	}
	kept, err := output.Save(games)
	view.Kept(cmd, kept, output.Path)
	return err
}
