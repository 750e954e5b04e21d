package service

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"warpath/internal/app"
	"warpath/internal/cli/cmdline"
	"warpath/internal/job"
)

func newServeCommand() *cobra.Command {
	s := service{Config: app.Config{API: true}}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the API, the page and the workers",
		Long: `Run the API, the page and the workers. With no --database-url, jobs are kept
in a private Postgres in the data folder. --workers 0 runs the API alone.

` + envHelp,
		Example: `  warpath serve --demo
  warpath serve --listen :8080 --token-file token.txt --database-url postgres://db/warpath`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return s.run(cmd, "database-url|data-dir", "demo", "default-time-limit", "max-time-limit")
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&s.address, "listen", cmdline.DefaultListen, "the `address` to serve on")
	flags.StringVar(&s.DatabaseURL, "database-url", "", "keep jobs in the Postgres at this `URL`")
	addDataDirFlag(cmd, &s.DataDir)
	flags.BoolVar(&s.Demo, "demo", false, "submit the standard set, unless an earlier --demo did")
	flags.Func("default-time-limit",
		"give this `duration` to a job that is submitted or resumed with no time limit (default: the maximum)", cmdline.Limit(&s.TimeLimits.Default))
	flags.Func("max-time-limit", "refuse a time limit longer than this `duration`, and none", cmdline.Limit(&s.TimeLimits.Max))
	s.addFlags(cmd)
	cmd.MarkFlagsMutuallyExclusive("database-url", "data-dir")
	return cmd
}

// printBanner tells a person where the service is.
func printBanner(w io.Writer, url, dataDir string, demo job.Job) {
	fmt.Fprintf(w, `Warpath is ready. Ctrl-C stops it.
  Page      %[1]s/
  Jobs      %[1]s/v1/jobs
  Contract  %[1]s/openapi.yaml
  Metrics   %[1]s/metrics
  Data      %[2]s
`, url, cmp.Or(dataDir, "the Postgres of --database-url"))
	if demo.State != "" {
		fmt.Fprintf(w, "  Demo job  %s/v1/jobs/%s (%s)\n", url, demo.ID, demo.State)
	}
}
