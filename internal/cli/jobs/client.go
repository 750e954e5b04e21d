package jobs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/fileset"
	"warpath/internal/remote"
)

// connection is how a client command reaches its service.
type connection struct {
	server string
	token  cmdline.Token
}

// asClient completes a command that uses a running service. The shell completes each JOB in its usage line.
func asClient(cmd *cobra.Command, run func(client *api.Client, args []string) error) *cobra.Command {
	r := &connection{}
	cmd.Flags().StringVar(&r.server, "server", cmdline.DefaultServer, "the service's `URL` (or WARPATH_SERVER)")
	r.token.AddTo(cmd, "the service's token (or WARPATH_TOKEN)")
	view.AddJSONFlag(cmd)
	cmd.ValidArgsFunction = r.completeID
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		client, err := r.connect(cmd)
		if err != nil {
			return err
		}
		return r.explain(run(client, args))
	}
	return cmd
}

// asJobClient is asClient for a command whose first argument is a job, as remote.Find takes it.
// That is its only argument, unless it says otherwise.
func asJobClient(cmd *cobra.Command, intent remote.Intent, run func(client *api.Client, j api.Job, args []string) error) *cobra.Command {
	if cmd.Args == nil {
		cmd.Args = cobra.ExactArgs(1)
	}
	return asClient(cmd, func(client *api.Client, args []string) error {
		if strings.Trim(args[0], "-") == "" {
			return cmdline.Usagef("the job's id is empty")
		}
		j, err := remote.Find(cmd.Context(), client, args[0], intent)
		if err != nil {
			return err
		}
		return run(client, j, args[1:])
	})
}

func (r *connection) connect(cmd *cobra.Command) (*api.Client, error) {
	if err := cmdline.FromEnv(cmd, "server", cmdline.TokenSetting); err != nil {
		return nil, err
	}
	token, err := r.token.Read()
	if err != nil {
		return nil, err
	}
	client, err := api.NewClient(r.server, api.WithToken(token))
	if err != nil {
		return nil, cmdline.UsageError{Err: err}
	}
	return client, nil
}

// explain adds what to do about the failures that every client command can meet.
func (r *connection) explain(err error) error {
	if failure, ok := errors.AsType[*net.OpError](err); ok && failure.Op == "dial" {
		return fmt.Errorf("no server answers at %s (%w)\nStart one with 'warpath serve', or name another with --server", api.Redact(r.server), failure.Err)
	}
	if remote.HasStatus(err, http.StatusUnauthorized) {
		return fmt.Errorf("%w\nGive your token with --token, --token-file or WARPATH_TOKEN", err)
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure // a file that could not be sent, without the request around it
	}
	return err
}

// uploads makes the parts of a form of files.
func uploads(files ...fileset.File) (parts []api.File) {
	for _, file := range files {
		parts = append(parts, api.File{Name: file.Name, Open: file.Open})
	}
	return parts
}

// completeID completes an argument that is a job, by its id or its name.
func (r *connection) completeID(cmd *cobra.Command, args []string, start string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) >= strings.Count(cmd.Use, "JOB") {
		return nil, cobra.ShellCompDirectiveDefault
	}
	client, err := r.connect(cmd)
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	ctx, cancel := context.WithTimeout(cmd.Context(), 2*time.Second)
	defer cancel()
	var offers []cobra.Completion
	jobs, _ := remote.Take(client.Jobs(ctx, api.JobFilter{IDPrefix: start}), 100) // with no server there is nothing to offer
	for _, j := range jobs {
		offers = append(offers, cobra.CompletionWithDesc(j.ID, view.Name(j.Name)+", "+string(j.State)))
	}
	if len(offers) == 0 {
		jobs, _ = remote.Take(client.Jobs(ctx, api.JobFilter{Search: start}), 100)
		for _, j := range jobs {
			if name := view.Name(j.Name); strings.HasPrefix(name, start) {
				offers = append(offers, cobra.CompletionWithDesc(name, remote.ShortID(j.ID)+", "+string(j.State)))
			}
		}
	}
	return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}
