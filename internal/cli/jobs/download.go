package jobs

import (
	"errors"
	"fmt"
	"io"
	"path"
	"slices"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/deals"
	"warpath/internal/job"
	"warpath/internal/remote"
	"warpath/internal/solutions"
	"warpath/internal/solutions/save"
	"warpath/internal/war"
)

func newDealsCommand() *cobra.Command {
	layout := deals.Lines
	cmd := &cobra.Command{
		Use:   "deals JOB",
		Short: "Download a job's test set",
		Example: `  warpath deals f0a2c377 -o deals.txt
  warpath deals finals -o tests/`,
	}
	cmdline.AddFormat(cmd, "layout", &layout, deals.Layouts(), "the layout to write")
	output := cmdline.AddOutput(cmd, "write to this `file`; FOLDER/ or NAME.zip gets the test set in its files")
	return asJobClient(cmd, remote.Read, func(client *api.Client, j api.Job, _ []string) error {
		if output.InFiles() {
			cases, err := remote.Cases(cmd.Context(), client, j)
			if err != nil {
				return err
			}
			return output.WriteDeals(cases, fileNameOf(j), layout)
		}
		body, err := client.Deals(cmd.Context(), j.ID, api.Layout(layout))
		if err != nil {
			return err
		}
		return output.Write(copyOf(body))
	})
}

func newSolutionsCommand() *cobra.Command {
	return asDownload(false, &cobra.Command{
		Use:   "solutions JOB",
		Short: "Download a job's best solutions",
		Long: `Download a job's best solutions so far. Text needs a solution for every case; JSON
and CSV do not. With -o, each case keeps the shorter of the job's game and the file's.`,
		Example: `  warpath solutions f0a2c377 -o solutions.txt
  warpath solutions finals -o solutions/
  warpath solutions finals --format csv --zero a`,
	})
}

func newRecordsCommand() *cobra.Command {
	return asDownload(true, &cobra.Command{
		Use:   "records JOB",
		Short: "Download the shortest known game of each of a job's deals",
		Long: `Download the record of each of a job's deals: the shortest game that any job has found
or imported for it. JSON and CSV also say who set each record, and when.`,
		Example: `  warpath records finals -o best.txt
  warpath records finals --format csv`,
	})
}

// asDownload completes a command that downloads a job's records, or its own games.
func asDownload(records bool, cmd *cobra.Command) *cobra.Command {
	options := cmdline.AddSolutions(cmd)
	return asJobClient(cmd, remote.Read, func(client *api.Client, j api.Job, _ []string) error {
		options.Name, options.Records, options.Own = fileNameOf(j), records, !records && j.Strategy != job.DefaultStrategy
		return download(cmd, client, options, []api.Job{j}, func(games []job.Solution) (_ *save.Output, err error) {
			cases := make([]job.NamedDeal, j.Cases)
			for i := range min(j.Cases, len(games)) { // Save refuses any other number
				cases[i].Name = games[i].Name
			}
			if options.InFiles() { // a download does not say which file a case came from
				if cases, err = remote.Names(cmd.Context(), client, j.ID); err != nil {
					return nil, err
				}
			}
			return save.Open(*options, cases, func() ([]war.Deal, error) { return remote.Deals(cmd.Context(), client, j) })
		})
	})
}

// fileNameOf returns a job's name if that looks like a file's.
func fileNameOf(j api.Job) string {
	if name := remote.Value(j.Name); path.Ext(name) != "" {
		return name
	}
	return ""
}

// download writes the solutions or records of jobs, one job's after another's. Unless they
// can go straight to a stream, it saves them in the output that open returns for them.
func download(cmd *cobra.Command, client *api.Client, to *save.Options, jobs []api.Job, open func([]job.Solution) (*save.Output, error)) error {
	straight := to.IsStream() && len(jobs) == 1
	options := api.SolutionOptions{Format: api.FormatJSON, Zero: api.Zero(to.Zero)} // JSON has all that any format needs
	if straight {
		options.Format = api.Format(to.Format)
	}
	var games []job.Solution
	for _, j := range jobs {
		body, err := fetch(cmd, client, j, to.Records, options)
		if err != nil {
			return err
		} else if straight {
			return to.Write(copyOf(body))
		}
		more, err := remote.Decode(body)
		if body.Close(); err != nil {
			return err
		}
		games = append(games, more...)
	}
	// As over HTTP, one text is a whole answer or none.
	unsolved := slices.IndexFunc(games, func(game job.Solution) bool { return game.Moves.Len() == 0 })
	if unsolved >= 0 && to.Format == solutions.Text && !to.InFiles() {
		return fmt.Errorf("case %d has no solution yet, and text needs one for every case; JSON and CSV do not", unsolved+1)
	}
	output, err := open(games)
	if err != nil {
		return err
	}
	kept, err := output.Save(games)
	view.Kept(cmd, kept, to.Path)
	return err
}

func fetch(cmd *cobra.Command, client *api.Client, j api.Job, records bool, options api.SolutionOptions) (io.ReadCloser, error) {
	if records {
		return client.Records(cmd.Context(), j.ID, options)
	}
	file, err := client.Solutions(cmd.Context(), j.ID, options)
	if err == nil && file.Beaten > 0 {
		view.Note(cmd, "The job is beaten in %s, whose record is shorter than its own game; 'warpath records %s' downloads the records.",
			view.Count(file.Beaten, "case"), remote.ShortID(j.ID))
	}
	return file, err
}

// copyOf returns what writes a download, and closes it.
func copyOf(download io.ReadCloser) func(io.Writer) error {
	return func(w io.Writer) error {
		defer download.Close()
		_, err := io.Copy(w, download)
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return errors.New("the download broke off before its end; try again")
		}
		return err
	}
}
