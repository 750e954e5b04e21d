package jobs

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/remote"
	"warpath/internal/solutions"
	"warpath/internal/war"
)

type showCommand struct {
	cmdline.TestSet
	zero   war.Zero
	number int
}

func newShowCommand() *cobra.Command {
	var s showCommand
	cmd := &cobra.Command{
		Use:   "show {JOB | DEALS... SOLUTIONS}",
		Short: "Print a game round by round, to follow with real cards",
		Long: `Print a case's game, a line a round: the two cards that meet, the deck that takes
them, the order in which they go under it, and the decks' sizes afterwards.
With one argument the game is a job's, and with files no service is needed.`,
		Example: `  warpath show finals --case 7
  warpath show pack.txt moves.txt --suits CDHS`,
		Args: cobra.MinimumNArgs(1),
	}
	cmd.Flags().IntVar(&s.number, "case", 1, "the case's `number`")
	s.AddTo(cmd)
	cmdline.AddZero(cmd, &s.zero)
	asJobClient(cmd, remote.Read, func(client *api.Client, j api.Job, _ []string) error { return s.fromJob(cmd, client, j) })
	fromJob := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch given := cmd.Flags().Changed; {
		case s.number < 1:
			return cmdline.Usagef("--case is %d, and cases are numbered from 1", s.number)
		case len(args) > 1:
			return s.fromFiles(cmd, args)
		case given("layout") || given("suits") || given("zero"):
			return cmdline.Usagef("--layout, --suits and --zero say how to read files; give DEALS and SOLUTIONS, or a job without them")
		}
		err := fromJob(cmd, args)
		if _, missing := os.Stat(args[0]); err != nil && missing == nil {
			return fmt.Errorf("%w\nFor the deals in %s, give the solutions too: show DEALS SOLUTIONS", err, args[0])
		}
		return err
	}
	return cmd
}

func (s *showCommand) fromJob(cmd *cobra.Command, client *api.Client, j api.Job) error {
	c, err := client.Case(cmd.Context(), j.ID, s.number, api.ZeroHigh)
	if err != nil {
		return err
	}
	moves, err := war.ParseMoves(remote.Value(c.Moves))
	if err != nil {
		return err
	}
	return s.print(cmd, war.Deal{A: toCards(c.A), B: toCards(c.B)}, moves, war.Suits(remote.Value(j.Suits)))
}

func toCards(numbers []int32) []war.Card {
	cards := make([]war.Card, len(numbers))
	for i, number := range numbers {
		cards[i] = war.Card(number)
	}
	return cards
}

func (s *showCommand) fromFiles(cmd *cobra.Command, paths []string) error {
	set, files, err := s.ReadWithSolutions(cmd, paths)
	if err != nil {
		return err
	}
	if s.number > len(set.Cases) {
		return fmt.Errorf("there is no case %d; the test set has %s", s.number, view.Count(len(set.Cases), "case"))
	}
	var moves war.Moves
	for solution, err := range solutions.Read(files, set.Cases) {
		if err != nil && (solution.Number == 0 || solution.Number == s.number) {
			return err
		}
		if solution.Number == s.number && solution.Moves.Beats(moves) {
			moves = solution.Moves
		}
	}
	return s.print(cmd, set.Cases[s.number-1].Deal, moves, set.Options.Suits)
}

// shownRound is a round of a game. Under has the two cards in the order in which
// they go under the taker's deck, and Sizes the decks' afterwards.
type shownRound struct {
	Round int       `json:"round"`
	A     string    `json:"a"`
	B     string    `json:"b"`
	Taker war.Side  `json:"taker"`
	Under [2]string `json:"under"`
	Sizes [2]int    `json:"sizes"`
}

func (s *showCommand) print(cmd *cobra.Command, deal war.Deal, moves war.Moves, suits war.Suits) error {
	if moves.Len() == 0 {
		return fmt.Errorf("case %d has no solution", s.number)
	}
	numbering := war.NewNumbering(s.zero)
	moves, err := numbering.Import(deal, moves)
	if advice := numbering.Advice(); advice != "" {
		err = fmt.Errorf("%w; %s", err, advice)
	}
	if err != nil {
		return fmt.Errorf("case %d: %w", s.number, err)
	}
	rounds := roundsOf(deal, moves, suits)
	rows := [][]string{{"ROUND", "A", "B", "TAKER", "PUTS UNDER", "SIZES"}}
	for _, r := range rounds {
		rows = append(rows, []string{
			strconv.Itoa(r.Round), r.A, r.B, strings.ToUpper(string(r.Taker)),
			r.Under[0] + ", then " + r.Under[1], fmt.Sprintf("%d to %d", r.Sizes[0], r.Sizes[1]),
		})
	}
	return view.Result(cmd, struct {
		Rounds []shownRound `json:"rounds"`
	}{rounds}, view.Columns(rows))
}

// roundsOf plays a solution.
func roundsOf(deal war.Deal, moves war.Moves, suits war.Suits) []shownRound {
	game, rounds := war.NewGame(deal), make([]shownRound, moves.Len())
	for i := range rounds {
		a, b := game.Tops()
		first, second := max(a, b), min(a, b)
		if moves.At(i) == war.LoserFirst {
			first, second = second, first
		}
		round := shownRound{
			Round: i + 1, A: suits.Name(a), B: suits.Name(b), Taker: game.Taker(), Under: [2]string{suits.Name(first), suits.Name(second)},
		}
		game.Play(moves.At(i))
		round.Sizes[0], round.Sizes[1] = game.Sizes()
		rounds[i] = round
	}
	return rounds
}
