package cmdline

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"warpath/internal/cli/view"
	"warpath/internal/deals"
	"warpath/internal/fileset"
	"warpath/internal/job"
)

// StandardInput is the name of standard input, in messages and for its cases.
const StandardInput = "standard input"

var errInputTwice = Usagef("only one of the files can be standard input")

// listInput lists the files at the paths, which are files, folders or - for standard input.
func listInput(cmd *cobra.Command, paths []string) (files []fileset.File, err error) {
	for i, path := range paths {
		found := []fileset.File{{Name: StandardInput, Open: func() (io.ReadCloser, error) { return openStandardInput(cmd), nil }}}
		if path != StandardStream {
			found, err = fileset.List(path)
		} else if slices.Contains(paths[:i], StandardStream) {
			err = errInputTwice
		}
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	return files, nil
}

func openStandardInput(cmd *cobra.Command) io.ReadCloser {
	if file, mayBlock := cmd.InOrStdin().(*os.File); mayBlock {
		return interruptible(cmd.Context(), file)
	}
	return io.NopCloser(cmd.InOrStdin())
}

// interruptible is r, with reads that fail when ctx ends. Otherwise Ctrl-C would
// not end a command that is waiting for a terminal.
func interruptible(ctx context.Context, r io.Reader) io.ReadCloser {
	out, in := io.Pipe()
	stop := context.AfterFunc(ctx, func() { in.CloseWithError(errors.New("interrupted while reading standard input")) })
	go func() {
		defer stop()
		_, err := io.Copy(in, r)
		in.CloseWithError(err)
	}()
	return out
}

// OpenInput opens the files at the paths for sending. That reads them more than once, so it keeps pipes in memory.
func OpenInput(cmd *cobra.Command, paths []string, limit int64) (*fileset.Set, error) {
	files, err := listInput(cmd, paths)
	if err != nil {
		return nil, err
	}
	for i, file := range files {
		if info, err := os.Stat(file.Name); file.Name != StandardInput && (err != nil || info.Mode().IsRegular()) {
			continue
		}
		content := sync.OnceValues(func() ([]byte, error) {
			pipe, err := file.Open()
			if err != nil {
				return nil, err
			}
			defer pipe.Close()
			return io.ReadAll(io.LimitReader(pipe, limit+1)) // one more shows the reader that it is too long
		})
		files[i].Open = func() (io.ReadCloser, error) {
			data, err := content()
			return io.NopCloser(bytes.NewReader(data)), err
		}
	}
	return fileset.Open(files)
}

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
