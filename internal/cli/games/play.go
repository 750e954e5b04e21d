package games

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/games/play"
	"warpath/internal/job"
)

func newPlayCommand() *cobra.Command {
	var (
		rule   = play.WinnerFirst
		limits play.Limits
		input  cmdline.TestSet
	)
	cmd := &cobra.Command{
		Use:   "play FILE...",
		Short: "Play each deal by a fixed rule, with no choices",
		Long: `Play each deal by a fixed rule, with no choices.

  winner-first   the winning card goes under first
  loser-first    the losing card goes under first
  recursive      Recursive Combat: sub-games decide some rounds, and A wins
                 a game in which a position repeats

A game has ended, is endless, or is unknown because it reached a limit.`,
		Example: `  warpath play deals.txt
  echo '9 2 6 3 1 | 5 8 4 7 10' | warpath play - --rule recursive --json`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := cmp.Or(cmdline.AtLeast("--max-work", limits.Work, 1), cmdline.AtLeast("--max-depth", limits.Depth, 0)); err != nil {
				return err
			}
			set, err := input.Read(cmd, args)
			if err != nil {
				return err
			}
			for i, c := range set.Cases {
				if err := rule.Check(c.Deal); err != nil {
					return fmt.Errorf("case %d: %w", i+1, err)
				}
			}
			results, interrupted := playCases(cmd, play.NewPlayer(rule, limits), set.Cases)
			err = view.Result(cmd, struct {
				Cases []play.Result `json:"cases"`
			}{results}, playTable(results))
			if len(results) > 1 && !view.WantsJSON(cmd) {
				fmt.Fprintln(cmd.ErrOrStderr(), summarisePlay(results))
			}
			return errors.Join(interrupted, err)
		},
	}
	cmdline.AddChoice(cmd, "rule", &rule, play.Rules(), "the rule")
	cmd.Flags().Int64Var(&limits.Work, "max-work", 1_000_000_000, "the steps that a deal may take: rounds, and cards dealt to sub-games")
	cmd.Flags().IntVar(&limits.Depth, "max-depth", 256, "the sub-games that may be open inside each other")
	input.AddTo(cmd)
	view.AddJSONFlag(cmd)
	return cmd
}

// playCases plays cases that the rule accepts. If it is interrupted, it returns
// the results so far along with the error.
func playCases(cmd *cobra.Command, player *play.Player, cases []job.NamedDeal) ([]play.Result, error) {
	bar := view.NewLine(cmd.ErrOrStderr())
	defer bar.Clear()
	results := make([]play.Result, 0, len(cases))
	for i, c := range cases {
		bar.ShowBar(float64(i)/float64(len(cases)), fmt.Sprintf("case %d of %d", i+1, len(cases)))
		result, err := player.Play(cmd.Context(), c.Deal)
		if err != nil {
			return results, fmt.Errorf("interrupted at case %d of %d", i+1, len(cases))
		}
		results = append(results, result)
	}
	return results, nil
}

func playTable(results []play.Result) string {
	rows := [][]string{{"CASE", "OUTCOME", "WINNER", "ROUNDS", "SCORE", "CYCLE"}}
	for i, r := range results {
		row := []string{fmt.Sprint(i + 1), string(r.Outcome), view.Unknown, view.Unknown, view.Unknown, view.Unknown}
		switch r.Outcome {
		case play.Ended:
			row[2], row[3], row[4] = fmt.Sprint(r.Winner), fmt.Sprint(r.Rounds), fmt.Sprint(r.Score)
		case play.Endless:
			row[5] = fmt.Sprint(r.Cycle)
		case play.Unknown:
			row[1] += fmt.Sprintf(" (past --max-%s)", r.Limit)
		}
		rows = append(rows, row)
	}
	return view.Columns(rows)
}

// summarisePlay gives the figures to set beside a job's worst and mean.
func summarisePlay(results []play.Result) string {
	counts := map[play.Outcome]int{}
	var worst, sum int64
	for _, r := range results {
		counts[r.Outcome]++
		worst, sum = max(worst, r.Rounds), sum+r.Rounds
	}
	ended := fmt.Sprintf("%d ended", counts[play.Ended])
	if counts[play.Ended] > 0 {
		ended += fmt.Sprintf(" (worst %d rounds, mean %.1f)", worst, float64(sum)/float64(counts[play.Ended]))
	}
	return fmt.Sprintf("%s, %d endless, %d unknown", ended, counts[play.Endless], counts[play.Unknown])
}
