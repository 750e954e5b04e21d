package jobs

import (
	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/job"
	"warpath/internal/remote"
)

func newEditCommand() *cobra.Command {
	var options job.Options
	cmd := &cobra.Command{
		Use:   "edit JOB",
		Short: "Change a job's name or priority",
		Long:  "Change a job's name or priority, in any state. Its clocks go on. An empty name removes the job's.",
		Example: `  warpath edit finals --priority 30
  warpath edit f0a2c377 --name finals`,
	}
	cmdline.AddJobOptions(cmd, &options, job.OptionNames(job.Edit)...)
	cmd.MarkFlagsOneRequired(job.OptionNames(job.Edit)...)
	return asJobClient(cmd, remote.Change, func(client *api.Client, j api.Job, _ []string) error {
		edit := api.JobEdit{Priority: options.Priority}
		if cmd.Flags().Changed("name") {
			edit.Name = &options.Name
		}
		j, err := client.Edit(cmd.Context(), j.ID, edit)
		if err != nil {
			return err
		}
		return view.Result(cmd, j, jobDetails(j))
	})
}
