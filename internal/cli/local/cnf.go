package local

import (
	"fmt"

	"github.com/spf13/cobra"

	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/cnf"
)

func newCNFCommand() *cobra.Command {
	var (
		input          cmdline.TestSet
		number, rounds int
	)
	cmd := &cobra.Command{
		Use:   "cnf DEALS... --rounds R",
		Short: "State a case as a SAT problem, to check a proof",
		Long: fmt.Sprintf(`Print a formula in DIMACS format that is satisfiable if and only if a case has a
game of at most so many rounds. It is made from the rules alone. If a SAT solver
finds it unsatisfiable for one round less than a solution, that solution is optimal.

Rounds × rounds × cards may be at most %d million.`, cnf.MaxSize/1_000_000),
		Example: `  warpath cnf deals.txt --case 3 --rounds 91 | cadical -q`,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			set, err := input.Read(cmd, args)
			if err != nil {
				return err
			}
			if number < 1 || number > len(set.Cases) {
				return cmdline.UsageError{Err: fmt.Errorf("--case is %d, and the test set has %s", number, view.Count(len(set.Cases), "case"))}
			}
			formula, err := cnf.New(set.Cases[number-1].Deal, rounds)
			if err != nil {
				return cmdline.UsageError{Err: err}
			}
			if view.WantsJSON(cmd) {
				return formula.WriteJSON(cmd.Context(), cmd.OutOrStdout())
			}
			return formula.WriteDIMACS(cmd.Context(), cmd.OutOrStdout())
		},
	}
	input.AddTo(cmd)
	cmd.Flags().IntVar(&number, "case", 1, "the case's `number`, from 1")
	cmd.Flags().IntVar(&rounds, "rounds", 0, "the most rounds that the game may have")
	cobra.CheckErr(cmd.MarkFlagRequired("rounds"))
	view.AddJSONFlag(cmd)
	return cmd
}
