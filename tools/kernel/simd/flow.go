package simd

import (
	"cmp"
	"math"
	"slices"
)

// never is the next use of a value that has none.
const never = math.MaxInt

func (v *value) nextUse(from int) int {
	if i, _ := slices.BinarySearch(v.uses, from); i < len(v.uses) {
		return v.uses[i]
	}
	return never
}

// withoutDeadCode drops the instructions whose results are not used.
func withoutDeadCode(code []instruction) (live []instruction) {
	used := map[*value]bool{}
	for _, in := range slices.Backward(code) {
		if in.result == nil || used[in.result] || in.inPlace() {
			live = append(live, in)
			for _, arg := range in.args {
				used[arg] = true
			}
		}
	}
	slices.Reverse(live)
	return live
}

func (in *instruction) inPlace() bool { return len(in.args) > 0 && in.result == in.args[0] }

// noteUses fills in where each value is defined and used, and where each loop ends.
func noteUses(code []instruction) {
	var loops []int
	for i, in := range code {
		for _, arg := range in.args {
			arg.uses = append(arg.uses, i)
		}
		switch {
		case in.result != nil && !in.inPlace():
			in.result.defined = i
		case in.kind == loopStart:
			loops = append(loops, i)
		case in.kind == loopEnd:
			code[loops[len(loops)-1]].end, loops = i, loops[:len(loops)-1]
		}
	}
}

// needs returns the values of a class that the loop at start takes from outside, the
// most used first, and the most values of its own that it has at one time.
func needs(code []instruction, start int, c class) (outside []*value, pressure int) {
	var own []*value
	counts := map[*value]int{}
	for i := start; i <= code[start].end; i++ {
		for _, arg := range code[i].args {
			if arg.class == c && arg.defined < start {
				if counts[arg]++; counts[arg] == 1 {
					outside = append(outside, arg)
				}
			}
		}
		own = slices.DeleteFunc(own, func(v *value) bool { return v.nextUse(i) == never })
		if result := code[i].result; result != nil && result.class == c && result.defined == i {
			own = append(own, result)
		}
		pressure = max(pressure, len(own))
	}
	slices.SortStableFunc(outside, func(v, w *value) int { return cmp.Compare(counts[w], counts[v]) })
	return outside, pressure
}
