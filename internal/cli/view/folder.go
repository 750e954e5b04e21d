package view

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"warpath/internal/cli/cmdline"
	"warpath/internal/deals"
	"warpath/internal/fileset"
	"warpath/internal/job"
	"warpath/internal/solutions"
	"warpath/internal/textfile"
)

// DefaultSolutionsFile is the file in a folder for solutions whose deals came from no named file.
const DefaultSolutionsFile = "solutions.txt"

// IsFolder reports whether -o asks for a file of solutions for each input file.
func IsFolder(output string) bool { return output != "" && os.IsPathSeparator(output[len(output)-1]) }

// Output is where solutions go: a folder, a file, or standard output.
type Output struct {
	Path  string
	Parts []deals.Part // the files in a folder; otherwise one part, with every case
}

// PlanOutput reports now, before any long work, whether the solutions of a test set can go to output.
func PlanOutput(output string, set deals.Set, inputs []fileset.File) (Output, error) {
	whole := deals.Part{File: DefaultSolutionsFile, Cases: len(set.Cases)}
	if name := inputs[0].Name; cmdline.IsAlone(inputs) && name != cmdline.StandardInput {
		whole.File = path.Base(name)
	}
	o := Output{Path: output, Parts: []deals.Part{whole}}
	if !IsFolder(output) {
		return o, CheckOutput(output)
	}
	if parts := deals.Parts(set.Cases); set.Files > 0 && parts != nil {
		o.Parts = parts
	}
	return o, o.CheckFolder(inputs)
}

// CheckBeside refuses an output file that is one of the inputs.
func CheckBeside(output string, inputs []fileset.File) error {
	if info, err := os.Stat(output); err == nil && statAll(inputs).has(info) {
		return fmt.Errorf("cannot write %s: it is an input", output)
	}
	return nil
}

// fileSet holds plain files by their time of change, which spares comparing each with each.
type fileSet map[int64][]fs.FileInfo

func statAll(files []fileset.File) fileSet {
	set := fileSet{}
	for _, file := range files {
		if info, err := os.Stat(file.Name); err == nil && info.Mode().IsRegular() {
			set[info.ModTime().UnixNano()] = append(set[info.ModTime().UnixNano()], info)
		}
	}
	return set
}

func (s fileSet) has(file fs.FileInfo) bool {
	return slices.ContainsFunc(s[file.ModTime().UnixNano()], func(other fs.FileInfo) bool { return os.SameFile(file, other) })
}

// CheckFolder makes the folder, and refuses it if a file would land outside it or on deals.
func (o Output) CheckFolder(inputs []fileset.File) error {
	for _, part := range o.Parts {
		if !filepath.IsLocal(part.File) || path.Clean(part.File) != part.File {
			return fmt.Errorf("cannot write %q into %s: that is no name of a file inside it; give -o a file", part.File, o.Path)
		}
	}
	if err := os.MkdirAll(o.Path, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(o.Path)
	if err != nil {
		return err
	}
	defer root.Close()
	known := statAll(inputs)
	for _, part := range o.Parts {
		name := textfile.Printable(filepath.Join(o.Path, part.File))
		switch info, err := root.Stat(part.File); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return fmt.Errorf("cannot write %s: %w", name, err)
		case !info.Mode().IsRegular():
			return fmt.Errorf("cannot write %s: it is not a plain file", name)
		case known.has(info) || holdsDeals(root, part):
			return fmt.Errorf("cannot write %s: it holds deals, and an input is never overwritten; name another folder", name)
		}
	}
	return CheckOutput(filepath.Join(o.Path, ".warpath"))
}

// holdsDeals recognises the input of a job that an earlier command submitted.
func holdsDeals(root *os.Root, part deals.Part) bool {
	files := []fileset.File{{Open: func() (io.ReadCloser, error) { return root.Open(part.File) }}}
	reads := func(layout deals.Layout, options job.Options) bool {
		_, err := deals.Read(files, layout, options)
		return err == nil
	}
	for _, err := range solutions.Read(files, make([]job.NamedDeal, part.Cases)) {
		if err != nil { // solutions as text would pass for deals too
			return reads(deals.Detect, job.Options{Suits: "CDHS"}) || reads(deals.Detect, job.Options{}) ||
				slices.ContainsFunc(deals.Layouts(), func(layout deals.Layout) bool { return reads(layout, job.Options{}) })
		}
	}
	return false
}

// Write writes the solution that get returns for each case, counted from 0. Each file
// numbers its cases from 1, so it can also be verified against its own input.
func (o Output) Write(cmd *cobra.Command, format solutions.Format, get func(i int) (job.Solution, error)) error {
	writePart := func(w io.Writer, part deals.Part) error {
		writer := solutions.NewWriter(w, format)
		for i := range part.Cases {
			solution, err := get(part.First + i)
			if solution.Number = i + 1; err == nil {
				err = writer.Write(solution)
			}
			if err != nil {
				return err
			}
		}
		return writer.Close()
	}
	if !IsFolder(o.Path) {
		return WriteOutput(cmd, o.Path, func(w io.Writer) error { return writePart(w, o.Parts[0]) })
	}
	root, err := os.OpenRoot(o.Path)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, part := range o.Parts {
		if err := replaceIn(root, part.File, func(w io.Writer) error { return writePart(w, part) }); err != nil {
			return fmt.Errorf("cannot write %s: %w", textfile.Printable(filepath.Join(o.Path, part.File)), err)
		}
	}
	return nil
}

// replaceIn replaces a file in a folder, whole or not at all.
func replaceIn(root *os.Root, name string, write func(io.Writer) error) error {
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	draftName := path.Join(path.Dir(name), ".warpath-"+uuid.NewString())
	draft, err := root.Create(draftName)
	if err != nil {
		return err
	}
	if err = errors.Join(Buffered(draft, write), draft.Close()); err == nil {
		err = root.Rename(draftName, name)
	}
	if err != nil {
		return errors.Join(err, root.Remove(draftName))
	}
	return nil
}
