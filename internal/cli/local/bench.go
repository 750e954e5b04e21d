package local

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"warpath/internal/bench"
	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/search/sweep"
)

// benchRow is the result of one set of settings.
type benchRow struct {
	Settings string `json:"settings"`
	bench.Result
	Difference *bench.Difference `json:"difference"` // from the first row

	settings sweep.Settings
}

func newBenchCommand() *cobra.Command {
	var (
		trial   = bench.Trial{Jobs: 32, Cases: 1, Cards: 1000, Hard: true, Seed: 1, States: 4_000_000}
		base    string
		compare []string
		asJSON  bool
		list    bool
	)
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure the search, or compare its settings",
		Long: `Solve a fixed set of small jobs, each with the same number of states, and print
the mean of their worst lengths, the speed of one core, and a signature. A change
to the program that leaves the signature alone has not changed the search.

Each --compare solves the same jobs again with some settings changed, and prints
the difference with its standard error. Trust a difference of two errors or more,
and confirm it with another --seed.

--list-settings prints the settings with their defaults. They follow the search,
so their names and meanings may change from one release to the next.`,
		Example: `  warpath bench
  warpath bench --jobs 128 --compare width=64 --compare keep=0,lap=0
  warpath bench --hard=false --cases 50 --compare first-width=32`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			rows, err := benchRows(base, compare)
			if err == nil {
				err = trial.Validate()
			}
			if err != nil {
				return cmdline.UsageError{Err: err}
			}
			if list {
				return listSettings(cmd, &rows[0].settings, asJSON)
			}
			for i := range rows {
				row := &rows[i]
				if row.Result, err = trial.Run(cmd.Context(), row.settings); err != nil {
					return err
				}
				if i > 0 {
					row.Difference = new(row.Minus(rows[0].Result))
				}
				if !asJSON {
					row.print(cmd.OutOrStdout())
				}
			}
			if !asJSON {
				return nil
			}
			return view.JSON(cmd, struct {
				Kernel  string     `json:"kernel"`
				Results []benchRow `json:"results"`
			}{sweep.Kernel(), rows})
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&trial.Jobs, "jobs", trial.Jobs, "the jobs to solve")
	flags.IntVar(&trial.Cases, "cases", trial.Cases, "the deals in each job")
	flags.IntVar(&trial.Cards, "cards", trial.Cards, "the cards in each deal")
	flags.BoolVar(&trial.Hard, "hard", trial.Hard, "give the losing deck the 7 to 10 cards below the highest")
	flags.Uint64Var(&trial.Seed, "seed", trial.Seed, "the seed of the deals and the search")
	flags.Int64Var(&trial.States, "states", trial.States, "the states to search in each job")
	flags.StringVar(&base, "set", "", "change these `settings` in every run")
	flags.StringArrayVar(&compare, "compare", nil, "also run with these `settings` changed; may be repeated")
	flags.BoolVar(&list, "list-settings", false, "print the settings and their values, and run nothing")
	flags.BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func listSettings(cmd *cobra.Command, settings *sweep.Settings, asJSON bool) error {
	if asJSON {
		return view.JSON(cmd, settings.List())
	}
	for _, setting := range settings.List() {
		fmt.Fprintf(cmd.OutOrStdout(), "%s=%g\n", setting.Name, *setting.Value)
	}
	return nil
}

// benchRows returns a row for the base settings, and one for each change to them.
func benchRows(base string, changes []string) ([]benchRow, error) {
	rows := []benchRow{{Settings: base, settings: sweep.Defaults()}}
	if err := rows[0].settings.Set(base); err != nil {
		return nil, err
	}
	for _, change := range changes {
		row := benchRow{Settings: change, settings: rows[0].settings}
		if err := row.settings.Set(change); err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func (r *benchRow) print(w io.Writer) {
	if r.Difference == nil {
		fmt.Fprintf(w, "%8s  %14s  %14s  %-16s  %s\n", "WORST", "DIFFERENCE", "STATES/S", "SIGNATURE", "SETTINGS")
	}
	difference, settings := "", r.Settings
	if r.Difference != nil {
		difference = fmt.Sprintf("%+.1f ± %.1f", r.Difference.Mean, r.Difference.Error)
	}
	if settings == "" {
		settings = "defaults"
	}
	fmt.Fprintf(w, "%8.1f  %14s  %6.1f million  %s  %s\n", r.Worst, difference, float64(r.States)/r.Seconds/1e6, r.Signature, settings)
}
