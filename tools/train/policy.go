package main

import (
	"context"
	"log"

	"warpath/internal/search/sweep/model"
	"warpath/internal/war"
)

const (
	dealsPerStep  = 240
	statesPerCard = 9_000
	mostStates    = 25_000_000 // for a deal

	// Trials stray this many times as far as the search does, which shows more clearly what pays.
	trialJitter = 1.5

	// Offsets that paid differ only a little from the rest, so a step goes several times that far.
	// The last steps grow shorter, which averages out their noise.
	longestStride, lastStride = 4, 0.4

	// ridge holds back the features that few trials had, as if so many more had shown no difference.
	ridge  = 150
	sweeps = 200 // over the features, to solve for a step
)

// improvePolicy moves the policy toward the offsets that paid. That is a step of the
// cross-entropy method, with a least-squares fit on the features in place of a mean.
func (f *fitter) improvePolicy(stepsLeft int) {
	trials := gather(f, dealsPerStep, func(p player, deal war.Deal, seed uint64) []trial {
		return p.trials(context.Background(), deal, seed, min(statesPerCard*int64(deal.Size()), mostStates))
	})
	policy, step := *f.settings.Policy, bestStep(f.settings.Policy, trials)
	var size float32
	for feature := range policy {
		for param, change := range step[feature] {
			policy[feature][param] += min(lastStride*float32(1+stepsLeft), longestStride) * change
			size += change * change
		}
	}
	log.Printf("policy: %d trials, step %.3f", len(trials), size)
	f.settings.Policy = &policy
}

// bestStep returns the change to a policy that brings it nearest to the trials'
// offsets, weighted by their rewards. It solves the normal equations by Gauss–Seidel.
func bestStep(policy *model.Policy, trials []trial) (step model.Policy) {
	var (
		overlaps [len(policy)]model.PolicyFeatures
		pulls    model.Policy
	)
	for _, trial := range trials {
		usual := policy.Offsets(&trial.Features)
		for i, feature := range trial.Features {
			for j, other := range trial.Features {
				overlaps[i][j] += trial.Reward * feature * other
			}
			for param, offsets := range trial.Offsets {
				pulls[i][param] += trial.Reward * feature * (offsets - usual[param])
			}
		}
	}
	for range sweeps {
		for i := range step {
			for param, reached := range step.Offsets(&overlaps[i]) {
				step[i][param] += (pulls[i][param] - reached - ridge*step[i][param]) / (overlaps[i][i] + ridge)
			}
		}
	}
	return step
}
