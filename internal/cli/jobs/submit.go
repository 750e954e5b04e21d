package jobs

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/deals"
	"warpath/internal/fileset"
	"warpath/internal/job"
	"warpath/internal/solutions/save"
	"warpath/internal/war"
)

type submitCommand struct {
	cmdline.TestSet
	key       string
	wait      bool
	solutions cmdline.Solutions
}

func newSubmitCommand() *cobra.Command {
	var s submitCommand
	cmd := &cobra.Command{
		Use:   "submit FILE...",
		Short: "Post a test set as a new job",
		Long: `Post a test set as a new job, and print the job's id. With --wait, show the job's
progress and print its solutions when it ends. Ctrl-C leaves the job running.
Several files, a folder or a zip make one test set.`,
		Example: `  warpath submit deals.txt --name finals --time-limit 10m
  warpath generate --cases 50 | warpath submit - --stall-limit 5s --wait -o solutions.txt`,
		Args: cobra.MinimumNArgs(1),
	}
	flags := cmd.Flags()
	s.AddTo(cmd, job.OptionNames(job.Submit)...)
	flags.StringVar(&s.key, "idempotency-key", "", "make the command safe to repeat: the same `key` gives the same job")
	flags.BoolVar(&s.wait, "wait", false, "wait for the job to end, and print its solutions")
	asClient(cmd, func(client *api.Client, args []string) error { return s.run(cmd, client, args) })
	s.solutions.AddTo(cmd)
	return cmd
}

func (s *submitCommand) run(cmd *cobra.Command, client *api.Client, paths []string) error {
	if !s.wait && (s.solutions.Path != "" || cmd.Flags().Changed("format")) {
		return cmdline.UsageError{Err: errors.New("-o and --format are for the solutions, so they need --wait")}
	}
	files, err := cmdline.ListInput(cmd, paths)
	if err != nil {
		return err
	}
	// Reading the test set here too shows how it is read, and spares uploading a wrong one.
	cmdline.KeepPipes(files)
	set, err := deals.Read(files, s.Layout, s.Options)
	if err != nil {
		return err
	}
	options := s.solutions.Options(cmd, set.Options.Strategy, path.Base(files[0].Name), files...)
	output, err := save.Open(options, set.Cases, func() ([]war.Deal, error) { return set.Deals(), nil })
	if err != nil {
		return err
	}
	description := view.TestSet(set, view.SkippedInPassing)
	j, err := s.submit(cmd, client, paths, files)
	if err != nil {
		return err
	}
	if !s.wait {
		fmt.Fprint(cmd.ErrOrStderr(), description)
		return view.Result(cmd, j, j.ID+"\n")
	}

	fmt.Fprint(cmd.ErrOrStderr(), j.ID+"\n", description)
	if j.TimeLimit == nil && j.StallLimit == nil && j.Target == nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "The job has no limit, so it runs until it is stopped or proven optimal.")
	}
	if j, err = waitForJob(cmd, client, j.ID); err != nil {
		return err
	}
	fmt.Fprintln(cmd.ErrOrStderr(), jobProgress(j))
	return download(cmd, client, output, j)
}

func (s *submitCommand) submit(cmd *cobra.Command, client *api.Client, paths []string, files []fileset.File) (api.Job, error) {
	body, err := cmdline.OpenForUpload(files)
	if err != nil {
		return api.Job{}, err
	}
	defer body.Close()
	o := s.Options
	options := api.SubmitOptions{
		Name: o.Name, Reuse: o.Reuse, Layout: api.Layout(s.Layout), Suits: string(o.Suits), IdempotencyKey: s.key,
		Strategy: o.Strategy, Objective: api.Objective(o.Objective), Priority: o.Priority,
		TimeLimit: o.TimeLimit, StallLimit: o.StallLimit, Target: o.Target,
	}
	if path, err := filepath.Abs(paths[0]); err == nil && len(paths) == 1 && paths[0] != cmdline.StandardStream {
		options.FileName = job.NameOfFile(filepath.Base(path))
	}
	return client.Submit(cmd.Context(), body, options)
}
