package jobs

import (
	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/job"
	"warpath/internal/remote"
)

func newRecordsCommand() *cobra.Command {
	var flags cmdline.Solutions
	cmd := &cobra.Command{
		Use:   "records JOB",
		Short: "Download the shortest known game of each of a job's deals",
		Long: `Download the record of each of a job's deals: the shortest game that any job has found
or imported for it. JSON and CSV also say who set each record, and when.`,
		Example: `  warpath records finals -o best.txt
  warpath records finals --format csv`,
		Args: cobra.ExactArgs(1),
	}
	asJobClient(cmd, remote.Read, func(client *api.Client, j api.Job, _ []string) error {
		options := flags.Options(cmd, job.DefaultStrategy, fileNameOf(j))
		options.Records = true
		output, err := openOutput(cmd, client, j, options)
		if err != nil {
			return err
		}
		return download(cmd, client, output, j)
	})
	flags.AddTo(cmd)
	return cmd
}
