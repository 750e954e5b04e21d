package local

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/job"
	"warpath/internal/solutions"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

func newVerifyCommand() *cobra.Command {
	var (
		input   cmdline.TestSet
		zero    war.Zero
		partial bool
	)
	cmd := &cobra.Command{
		Use:   "verify DEALS... SOLUTIONS",
		Short: "Replay solutions by the rules alone",
		Long: `Replay solutions by the rules alone, and name the case and round of each fault.
The solutions may be text, JSON or CSV, or a folder with a file for each file of
deals. Either may be - for standard input. Each file's worst is printed too.
The exit status is 1 if a solution is wrong or, without --partial, missing.`,
		Example: `  warpath verify deals.txt solutions.txt
  warpath verify deals.txt theirs.csv --zero low --partial`,
		Args: cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			set, files, err := input.ReadWithSolutions(cmd, args)
			if err != nil {
				return err
			}
			verdict, err := solutions.Verify(cmd.Context(), files, set.Cases, zero)
			if err != nil {
				return err
			}

			failure := verdictError(verdict, partial)
			return errors.Join(view.Result(cmd, newVerifyReport(verdict, failure == nil), verdictText(verdict)), failure)
		},
	}
	input.AddTo(cmd)
	cmdline.AddZero(cmd, &zero)
	cmd.Flags().BoolVar(&partial, "partial", false, "allow cases that have no solution")
	view.AddJSONFlag(cmd)
	return cmd
}

func verdictError(v solutions.Verdict, partial bool) error {
	switch {
	case v.Advice != "":
		return fmt.Errorf("wrong solutions: %d of %d; %s", len(v.Faults), len(v.Faults)+v.Solved, v.Advice)
	case len(v.Faults) > 0:
		return fmt.Errorf("wrong solutions: %d of %d", len(v.Faults), len(v.Faults)+v.Solved)
	case len(v.Missing) > 0 && !partial:
		return fmt.Errorf("cases with no solution: %d of %d, starting with case %d; --partial allows that",
			len(v.Missing), v.Cases, v.Missing[0])
	}
	return nil
}

func verdictText(v solutions.Verdict) string {
	w := &strings.Builder{}
	for _, fault := range v.Faults {
		fmt.Fprintln(w, fault)
	}
	for _, file := range v.Files {
		fmt.Fprintf(w, "%s: %s", textfile.Printable(file.File), scoreText(file.Score))
	}
	return w.String() + scoreText(v.Score)
}

func scoreText(s job.Score) string {
	text := fmt.Sprintf("%d of %d cases solved", s.Solved, s.Cases)
	if s.Complete() {
		text += fmt.Sprintf(": worst %d (case %d), mean %.1f", s.Worst, s.WorstCase, s.Mean())
	}
	return text + "\n"
}

// verifyReport is the result of verify --json.
type verifyReport struct {
	Valid bool `json:"valid"`
	verifyScore
	Files   []verifyScore `json:"files,omitempty"`
	Missing []int         `json:"missing"`
	Faults  []verifyFault `json:"faults"`
	Advice  string        `json:"advice,omitempty"`
}

// verifyScore is of the test set or of one file. As in a job, it is null until every case is solved.
type verifyScore struct {
	File      string   `json:"file,omitempty"`
	Cases     int      `json:"cases"`
	Solved    int      `json:"solved"`
	Worst     *int     `json:"worst"`
	WorstCase *int     `json:"worst_case"`
	Mean      *float64 `json:"mean"`
}

func newVerifyScore(file string, s job.Score) verifyScore {
	score := verifyScore{File: file, Cases: s.Cases, Solved: s.Solved}
	if s.Complete() {
		score.Worst, score.WorstCase, score.Mean = &s.Worst, &s.WorstCase, new(s.Mean())
	}
	return score
}

type verifyFault struct {
	Case   int    `json:"case"`
	Round  *int   `json:"round"` // null if the moves could not be read
	Detail string `json:"detail"`
}

func newVerifyReport(v solutions.Verdict, valid bool) verifyReport {
	report := verifyReport{
		Valid: valid, verifyScore: newVerifyScore("", v.Score), Advice: v.Advice,
		Missing: append([]int{}, v.Missing...), Faults: make([]verifyFault, len(v.Faults)),
	}
	for _, file := range v.Files {
		report.Files = append(report.Files, newVerifyScore(file.File, file.Score))
	}
	for i, fault := range v.Faults {
		report.Faults[i] = verifyFault{Case: fault.Case, Detail: fault.Err.Error()}
		if replayed, ok := errors.AsType[*war.Fault](fault); ok {
			report.Faults[i].Round = &replayed.Round
		}
	}
	return report
}
