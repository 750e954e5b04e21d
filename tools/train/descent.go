package main

import (
	"math"
	"math/rand/v2"

	"warpath/internal/search/sweep/model"
)

// parametersOf lists the net's numbers, always in the same order.
func parametersOf(n *model.Net) []*float32 {
	all := []*float32{&n.Offset}
	for j := range n.Biases {
		all = append(all, &n.Biases[j], &n.Output[j])
		for i := range n.Inputs {
			all = append(all, &n.Inputs[i][j])
		}
	}
	return all
}

// example is some inputs, each within a few units of zero, and an output that was seen with them.
type example struct {
	Inputs []float32
	Output float32
}

// slope is the derivative of the pinball loss, whose minimum is at the quantile.
func slope(miss, quantile float32) float32 {
	if miss > 0 {
		return 1 - quantile
	}
	return -quantile
}

// loss is the mean pinball loss of the net on some examples.
func loss(n *model.Net, examples []example, quantile float32) float64 {
	var sum float64
	for _, e := range examples {
		miss := n.Predict(e.Inputs) - e.Output
		sum += float64(miss * slope(miss, quantile))
	}
	return sum / float64(len(examples))
}

// The settings of AdamW, the method of descent.
const (
	batchSize   = 128
	startRate   = 0.004 // falls to zero by the last epoch
	weightDecay = 0.03
	meanDecay   = 0.9
	squareDecay = 0.999
)

// fitNet returns a net that predicts a quantile of the output. It shuffles the examples.
func fitNet(examples []example, quantile float32, epochs int, rng *rand.Rand) *model.Net {
	net := &model.Net{Inputs: make([]model.Layer, len(examples[0].Inputs))}
	gradient := &model.Net{Inputs: make([]model.Layer, len(net.Inputs))}
	values, slopes := parametersOf(net), parametersOf(gradient)
	for _, value := range values {
		*value = (rng.Float32() - 0.5) * 0.3
	}
	means, squares := make([]float64, len(values)), make([]float64, len(values))

	step, steps := 0, epochs*(len(examples)/batchSize)
	for range epochs {
		rng.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		for rest := examples; len(rest) >= batchSize; rest = rest[batchSize:] {
			for _, e := range rest[:batchSize] {
				backward(net, e, quantile, gradient)
			}
			rate := startRate * (1 - float64(step)/float64(steps))
			step++
			unbias := 1 / (1 - math.Pow(squareDecay, float64(step)))
			for i, value := range values {
				g := float64(*slopes[i])
				means[i] = meanDecay*means[i] + (1-meanDecay)*g
				squares[i] = squareDecay*squares[i] + (1-squareDecay)*g*g
				*value -= float32(rate * (means[i]/(math.Sqrt(squares[i]*unbias)+1e-6) + weightDecay*float64(*value)))
				*slopes[i] = 0
			}
		}
	}
	return net
}

// backward adds the gradient of one example's loss to gradient.
func backward(n *model.Net, e example, quantile float32, gradient *model.Net) {
	var units, blame model.Layer
	d := slope(n.Forward(e.Inputs, &units)-e.Output, quantile)
	gradient.Offset += d
	gradient.Output.Add(&units, d)
	for j := range units {
		if units[j] > 0 {
			blame[j] = d * n.Output[j]
		}
	}
	gradient.Biases.Add(&blame, 1)
	for i := range gradient.Inputs {
		gradient.Inputs[i].Add(&blame, e.Inputs[i])
	}
}
