package jobs

import (
	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/remote"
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
