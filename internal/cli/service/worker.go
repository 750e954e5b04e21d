package service

import (
	"errors"

	"github.com/spf13/cobra"

	"warpath/internal/cli/cmdline"
	"warpath/internal/store"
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
			return unlessInterrupted(cmd.Context(), work(cmd, &s))
		},
	}
	cmd.Flags().StringVar(&s.databaseURL, "database-url", "", "the `URL` of the service's Postgres (required)")
	cmd.Flags().StringVar(&s.address, "listen", "", "serve metrics and health on this `address`")
	s.addFlags(cmd)
	return cmd
}

func work(cmd *cobra.Command, s *service) error {
	if err := s.prepare(cmd, "database-url"); err != nil {
		return err
	}
	defer s.release()
	if s.databaseURL == "" {
		return cmdline.UsageError{Err: errors.New("a worker needs --database-url or WARPATH_DATABASE_URL; 'warpath db-url' prints the embedded database's")}
	}
	db, err := store.Config{URL: s.databaseURL, Log: s.log}.Open(cmd.Context())
	if err != nil {
		return err
	}
	defer db.Close()
	return s.run(cmd, db, false)
}
