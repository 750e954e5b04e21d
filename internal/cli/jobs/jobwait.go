package jobs

import (
	"time"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/view"
	"warpath/internal/remote"
)

const workersPause = time.Second // between two looks for workers

// waitForJob shows a job's progress until it is no longer running, through any restart of the server.
func waitForJob(cmd *cobra.Command, client *api.Client, id string) (j api.Job, err error) {
	ctx, progress := cmd.Context(), view.NewLine(cmd.ErrOrStderr())
	defer progress.Clear()
	lines := make(chan string)
	go func() {
		defer close(lines)
		j, err = remote.Follow(ctx, client, id, func(j api.Job) { lines <- jobProgress(j) }, func() { lines <- "waiting for the server" })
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
