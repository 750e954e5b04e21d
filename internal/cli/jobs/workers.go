package jobs

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/view"
	"warpath/internal/remote"
)

const addWorkerAdvice = "Start one with 'warpath worker', or give 'warpath serve' more --workers."

func newWorkersCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "workers",
		Short:   "List the processes that search",
		Example: `  warpath workers`,
		Args:    cobra.NoArgs,
	}
	return asClient(cmd, func(client *api.Client, _ []string) error {
		workers, err := client.Workers(cmd.Context())
		if err != nil {
			return err
		}
		if len(workers) == 0 && !view.WantsJSON(cmd) {
			fmt.Fprintln(cmd.ErrOrStderr(), "No worker is running.", addWorkerAdvice)
			return nil
		}
		rows := [][]string{{"ID", "HOST", "SLOTS", "KERNEL", "VERSION", "STARTED", "SEEN"}}
		for _, w := range workers {
			rows = append(rows, []string{
				remote.ShortID(w.ID), view.Name(&w.Host), strconv.Itoa(w.Slots), view.Name(&w.Kernel), view.Name(&w.Version),
				view.Time(&w.StartedAt), view.Time(&w.SeenAt),
			})
		}
		return view.Result(cmd, api.WorkerList{Workers: workers}, view.Columns(rows))
	})
}

const noWorkerNotice = "There is no worker, so the job makes no progress. " + addWorkerAdvice

// lacksWorkers reports whether the service says that nothing searches. One that cannot say is taken to have workers.
func lacksWorkers(ctx context.Context, client *api.Client) bool {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	workers, err := client.Workers(ctx)
	return err == nil && len(workers) == 0
}
