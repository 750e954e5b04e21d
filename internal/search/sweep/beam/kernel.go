package beam

import "slices"

//go:generate go run warpath/tools/kernel

// kernel is the inner loops of a beam search, in the order in which a block runs them.
// All kernels give the same results, bit for bit.
type kernel struct {
	// expand makes each state's offers, keeps the best for each size, and sets floor.
	expand func(k *lanes)

	// inherit gives each lane in the window its parent's buffer, works out its block,
	// and lists the forks, orphans and meetings. The lanes of best outside the window must be dead.
	inherit func(k *lanes)

	// copyForks moves each of the lanes in forks into its buffer in orphans, with a copy
	// of its parent's decks. From here on, lowest and count are those of the next block.
	copyForks func(k *lanes)

	// commit puts the won pairs under the decks, once every state has its own buffer.
	commit func(k *lanes)

	// sift keeps the meetings whose straddle would cost less the other way round, and
	// lists the differences in gains. Only odd deals have straddles.
	sift func(k *lanes, meetings *list)
}

// kernels is a kernel for even numbers of cards, and one for odd.
type kernels struct {
	name      string
	even, odd kernel

	// start, if set, runs at the start of each beam search.
	start func(k *lanes, costs *Costs)

	// narrow, if set, are faster where the states would fill no more than half a vector.
	narrow *kernels
}

func (k *kernels) pick(odd bool, width int32) kernel {
	switch {
	case k.narrow != nil && width <= vector/2:
		return k.narrow.pick(odd, width)
	case odd:
		return k.odd
	}
	return k.even
}

// plainKernels run on any processor, and define what the vector kernels do. Those are
// described once, in tools/kernel, and generated for each instruction set.
var plainKernels = kernels{
	name:  "go",
	start: fillSwings,
	even:  kernel{expand, inherit, copyForks, commit, nil},
	odd:   kernel{expand, inherit, copyForks, commit, sift},
}

// runnable lists the kernels that this processor can run, the fastest last.
var runnable = []kernels{plainKernels}

// Kernels names the kernels that this processor can run, the fastest last.
func Kernels() (names []string) {
	for _, k := range runnable {
		names = append(names, k.name)
	}
	return names
}

// UseKernel makes the search run on one of Kernels.
func (p *Search) UseKernel(name string) { p.kernels = runnable[slices.Index(Kernels(), name)] }
