package service

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"warpath/internal/cli/view"
	"warpath/internal/search/sweep"
)

func newVersionCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "version",
		Short:   "Print the version, and the search kernel in use",
		Example: "  warpath version --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			v := struct {
				Version  string `json:"version"`
				Kernel   string `json:"kernel"`
				Go       string `json:"go"`
				Platform string `json:"platform"`
			}{buildVersion(), sweep.Kernel(), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
			return view.Result(cmd, v, fmt.Sprintf("warpath %s, %s kernel, %s, %s\n", v.Version, v.Kernel, v.Go, v.Platform))
		},
	}
	view.AddJSONFlag(cmd)
	return cmd
}

// version is set by the linker in the image's build, which has only a part of the source tree.
var version string

// buildVersion is that version, or else the one that the Go tool stamped on the program.
func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
