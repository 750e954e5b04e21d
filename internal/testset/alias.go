// Package testset has other names for parts of packages deals, solutions and fileset.
package testset

import (
	"context"
	"iter"

	"warpath/internal/deals"
	"warpath/internal/fileset"
	"warpath/internal/job"
	"warpath/internal/solutions"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

// Types.
type (
	File    = fileset.File
	Part    = deals.Part
	Verdict = solutions.Verdict
	Set     struct{ deals.Set }
)

// MaxFiles is fileset.MaxFiles.
const MaxFiles = fileset.MaxFiles

// Functions and errors.
var List, Pack, ErrTooManyFiles, Printable = fileset.List, fileset.Pack, fileset.ErrTooManyFiles, textfile.Printable

// Read is deals.Read.
func Read(files []File, layout deals.Layout, given job.Options) (Set, error) {
	set, err := deals.Read(files, layout, given)
	return Set{set}, err
}

// Verify is solutions.Verify.
func (s Set) Verify(ctx context.Context, files []File, zero war.Zero) (Verdict, error) {
	return solutions.Verify(ctx, files, s.Cases, zero)
}

// ReadSolutions is solutions.Read.
func ReadSolutions(files []File, names []string) iter.Seq2[job.Solution, error] {
	return solutions.Read(files, named(names))
}

// Parts is deals.Parts.
func Parts(names []string) []Part { return deals.Parts(named(names)) }

func named(names []string) []job.NamedDeal {
	cases := make([]job.NamedDeal, len(names))
	for i, name := range names {
		cases[i].Name = name
	}
	return cases
}
