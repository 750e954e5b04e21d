// Command chart runs strategies on the standard set, one after another. It prints a
// Markdown table of the worst length against time, and can draw the same as a chart.
// On an idle machine, this makes the chart in the docs:
//
//	go run ./tools/chart -svg docs/strategies.svg
package main

import (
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

func main() {
	recipe := war.StandardSet
	var (
		names   = flag.String("strategies", "random,staged,pairing,lookahead,nested,auto", "the strategies to run")
		limit   = flag.Duration("time", time.Minute, "the time for each")
		workers = flag.Int("workers", runtime.GOMAXPROCS(0), "the workers for each")
		seed    = flag.Uint64("seed", 1, "the seed of the search")
		svg     = flag.String("svg", "", "the `file` to draw the chart in")
	)
	flag.IntVar(&recipe.Cases, "cases", recipe.Cases, "the deals")
	flag.IntVar(&recipe.Cards, "cards", recipe.Cards, "the cards in each deal")
	flag.Parse()
	log.SetFlags(0)
	if err := recipe.Validate(); err != nil {
		log.Fatal(err)
	}
	if *limit <= firstTime || *workers < 1 {
		log.Fatalf("-time must be more than %s, and -workers at least 1", firstTime)
	}

	deals := slices.Collect(recipe.Deals())
	var curves []curve
	for name := range strings.SplitSeq(*names, ",") {
		solver := optimize.Solver{Seed: *seed, Options: job.Options{Limits: job.Limits{TimeLimit: *limit}}}
		for range *workers {
			strategy, err := portfolio.New(name)
			if err != nil {
				log.Fatal(err)
			}
			solver.Strategies = append(solver.Strategies, strategy)
		}
		c, err := measure(name, solver, deals)
		if err != nil {
			log.Fatal(err)
		}
		curves = append(curves, c)
	}
	fmt.Print(table(curves, *limit))
	if *svg != "" {
		if err := os.WriteFile(*svg, []byte(chart(curves, *limit)), 0o644); err != nil {
			log.Fatal(err)
		}
	}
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
