package cmdline

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"warpath/internal/cli/view"
	"warpath/internal/deals"
	"warpath/internal/fileset"
	"warpath/internal/job"
	"warpath/internal/solutions"
	"warpath/internal/solutions/save"
	"warpath/internal/war"
)

// Output is the flags -o and --force.
type Output struct {
	Path  string
	Force bool
}

// AddTo adds the flags to a command whose output is not solutions.
func (o *Output) AddTo(cmd *cobra.Command, usage string) {
	cmd.Flags().StringVarP(&o.Path, "output", "o", "", usage)
	cmd.Flags().BoolVar(&o.Force, "force", false, "replace the file even if it holds solutions")
}

// Target is where the output goes. It never replaces one of the inputs.
func (o Output) Target(cmd *cobra.Command, inputs ...fileset.File) save.Target {
	target := save.Target{Path: o.Path, Force: o.Force, Stdout: cmd.OutOrStdout()}
	for _, input := range inputs {
		if info, err := statInput(cmd, input.Name); err == nil && info.Mode().IsRegular() {
			target.Inputs = append(target.Inputs, info)
		}
	}
	return target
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

// Solutions is the flags that say how and where to write solutions.
type Solutions struct {
	Output
	format solutions.Format
	zero   war.Zero
}

// AddTo adds the flags to a command that has --json already.
func (s *Solutions) AddTo(cmd *cobra.Command) {
	s.format = solutions.Text
	AddChoice(cmd, "format", &s.format, solutions.Formats(), "the format of the solutions")
	AddZero(cmd, &s.zero)
	cmd.Flags().StringVarP(&s.Path, "output", "o", "",
		"save to this `file`, which keeps its shorter games; FOLDER/ or NAME.zip gets a file for each input")
	cmd.Flags().BoolVar(&s.Force, "force", false, "replace the output whatever it holds, and do not start from it")
	cmd.MarkFlagsMutuallyExclusive("format", "json")
}

// Open opens the output for the solutions of a test set that was read from files.
func (s Solutions) Open(cmd *cobra.Command, set deals.Set, files []fileset.File) (*save.Output, error) {
	name := path.Base(files[0].Name)
	if name == StandardInput {
		name = ""
	}
	return save.Open(s.Options(cmd, set.Options.Strategy, name, files...), set.Cases, func() ([]war.Deal, error) { return set.Deals(), nil })
}

// Options are the flags' choices for the games of a strategy. A folder or a zip gets
// a file of that name if the test set is a single file.
func (s Solutions) Options(cmd *cobra.Command, strategy, name string, inputs ...fileset.File) save.Options {
	if view.WantsJSON(cmd) {
		s.format = solutions.JSON
	}
	return save.Options{
		Target: s.Target(cmd, inputs...), Format: s.format, Zero: s.zero,
		Own: cmp.Or(strategy, job.DefaultStrategy) != job.DefaultStrategy, Name: name,
		Note: func(text string) { view.Note(cmd, "%s", text) },
	}
}
