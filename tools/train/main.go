// Command train makes the sweep's model.json. Run it in the project's top folder:
//
//	go run ./tools/train
//
// It tunes the first beam search, fits a value net from nothing by self-play, and improves
// the policy in start.csv. It never reads model.json, and its seeds are fixed. So on amd64 it
// writes the same file every time, with any number of cores, until the search or an input changes.
package main

import (
	"flag"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"warpath/internal/search/sweep"
	"warpath/internal/search/sweep/model"
	"warpath/internal/war"
)

func main() {
	effort := flag.Float64("effort", 1, "multiplies the number of deals")
	out := flag.String("out", "internal/search/sweep/model/model.json", "the file to write")
	policySteps := flag.Int("policy", 2, "the `steps` by which to improve the policy")
	flag.Parse()

	policy, err := readPolicy(startPolicy)
	if err != nil {
		log.Fatal("start.csv: ", err)
	}
	text, err := train(policy, *policySteps, *effort).Encode()
	if err == nil {
		err = os.WriteFile(*out, append(text, '\n'), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// train returns a new model. Each value net plays the games for a better one.
func train(policy *model.Policy, policySteps int, effort float64) model.Model {
	start := model.Model{First: tuneFirst(effort), Value: new(model.Net), Policy: policy}
	log.Print("first beam search: ", start.First)
	f := fitter{settings: sweep.DefaultsWith(start), effort: effort, seed: firstSeed}
	for _, deals := range []int{120, 240, 600} {
		f.fitValue(deals)
	}
	for left := policySteps - 1; left >= 0; left-- {
		f.improvePolicy(left)
	}
	f.fitValue(8000)
	return f.settings.Model
}

// firstSeed keeps the deals apart from those that the benchmarks use.
const firstSeed = 1 << 40

// fitter holds the model as it stands.
type fitter struct {
	settings sweep.Settings
	effort   float64
	seed     uint64
}

// gather returns what some new deals teach, in their order.
func gather[T any](f *fitter, deals int, selfPlay func(p player, deal war.Deal, seed uint64) []T) []T {
	f.seed++
	return slices.Concat(inParallel(int(f.effort*float64(deals))+1, func(i int) []T {
		rng := rand.New(rand.NewPCG(f.seed, uint64(i)))
		deal := randomDeal(rng)
		return selfPlay(newPlayer(f.settings, deal.Size()), deal, rng.Uint64())
	})...)
}

// inParallel returns the results of so many tasks, which it runs on every core.
func inParallel[T any](count int, task func(i int) T) []T {
	var (
		results = make([]T, count)
		workers sync.WaitGroup
		taken   atomic.Int64
	)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < count; i = int(taken.Add(1)) - 1 {
				results[i] = task(i)
			}
		})
	}
	workers.Wait()
	return results
}

// randomDeal is of the kinds that decide a job's score: the loser holds up to 12
// of the cards just below the highest. Most have about 1,000 cards in even decks.
// Few are large, since those are dear, and a third of these are ordinary.
func randomDeal(rng *rand.Rand) war.Deal {
	recipe := war.Recipe{Cases: 1, Cards: 1000, Seed: rng.Uint64()}
	if rng.IntN(3) == 0 {
		recipe.Cards = int(128 * math.Pow(24, rng.Float64()))
	}
	top := max(rng.IntN(12), rng.IntN(12))
	if rng.IntN(8) == 0 {
		recipe.Cards, top = int(4000*math.Pow(war.MaxCards/4000., rng.Float64())), max(0, rng.IntN(15)-4)
	}
	if rng.IntN(16) == 0 {
		recipe.Split = recipe.Cards/8 + rng.IntN(recipe.Cards*3/4)
	}
	return slices.Collect(recipe.Deals())[0].Hardened(top, rng)
}
