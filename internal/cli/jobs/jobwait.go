package jobs

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/view"
)

const (
	rewatchPause  = time.Second
	rewatchWithin = 5 * time.Minute // how long a server may stay away
	workersPause  = time.Second     // between two looks for workers
)

// waitForJob shows a job's progress until it is no longer running, through any restart of the server.
func waitForJob(cmd *cobra.Command, client *api.Client, id string) (j api.Job, err error) {
	ctx, progress := cmd.Context(), view.NewLine(cmd.ErrOrStderr())
	defer progress.Clear()
	lines := make(chan string)
	go func() {
		defer close(lines)
		j, err = follow(ctx, client, id, lines)
	}()

	// A job with no worker sends no events, so only asking tells.
	look, lacked := time.NewTicker(workersPause), false
	defer look.Stop()
	for {
		select {
		case line, running := <-lines:
			if !running {
				return j, err
			}
			progress.Show(line)
		case <-look.C:
			lacks := lacksWorkers(ctx, client)
			if lacks && !lacked {
				progress.Note(noWorkerNotice)
			}
			lacked = lacks
		}
	}
}

// follow sends lines of progress until a job is no longer running, and returns it.
func follow(ctx context.Context, client *api.Client, id string, lines chan<- string) (api.Job, error) {
	var lostAt time.Time
	for {
		var failure error
		for j, err := range client.Watch(ctx, id) {
			if failure = err; err != nil {
				break
			}
			if j.State != api.StateRunning {
				return j, nil
			}
			lostAt = time.Time{}
			lines <- jobProgress(j)
		}
		if lostAt.IsZero() {
			lostAt = time.Now()
		}
		if ctx.Err() == nil {
			if !mayPass(failure) || time.Since(lostAt) > rewatchWithin {
				return api.Job{}, failure
			}
			lines <- "waiting for the server"
		}
		select {
		case <-ctx.Done():
			return api.Job{}, fmt.Errorf("stopped waiting, but the job goes on; see it with 'warpath status %s'", id)
		case <-time.After(rewatchPause):
		}
	}
}

// mayPass reports whether asking again could succeed.
func mayPass(err error) bool {
	problem, refused := errors.AsType[*api.Problem](err)
	return !refused || problem.Status == http.StatusTooManyRequests || problem.Status >= http.StatusInternalServerError
}
