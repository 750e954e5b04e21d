package main

import (
	"context"
	"log"
	"math/rand/v2"

	"warpath/internal/war"
)

const (
	attempts     = 5 // on each deal, to fill its archive
	gamesPerDeal = 20
	quantile     = 0.15 // the share of those games that should beat the value
	epochs       = 30
)

// fitValue replaces the value net with one that is fitted to games of the present model.
func (f *fitter) fitValue(deals int) {
	examples := gather(f, deals, func(p player, deal war.Deal, seed uint64) []example {
		return p.examples(context.Background(), deal, seed, attempts, gamesPerDeal)
	})
	seen, held := examples[len(examples)/20:], examples[:len(examples)/20]
	net := fitNet(seen, quantile, epochs, rand.New(rand.NewPCG(f.seed, 0)))
	log.Printf("value net: %d examples, loss %.4f, and %.4f on deals held back", len(seen), loss(net, seen, quantile), loss(net, held, quantile))
	f.settings.Value = net
}
