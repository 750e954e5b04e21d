package service

import (
	"context"
	"net"
	"os"
	"time"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
)

const healthTimeout = 5 * time.Second

func newHealthCommand() *cobra.Command {
	var address string
	var ready bool
	cmd := &cobra.Command{
		Use:   "health",
		Short: "Check that a server or a worker answers",
		Long: `Check that a server or a worker answers, for a container's health check.
The exit status is 0 if it does, and 1 if not.`,
		Example: `  warpath health --ready`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if host, port, err := net.SplitHostPort(os.Getenv("WARPATH_LISTEN")); err == nil && !cmd.Flags().Changed("server") {
				address = localURL(host, port)
			} else if err := cmdline.FromEnv(cmd, "server"); err != nil {
				return err
			}
			client, err := api.NewClient(address)
			if err != nil {
				return cmdline.UsageError{Err: err}
			}
			ctx, cancel := context.WithTimeout(cmd.Context(), healthTimeout)
			defer cancel()
			if ready {
				return client.Ready(ctx)
			}
			return client.Health(ctx)
		},
	}
	cmd.Flags().StringVar(&address, "server", cmdline.DefaultServer, "the `URL` to ask (or WARPATH_LISTEN, or WARPATH_SERVER)")
	cmd.Flags().BoolVar(&ready, "ready", false, "also check that it can reach its database")
	return cmd
}
