package view

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/uuid"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"warpath/internal/cli/cmdline"
)

// WriteOutput sends what write produces to the file at path, or to standard
// output if there is no path. A file is replaced whole or not at all.
func WriteOutput(cmd *cobra.Command, path string, write func(io.Writer) error) error {
	if path == "" || path == cmdline.StandardStream {
		return Buffered(cmd.OutOrStdout(), write)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() { // a pipe or a device must not be replaced
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(Buffered(file, write), file.Close())
	}

	draft, err := createDraft(path)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if old != nil {
		err = draft.Chmod(old.Mode().Perm())
	}
	if err := errors.Join(err, Buffered(draft, write), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// CheckOutput reports now, before any long work, whether WriteOutput can use path.
func CheckOutput(path string) error {
	if path == "" || path == cmdline.StandardStream {
		return nil
	}
	if old, err := os.Stat(path); err == nil && old.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder; for a file of solutions in it for each input, end it with /", path)
	} else if err == nil && !old.Mode().IsRegular() {
		return nil
	}
	draft, err := createDraft(path)
	if err != nil {
		return err
	}
	return errors.Join(draft.Close(), os.Remove(draft.Name()))
}

// createDraft makes a hidden file beside path, which a rename can put in its place.
func createDraft(path string) (*os.File, error) {
	name := filepath.Join(filepath.Dir(path), ".warpath-"+uuid.NewString())
	draft, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot write %s: %w", path, failure.Err)
	}
	return draft, err
}

func Buffered(w io.Writer, write func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(w, 1<<16)
	if err := write(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// isTerminal reports whether w is a terminal.
func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
