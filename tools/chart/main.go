// Command chart measures the search, prints a Markdown table, and can draw the same as
// a chart. These make the two charts in the docs:
//
//	go run ./tools/chart sizes -svg docs/sizes.svg
//	go run ./tools/chart time -svg docs/strategies.svg
//
// The first gives the sweep's rounds for each card against the number of cards. It counts
// states, so its results are the same on any machine. The second gives each strategy's worst
// length on the standard set against time, and needs an idle machine.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/search/portfolio"
	"warpath/internal/war"
)

var (
	flags = flag.NewFlagSet("chart", flag.ExitOnError)
	seed  = flags.Uint64("seed", 1, "the seed of the search")
	svg   = flags.String("svg", "", "the `file` to draw the chart in")
)

func main() {
	log.SetFlags(0)
	charts := map[string]func(args []string) (table string, p plot, err error){"sizes": bySize, "time": byTime}
	if len(os.Args) < 2 || charts[os.Args[1]] == nil {
		log.Fatal("usage: chart sizes|time [flags]")
	}
	table, p, err := charts[os.Args[1]](os.Args[2:])
	if err == nil && *svg != "" {
		err = os.WriteFile(*svg, []byte(p.svg()), 0o644)
	}
	if fmt.Print(table); err != nil {
		log.Fatal(err)
	}
}

func bySize(args []string) (string, plot, error) {
	var (
		sizes  = []float64{300, 1000, 3000, 10_000, 30_000}
		deals  = flags.Int("deals", 16, "the deals of each size and kind")
		states = flags.Int64("states", 2000, "the states to search for each card")
	)
	if err := flags.Parse(args); err != nil {
		return "", plot{}, err
	}
	lines, err := measureSizes(sizes, *deals, *states, *seed)
	if err != nil {
		return "", plot{}, err
	}
	return sizeTable(sizes, lines), sizePlot(sizes, lines), nil
}

func byTime(args []string) (string, plot, error) {
	var (
		recipe  = war.StandardSet
		names   = flags.String("strategies", "random,staged,pairing,lookahead,nested,auto", "the strategies to run")
		limit   = flags.Duration("time", 20*time.Second, "the time for each")
		workers = flags.Int("workers", runtime.GOMAXPROCS(0), "the workers for each")
	)
	flags.IntVar(&recipe.Cases, "cases", recipe.Cases, "the deals")
	flags.IntVar(&recipe.Cards, "cards", recipe.Cards, "the cards in each deal")
	if err := cmp.Or(flags.Parse(args), recipe.Validate()); err != nil {
		return "", plot{}, err
	}
	if *limit <= firstTime || *workers < 1 {
		return "", plot{}, fmt.Errorf("-time must be more than %s, and -workers at least 1", firstTime)
	}

	deals := slices.Collect(recipe.Deals())
	var curves []curve
	for name := range strings.SplitSeq(*names, ",") {
		solver := optimize.Solver{Seed: *seed, Options: job.Options{Limits: job.Limits{TimeLimit: *limit}}}
		for range *workers {
			strategy, err := portfolio.New(name)
			if err != nil {
				return "", plot{}, err
			}
			solver.Strategies = append(solver.Strategies, strategy)
		}
		c, err := measure(name, solver, deals)
		if err != nil {
			return "", plot{}, err
		}
		curves = append(curves, c)
	}
	return table(curves, *limit), timePlot(curves, *limit), nil
}

// measure runs a solver, and notes its worst length as that falls.
func measure(name string, solver optimize.Solver, deals []war.Deal) (curve, error) {
	const poll = 20 * time.Millisecond
	c, memory := curve{name: name}, optimize.NewMemory(deals)
	started, done := time.Now(), make(chan error)
	go func() { done <- solver.Run(context.Background(), memory) }()
	for ticks := time.Tick(poll); ; {
		select {
		case <-ticks:
			c.note(time.Since(started), memory.Summary().Worst)
		case err := <-done:
			score := memory.Summary()
			c.note(time.Since(started), score.Worst)
			c.mean = score.Mean()
			return c, err
		}
	}
}
