package cmdline

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"warpath/internal/cli/view"
	"warpath/internal/deals"
	"warpath/internal/fileset"
	"warpath/internal/job"
	"warpath/internal/war"
)

// TestSet is the flags that say how to read a test set.
type TestSet struct {
	Layout  deals.Layout
	Options job.Options
}

// AddTo adds --layout, --suits, and a flag for each of the named options of a job.
func (f *TestSet) AddTo(cmd *cobra.Command, options ...string) {
	AddChoice(cmd, "layout", &f.Layout, deals.Layouts(), "the test set's layout, if it is not to be detected")
	AddJobOptions(cmd, &f.Options, append(options, "suits")...)
}

// Read reads the test set in files, folders and zips, or on standard input, and names the files that it leaves out.
func (f *TestSet) Read(cmd *cobra.Command, paths []string) (deals.Set, error) {
	files, err := listInput(cmd, paths)
	if err != nil {
		return deals.Set{}, err
	}
	set, err := deals.Read(files, f.Layout, f.Options)
	fmt.Fprint(cmd.ErrOrStderr(), view.LeftOut(set.LeftOut))
	return set, err
}

// ReadWithSolutions reads the test set in all paths but the last, and lists the files of solutions in that.
func (f *TestSet) ReadWithSolutions(cmd *cobra.Command, paths []string) (deals.Set, []fileset.File, error) {
	first, last := paths[:len(paths)-1], paths[len(paths)-1:]
	if last[0] == StandardStream && slices.Contains(first, StandardStream) {
		return deals.Set{}, nil, errInputTwice
	}
	set, err := f.Read(cmd, first)
	if err != nil {
		return set, nil, err
	}
	files, err := listInput(cmd, last)
	return set, files, err
}

// AddZero adds --zero, for a command that reads or writes solutions.
func AddZero(cmd *cobra.Command, zero *war.Zero) {
	*zero = war.ZeroHigh
	AddChoice(cmd, "zero", zero, []war.Zero{war.ZeroHigh, war.ZeroLow, war.ZeroA, war.ZeroB}, "the card that a move 0 puts under first")
}
