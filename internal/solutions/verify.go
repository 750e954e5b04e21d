package solutions

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"warpath/internal/deals"
	"warpath/internal/fileset"
	"warpath/internal/job"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

// Verdict is what replaying solutions showed.
type Verdict struct {
	job.Score                   // of the right solutions
	Faults    []*textfile.Error // one for each wrong solution, by case; it wraps a *war.Fault if the moves could be read
	Missing   []int             // the cases that the files skip
	Advice    string            // another numbering under which all would pass, or empty
	Files     []FileScore       // none for a test set that is a single file
}

// FileScore is the score of the cases that came from one file. Its WorstCase counts in the whole test set.
type FileScore struct {
	File string
	job.Score
}

// Verify replays files of solutions whose moves are numbered by zero. A wrong
// solution is part of the verdict; the error is for a file that cannot be read.
// A case that several files have counts with its shortest.
func Verify(ctx context.Context, files []fileset.File, cases []job.NamedDeal, zero war.Zero) (Verdict, error) {
	var verdict Verdict
	numbering, readable := war.NewNumbering(zero), true
	standings, given := make([]job.Standing, len(cases)), make([]bool, len(cases))
	for solution, err := range Read(files, cases) {
		if solution.Number == 0 || ctx.Err() != nil {
			return Verdict{}, cmp.Or(ctx.Err(), err)
		}
		i := solution.Number - 1
		given[i] = true
		if fault, wrong := errors.AsType[*textfile.Error](err); wrong {
			verdict.Faults, readable = append(verdict.Faults, fault), false
		} else if _, err := numbering.Import(cases[i].Deal, solution.Moves); err != nil {
			verdict.Faults = append(verdict.Faults, &textfile.Error{Case: solution.Number, Err: err})
		} else {
			standings[i] = standings[i].With(job.Standing{Length: solution.Moves.Len()})
		}
	}
	for i := range given {
		if !given[i] {
			verdict.Missing = append(verdict.Missing, i+1)
		}
	}
	if readable {
		verdict.Advice = numbering.Advice()
	}
	slices.SortStableFunc(verdict.Faults, func(a, b *textfile.Error) int { return cmp.Compare(a.Case, b.Case) })
	verdict.Score = job.ScoreOf(slices.Values(standings))
	for _, part := range deals.Parts(cases) {
		score := job.ScoreOf(slices.Values(standings[part.First:][:part.Cases]))
		if score.SetWorst(part.First+score.WorstCase, score.Worst); part.File != "" {
			verdict.Files = append(verdict.Files, FileScore{part.File, score})
		}
	}
	return verdict, nil
}
