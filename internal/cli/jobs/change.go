package jobs

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/job"
	"warpath/internal/remote"
)

func newStopCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "stop JOB",
		Short:   "Stop work on a job, and keep its solutions",
		Example: `  warpath stop f0a2c377`,
	}
	return asJobClient(cmd, remote.Change, func(client *api.Client, j api.Job, _ []string) error {
		j, err := client.Stop(cmd.Context(), j.ID)
		if err != nil {
			return err
		}
		return view.Result(cmd, j, jobProgress(j)+"\n")
	})
}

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

func newDeleteCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "delete JOB",
		Short:   "Delete a job; the records of its deals stay",
		Example: `  warpath delete f0a2c377`,
	}
	return asJobClient(cmd, remote.Change, func(client *api.Client, j api.Job, _ []string) error {
		if err := client.Delete(cmd.Context(), j.ID); err != nil {
			return err
		}
		return view.Result(cmd, struct {
			Deleted string  `json:"deleted"`
			Name    *string `json:"name"`
		}{j.ID, j.Name}, fmt.Sprintf("deleted %s (%s)\n", j.ID, view.Name(cmp.Or(j.Name, new("no name")))))
	})
}
