package simd

import (
	"cmp"
	"fmt"
	"slices"
)

// allocator goes through a function once, and gives each value a register when it is
// needed. If none is free, it takes the one whose value is next used furthest ahead.
//
// A value that ever loses its register is written to the stack wherever it is computed.
// So its home is right on every path, and the edges of loops and conditions need no moves:
// a loop counts only on the values that are pinned for all of it, and the code after a
// condition only on those that are in the same register on both paths.
type allocator struct {
	*Func
	now     int // the instruction in hand
	holders [classes][]*value
	pinned  []*value
	slots   int

	pinnedOutside []int               // for each open loop
	beforeSkip    [][classes][]*value // for each open condition

	// Whether a value is spilled is known only at the end, so the output is put off until then.
	output []func() []string
}

// spareRegisters are kept from being pinned, for the outside values that a loop must load.
const spareRegisters = 2

// allocate returns a function's instructions, and the stack slots that they use.
func allocate(f *Func) (lines []string, slots int) {
	f.code = withoutDeadCode(f.code)
	noteUses(f.code)
	a := &allocator{Func: f}
	for c, names := range f.registers {
		a.holders[c] = make([]*value, len(names))
	}
	for a.now = range f.code {
		in := &f.code[a.now]
		switch in.kind {
		case loopStart:
			a.enterLoop()
		case skipEnd:
			a.join()
		}
		a.place(in)
		switch in.kind {
		case loopEnd:
			a.pinned = a.pinned[:pop(&a.pinnedOutside)]
		case skipStart:
			a.beforeSkip = append(a.beforeSkip, [...][]*value{slices.Clone(a.holders[scalarClass]), slices.Clone(a.holders[vectorClass])})
		}
	}
	for _, part := range a.output {
		lines = append(lines, part()...)
	}
	return lines, a.slots
}

func pop[T any](stack *[]T) T {
	last := (*stack)[len(*stack)-1]
	*stack = (*stack)[:len(*stack)-1]
	return last
}

// enterLoop pins the outside values that the loop uses most, as far as it has registers to spare.
func (a *allocator) enterLoop() {
	a.pinnedOutside = append(a.pinnedOutside, len(a.pinned))
	for c := range classes {
		outside, pressure := needs(a.code, a.now, c)
		room := len(a.holders[c]) - pressure - spareRegisters
		for _, v := range a.pinned {
			if v.class == c {
				room--
			}
		}
		outside = slices.DeleteFunc(outside, a.isPinned)
		chosen := outside[:max(0, min(room, len(outside)))]
		a.pinned = append(a.pinned, chosen...)
		for register, v := range a.holders[c] {
			if !a.isPinned(v) {
				a.evict(c, register)
			}
		}
		for _, v := range chosen {
			a.load(v, nil)
		}
	}
}

// join keeps the values that are in the same register whether or not the condition held.
func (a *allocator) join() {
	for c, before := range pop(&a.beforeSkip) {
		for register, v := range before {
			if a.holders[c][register] != v {
				a.evict(class(c), register)
			}
		}
	}
}

// place finds registers for an instruction, and writes it out.
func (a *allocator) place(in *instruction) {
	form := slices.MinFunc(in.template.forms(len(in.args)), func(f, g form) int { return cmp.Compare(a.moves(in, f), a.moves(in, g)) })
	args := make([]operand, len(in.args))
	for i, arg := range in.args {
		switch {
		case form.modes[i] == atHome, form.modes[i] == anywhere && a.registerOf(arg) < 0 && arg != in.result:
			args[i].memory = a.homeOf(arg)
		default:
			args[i] = a.operand(arg.class, a.load(arg, in.args))
		}
	}
	if in.result == nil {
		a.write(form.fill(operand{}, args...))
		return
	}

	c, register := in.result.class, a.resultRegister(in, form)
	a.holders[c][register] = in.result
	result := a.operand(c, register)
	a.write(form.fill(result, args...))
	a.output = append(a.output, func() []string {
		if in.result.home == "" {
			return nil
		}
		return a.fillOp([...]op{opSpillScalar, opSpillVector}[c], operand{memory: in.result.home}, result)
	})
}

// moves is how many loads and copies an instruction needs in one of its forms.
func (a *allocator) moves(in *instruction, f form) (count int) {
	for i, arg := range in.args {
		if a.registerOf(arg) < 0 && f.modes[i] != anywhere {
			count++
		}
		if f.modes[i] == tied && !a.lastUse(arg) && arg != in.result {
			count++
		}
	}
	return count
}

// resultRegister frees a register for an instruction's result, once its arguments are loaded.
func (a *allocator) resultRegister(in *instruction, f form) int {
	c, tiedArg := in.result.class, slices.Index(f.modes, tied)
	switch {
	case in.inPlace():
		return a.registerOf(in.result)
	case tiedArg >= 0 && a.lastUse(in.args[tiedArg]):
		return a.registerOf(in.args[tiedArg])
	case tiedArg >= 0:
		register := a.free(c, in.args)
		a.write(a.fillOp([...]op{opMoveScalar, opMoveVector}[c], a.operand(c, register), a.operand(c, a.registerOf(in.args[tiedArg]))))
		return register
	case !f.writesEarly():
		for _, arg := range in.args {
			if arg.class == c && a.lastUse(arg) && a.registerOf(arg) >= 0 {
				return a.registerOf(arg)
			}
		}
	}
	return a.free(c, in.args)
}

// load puts a value in a register, if it is not in one, without disturbing some others.
func (a *allocator) load(v *value, keep []*value) int {
	register := a.registerOf(v)
	if register < 0 {
		register = a.free(v.class, keep)
		a.holders[v.class][register] = v
		a.write(a.fillOp([...]op{opReloadScalar, opReloadVector}[v.class], a.operand(v.class, register), operand{memory: a.homeOf(v)}))
	}
	return register
}

// free empties the register that will be missed least, but for those of some values.
func (a *allocator) free(c class, keep []*value) int {
	best, furthest := -1, -1
	for register, v := range a.holders[c] {
		next := never
		if v != nil {
			next = v.nextUse(a.now)
		}
		if next > furthest && !a.isPinned(v) && !slices.Contains(keep, v) {
			best, furthest = register, next
		}
	}
	a.evict(c, best)
	return best
}

func (a *allocator) evict(c class, register int) {
	if v := a.holders[c][register]; v != nil && v.nextUse(a.now) != never {
		a.homeOf(v)
	}
	a.holders[c][register] = nil
}

// homeOf returns a value's place in memory, and gives it one if it has none.
func (a *allocator) homeOf(v *value) string {
	if v.home == "" {
		v.home = fmt.Sprintf("%d(%s)", a.slotsStart+a.slots*a.Lanes*WordSize, a.frame)
		a.slots++
	}
	return v.home
}

func (a *allocator) registerOf(v *value) int { return slices.Index(a.holders[v.class], v) }

func (a *allocator) isPinned(v *value) bool { return slices.Contains(a.pinned, v) }

// lastUse reports whether the instruction in hand may overwrite a value's register.
func (a *allocator) lastUse(v *value) bool { return v.nextUse(a.now+1) == never && !a.isPinned(v) }

func (a *allocator) operand(c class, register int) operand {
	return operand{register: a.registers[c][register]}
}

func (a *allocator) fillOp(o op, to, from operand) []string {
	return a.template(o).forms(1)[0].fill(to, from)
}

func (a *allocator) write(lines []string) {
	a.output = append(a.output, func() []string { return lines })
}
