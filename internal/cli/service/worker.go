package service

import (
	"github.com/spf13/cobra"
)

func newWorkerCommand() *cobra.Command {
	var s service
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Add this machine's cores to a service",
		Long: `Work on the jobs in a service's database. Workers may join and leave at any time.

` + envHelp,
		Example: `  warpath worker --database-url postgres://db/warpath --listen 127.0.0.1:9090
  warpath worker --database-url "$(warpath db-url)" --workers 4`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return s.run(cmd, "database-url")
		},
	}
	cmd.Flags().StringVar(&s.DatabaseURL, "database-url", "", "the `URL` of the service's Postgres (required)")
	cmd.Flags().StringVar(&s.address, "listen", "", "serve metrics and health on this `address`")
	s.addFlags(cmd)
	return cmd
}
