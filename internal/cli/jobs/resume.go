package jobs

import (
	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/job"
	"warpath/internal/remote"
)

func newResumeCommand() *cobra.Command {
	var options job.Options
	cmd := &cobra.Command{
		Use:   "resume JOB",
		Short: "Go on with a job, perhaps with new options",
		Long:  "Go on with a job, and restart its clocks. An option that is left out keeps its value,\nbut a new objective drops the old target.",
		Example: `  warpath resume f0a2c377
  warpath resume f0a2c377 --time-limit 1h --target none`,
	}
	cmdline.AddJobOptions(cmd, &options, job.OptionNames(job.Resume)...)
	return asJobClient(cmd, remote.Change, func(client *api.Client, j api.Job, _ []string) error {
		j, err := client.Resume(cmd.Context(), j.ID, api.ResumeOptions{
			Strategy: options.Strategy, Objective: api.Objective(options.Objective), Priority: options.Priority,
			TimeLimit: options.TimeLimit, StallLimit: options.StallLimit, Target: options.Target, Reuse: options.Reuse,
		})
		if err != nil {
			return err
		}
		return view.Result(cmd, j, jobProgress(j)+"\n")
	})
}
