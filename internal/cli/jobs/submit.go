package jobs

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/deals"
	"warpath/internal/fileset"
	"warpath/internal/job"
	"warpath/internal/remote"
	"warpath/internal/solutions/save"
	"warpath/internal/textfile"
)

type submitCommand struct {
	cmdline.TestSet
	key        string
	wait, each bool
	solutions  *save.Options
}

func newSubmitCommand() *cobra.Command {
	var s submitCommand
	cmd := &cobra.Command{
		Use:   "submit FILE...",
		Short: "Post a test set as a new job",
		Long: `Post a test set as a new job, and print the job's id. With --wait, show the job's
progress and print its solutions when it ends. Ctrl-C leaves the job running.
Several files, a folder or a zip make one test set, or with --each a job for each file.`,
		Example: `  warpath submit deals.txt --name finals --time-limit 10m
  warpath submit tests/ --each --time-limit 1m --wait -o solutions/
  warpath generate --cases 50 | warpath submit - --stall-limit 5s --wait -o solutions.txt`,
		Args: cobra.MinimumNArgs(1),
	}
	flags := cmd.Flags()
	s.AddTo(cmd, job.OptionNames(job.Submit)...)
	flags.StringVar(&s.key, "idempotency-key", "", "make the command safe to repeat: the same `key` gives the same job")
	flags.BoolVar(&s.wait, "wait", false, "wait for the job to end, and print its solutions")
	flags.BoolVar(&s.each, "each", false, "make a job of each file, named after it")
	s.solutions = cmdline.AddSolutions(cmd)
	return asClient(cmd, func(client *api.Client, args []string) error { return s.run(cmd, client, args) })
}

func (s *submitCommand) run(cmd *cobra.Command, client *api.Client, paths []string) error {
	if !s.wait && (s.solutions.Path != "" || cmd.Flags().Changed("format")) {
		return cmdline.Usagef("-o and --format are for the solutions, so they need --wait")
	}
	input, err := cmdline.OpenInput(cmd, paths, deals.MaxBytes)
	if err != nil {
		return err
	}
	defer input.Close()
	// Reading the test set here too shows how it is read, and spares uploading a wrong one.
	set, err := deals.ReadOpen(input, s.Layout, s.Options)
	var output *save.Output
	if err == nil && s.wait {
		output, err = cmdline.OpenOutput(cmd, *s.solutions, set)
	}
	if err != nil {
		return err
	}

	files, _ := input.Inputs()
	jobs, err := s.submit(cmd.Context(), client, files, set, paths)
	if len(jobs) == 0 {
		return err
	}
	var ids strings.Builder
	for _, j := range jobs {
		fmt.Fprintln(&ids, j.ID)
	}
	description := view.LeftOut(set.LeftOut) + view.InPassing(set, s.each)
	if s.wait && err == nil {
		fmt.Fprint(cmd.ErrOrStderr(), ids.String(), description)
		return s.await(cmd, client, jobs, output)
	}
	if fmt.Fprint(cmd.ErrOrStderr(), description); !s.each {
		return view.Result(cmd, jobs[0], ids.String())
	}
	for _, j := range jobs { // after a failure too, since those jobs exist
		view.Note(cmd, "%s: %s in job %s", view.Name(j.Name), view.Count(j.Cases, "case"), remote.ShortID(j.ID))
	}
	return errors.Join(err, view.Result(cmd, jobList{jobs}, ids.String()))
}

// await waits for the jobs to end, and writes their solutions.
func (s *submitCommand) await(cmd *cobra.Command, client *api.Client, jobs []api.Job, output *save.Output) (err error) {
	if j := jobs[0]; j.State == api.StateRunning && j.TimeLimit == nil && j.StallLimit == nil && j.Target == nil {
		view.Note(cmd, "The job has no limit, so it runs until it is stopped or proven optimal.")
	}
	for i, j := range jobs {
		if jobs[i], err = waitForJob(cmd, client, j.ID); err != nil {
			return err
		}
	}
	for _, j := range jobs {
		if s.each {
			fmt.Fprint(cmd.ErrOrStderr(), view.Name(j.Name), ": ")
		}
		view.Note(cmd, "%s", jobProgress(j))
	}
	return download(cmd, client, s.solutions, jobs, func([]job.Solution) (*save.Output, error) { return output, nil })
}

// submit makes the job, or one for each file. After a failure it returns those that it had made.
func (s *submitCommand) submit(ctx context.Context, client *api.Client, files []fileset.File, set deals.Set, paths []string) (jobs []api.Job, _ error) {
	o := s.Options
	options := api.SubmitOptions{
		Name: o.Name, Reuse: o.Reuse, Paused: remote.Value(o.Paused), Layout: api.Layout(s.Layout), Suits: string(o.Suits),
		Strategy: o.Strategy, Objective: api.Objective(o.Objective), Priority: o.Priority,
		TimeLimit: o.TimeLimit, StallLimit: o.StallLimit, Target: o.Target, IdempotencyKey: s.key,
	}
	if !s.each || set.Files == 0 {
		parts := uploads(files...)
		if options.Folder = set.Folder; len(paths) == 1 && set.Files > 0 {
			whole, _ := filepath.Abs(paths[0]) // so that . has a name
			options.Folder = job.NameOfFile(filepath.Base(whole))
		} else if files[0].Name == cmdline.StandardInput && set.Files == 0 {
			parts[0].Name = ""
		}
		j, err := client.SubmitFiles(ctx, parts, options)
		if err != nil {
			return nil, err
		}
		return []api.Job{j}, nil
	}
	for i, part := range deals.Parts(set.Cases) {
		if options.Name = job.NameOfFile(path.Join(o.Name, part.File)); s.key != "" {
			options.IdempotencyKey = s.key + "/" + strconv.Itoa(i+1)
		}
		j, err := client.SubmitFiles(ctx, uploads(files[i]), options)
		if err != nil {
			return jobs, fmt.Errorf("%s: %w", textfile.Printable(part.File), err)
		}
		jobs = append(jobs, j)
	}
	return jobs, nil
}
