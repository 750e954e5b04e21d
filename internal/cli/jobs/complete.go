package jobs

import (
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/view"
	"warpath/internal/remote"
)

// completeID completes the first count arguments as jobs' ids or names.
func (r *connection) completeID(count int) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, start string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) >= count {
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
}
