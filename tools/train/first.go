package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"warpath/internal/search"
	"warpath/internal/search/sweep"
	"warpath/internal/search/sweep/model"
	"warpath/internal/war"
)

// knob is a setting of the first beam search, and how far it is probed: by adding so
// much, or if it is a factor by multiplying with e to that power.
type knob struct {
	name         string
	value, probe float64
	factor       bool
}

// firstKnobs are the settings that tuneFirst changes, at the values where it starts.
var firstKnobs = []knob{
	{"first-steepness", 1.1, 0.15, false}, {"first-scarcity", 0.65, 0.2, true}, {"first-base", 0.4, 0.25, false},
	{"first-lap", 0.08, 0.7, true}, {"first-slope3", 1.2, 0.3, true}, {"first-slope5", 1.8, 0.3, true},
	{"first-bend", 0, 0.4, false}, {"first-aversion", 1.4, 0.35, false},
	{"first-aim-drift", 0, 0.05, false}, {"first-aim-reach", 0.6, 0.3, true},
	{"first-aim-effort", 20, 0.7, true}, {"first-aim-focus", 1.2, 0.25, true},
}

// moved returns the knobs, each moved by so many probes.
func moved(knobs []knob, probes []float64, times float64) []knob {
	knobs = slices.Clone(knobs)
	for i := range knobs {
		if k, step := &knobs[i], times*probes[i]*knobs[i].probe; k.factor {
			k.value *= math.Exp(step)
		} else {
			k.value += step
		}
	}
	return knobs
}

// changes lists the knobs in the form that Settings.Set takes.
func changes(knobs []knob) string {
	var parts []string
	for _, k := range knobs {
		parts = append(parts, fmt.Sprintf("%s=%.2g", k.name, k.value))
	}
	return strings.Join(parts, ",")
}

// descend lowers a noisy loss by simultaneous perturbation (SPSA). Each probe moves every
// knob up or down at random, and loss is called with one seed for it and for its opposite.
// scale is the difference between the two that earns a step of a whole probe.
func descend(knobs []knob, steps, probes int, scale float64, loss func(knobs []knob, seed uint64) float64) []knob {
	for step := range steps {
		slopes := make([]float64, len(knobs))
		for _, rises := range inParallel(probes, func(probe int) []float64 {
			rng, signs := rand.New(rand.NewPCG(firstSeed, uint64(step*probes+probe))), make([]float64, len(knobs))
			for i := range signs {
				signs[i] = float64(2*rng.IntN(2) - 1)
			}
			seed := rng.Uint64()
			rise := loss(moved(knobs, signs, 1), seed) - loss(moved(knobs, signs, -1), seed)
			for i := range signs {
				signs[i] *= rise
			}
			return signs
		}) {
			for i, rise := range rises {
				slopes[i] += rise / float64(probes) / scale
			}
		}
		knobs = moved(knobs, slopes, float64(step)/float64(steps)-1.2)
	}
	return knobs
}

// tuneFirst returns settings that give short first solutions. The deals are those that
// are often a set's worst: the loser holds up to 4 of the cards just below the highest.
func tuneFirst(effort float64) string {
	const steps, probes, scale, longest = 50, 400, 130, 6000
	// Fewer probes give noisier slopes, and so take shorter steps.
	return changes(descend(firstKnobs, steps, int(effort*probes)+1, scale/min(1, effort), func(knobs []knob, seed uint64) float64 {
		settings := sweep.DefaultsWith(model.Model{})
		if err := settings.Set(changes(knobs)); err != nil {
			log.Fatal(err)
		}
		rng := rand.New(rand.NewPCG(seed, 0))
		deal := slices.Collect(war.Recipe{Cases: 1, Cards: 1000, Seed: seed}.Deals())[0].Hardened(rng.IntN(5), rng)
		return float64(min(longest, sweep.NewWith(settings).Improve(context.Background(), search.Task{Deal: deal}).Moves.Len()))
	}))
}
