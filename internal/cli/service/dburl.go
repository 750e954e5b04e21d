package service

import (
	"github.com/spf13/cobra"

	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/postgres/embedded"
)

func newDBURLCommand() *cobra.Command {
	var dataDir string
	cmd := &cobra.Command{
		Use:     "db-url",
		Short:   "Print the URL of the running embedded database",
		Example: `  url=$(warpath db-url) && pg_dump --format=custom --file warpath.dump "$url"`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := cmdline.FromEnv(cmd, "data-dir"); err != nil {
				return err
			}
			url, err := embedded.URL(cmd.Context(), dataDir)
			if err != nil {
				return err
			}
			return view.Result(cmd, struct {
				URL string `json:"url"`
			}{url}, url+"\n")
		},
	}
	addDataDirFlag(cmd, &dataDir)
	view.AddJSONFlag(cmd)
	return cmd
}

func addDataDirFlag(cmd *cobra.Command, dir *string) {
	usage := "the embedded database's `folder`"
	if standard, err := embedded.DefaultDir(); err == nil {
		usage += " (default " + standard + ")"
	}
	cmd.Flags().StringVar(dir, "data-dir", "", usage)
}
