package cmdline

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"warpath/internal/cli/view"
	"warpath/internal/deals"
	"warpath/internal/job"
	"warpath/internal/solutions"
	"warpath/internal/solutions/save"
	"warpath/internal/war"
)

// AddOutput adds -o and --force to a command whose output is not solutions.
func AddOutput(cmd *cobra.Command, usage string) *save.Target {
	target := &save.Target{Stdout: cmd.OutOrStdout}
	cmd.Flags().StringVarP(&target.Path, "output", "o", "", usage)
	cmd.Flags().BoolVar(&target.Force, "force", false, "replace the file even if it holds solutions")
	return target
}

// AddSolutions adds the flags that say how and where to write solutions.
func AddSolutions(cmd *cobra.Command) *save.Options {
	options := &save.Options{Format: solutions.Text, Note: func(text string) { view.Note(cmd, "%s", text) }}
	options.Target = AddOutput(cmd, "save to this `file`, which keeps its shorter games; FOLDER/ or NAME.zip gets a file for each input")
	cmd.Flag("force").Usage = "replace the output whatever it holds, and do not start from it"
	AddFormat(cmd, "format", &options.Format, solutions.Formats(), "the format of the solutions")
	AddZero(cmd, &options.Zero)
	return options
}

// OpenOutput opens the output for the solutions of a test set. It never replaces one of the set's files.
func OpenOutput(cmd *cobra.Command, options save.Options, set deals.Set) (*save.Output, error) {
	for _, name := range set.Paths {
		if info, err := statInput(cmd, name); err == nil && info.Mode().IsRegular() {
			options.Inputs = append(options.Inputs, info)
		}
	}
	if options.Own = set.Options.WithDefaults().Strategy != job.DefaultStrategy; set.Paths[0] != StandardInput {
		options.Name = path.Base(set.Paths[0])
	}
	return save.Open(options, set.Cases, func() ([]war.Deal, error) { return set.Deals(), nil })
}

// statInput finds the file on the disk that an input is read from: itself, or the zip that holds it.
func statInput(cmd *cobra.Command, name string) (fs.FileInfo, error) {
	if stdin, isFile := cmd.InOrStdin().(*os.File); isFile && strings.HasPrefix(name, StandardInput) {
		return stdin.Stat()
	}
	info, err := os.Stat(name)
	if above := filepath.Dir(name); err != nil && above != name {
		return statInput(cmd, above)
	}
	return info, err
}
