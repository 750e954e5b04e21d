// Command train makes model.json: the value net by which the sweep judges checkpoints,
// and the policy that gives its beam searches their parameters. Run it in the project's
// top folder. It starts from nothing, and searches tens of billions of states:
//
//	go run ./tools/train
//
// With -resume it goes on from the present model, which is the way to fit a new parameter.
// With -value it keeps the present policy and fits only the value net.
// With -first it prints the settings first-* and aim-* instead, for beam/params.go.
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"sync"

	"warpath/internal/search/sweep"
	"warpath/internal/search/sweep/model"
	"warpath/internal/war"
)

func main() {
	effort := flag.Float64("effort", 1, "multiplies the number of deals")
	out := flag.String("out", "internal/search/sweep/model/model.json", "the file to write")
	first := flag.Bool("first", false, "tune the first beam search instead, and print its settings")
	valueOnly := flag.Bool("value", false, "keep the policy, and fit only the value net")
	resume := flag.Bool("resume", false, "go on from the present model")
	flag.Parse()
	if *first {
		fmt.Println(tuneFirst(*effort))
		return
	}

	// The built-in model may be out of date, so no more of it is loaded than is needed.
	var err error
	start, turns := model.Model{Value: new(model.Net), Policy: new(model.Policy)}, allTurns
	switch {
	case *valueOnly:
		start.Policy, err = model.FittedPolicy()
		turns = valueTurns
	case *resume:
		start, err = model.Resumed()
		turns = laterTurns
	}
	if err != nil {
		log.Fatal("model.json: ", err)
	}
	f := fitter{settings: sweep.DefaultsWith(start), effort: *effort, seed: firstSeed}
	for _, turn := range turns {
		if turn.valueDeals > 0 {
			f.fitValue(turn.valueDeals)
		}
		for step := range turn.policySteps {
			f.improvePolicy(1 - float64(step)/float64(turn.policySteps))
		}
		if err := f.save(*out); err != nil {
			log.Fatal(err)
		}
	}
}

// turn fits the value net, and then improves the policy. Each half of the model changes
// what the other should be, and a better net plays the games for a better one still.
type turn struct{ valueDeals, policySteps int }

var (
	allTurns   = []turn{{300, 0}, {600, 6}, {1200, 6}, {3000, 8}, {5000, 0}}
	laterTurns = []turn{{0, 10}, {5000, 5}}
	valueTurns = []turn{{200, 0}, {400, 0}, {900, 0}, {5000, 0}}
)

// firstSeed keeps the deals apart from those that the benchmarks use.
const firstSeed = 1 << 40

// fitter holds the model as it stands.
type fitter struct {
	settings sweep.Settings
	effort   float64
	seed     uint64
}

func (f *fitter) save(path string) error {
	text, err := f.settings.Encode()
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(text, '\n'), 0o644)
}

// gather returns what some new deals teach, in their order.
func gather[T any](f *fitter, deals int, selfPlay func(p player, deal war.Deal, seed uint64) []T) []T {
	f.seed++
	byDeal := make([][]T, int(f.effort*float64(deals))+1)
	var workers sync.WaitGroup
	for first, step := 0, runtime.GOMAXPROCS(0); first < step; first++ {
		workers.Go(func() {
			p := newPlayer(f.settings)
			for i := first; i < len(byDeal); i += step {
				rng := rand.New(rand.NewPCG(f.seed, uint64(i)))
				byDeal[i] = selfPlay(p, randomDeal(rng), rng.Uint64())
			}
		})
	}
	workers.Wait()
	return slices.Concat(byDeal...)
}

// randomDeal is of the kinds that decide a job's score: the loser holds up to 12
// of the cards just below the highest. Most have about 1,000 cards in even decks.
func randomDeal(rng *rand.Rand) war.Deal {
	recipe := war.Recipe{Cases: 1, Cards: 1000, Seed: rng.Uint64()}
	if rng.IntN(3) == 0 {
		recipe.Cards = int(128 * math.Pow(24, rng.Float64()))
	}
	if rng.IntN(16) == 0 {
		recipe.Split = recipe.Cards/8 + rng.IntN(recipe.Cards*3/4)
	}
	return slices.Collect(recipe.Deals())[0].Hardened(max(rng.IntN(12), rng.IntN(12)), rng)
}
