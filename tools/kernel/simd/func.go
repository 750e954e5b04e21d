package simd

import (
	"fmt"
	"strconv"
	"strings"
)

// class is a kind of register.
type class int

const (
	scalarClass class = iota
	vectorClass
	classes
)

// value is a result that must be kept, in a register or in memory, until its last use.
type value struct {
	class    class
	constant bool
	home     string // its place in memory, if it needs one
	uses     []int  // the instructions that read it, in order
	defined  int    // the first instruction that writes it; −1 for a constant
}

// instruction is a template with its operands, or the edge of a loop or a condition.
type instruction struct {
	template template
	result   *value
	args     []*value

	kind kind
	end  int // of a loopStart: the index of its loopEnd
}

type kind int

const (
	plain     kind = iota
	loopStart      // a label
	loopEnd        // a jump back
	skipStart      // a jump forward
	skipEnd        // a label
)

// Func is a function that is being described.
type Func struct {
	*Target
	file   *File
	code   []instruction
	labels int

	argumentBytes int
}

func (t template) with(number int) template {
	return template(strings.ReplaceAll(string(t), "#", strconv.Itoa(number)))
}

func (f *Func) template(o op) template {
	t, ok := f.templates[o]
	if !ok {
		panic(f.Name + " lacks operation " + strconv.Itoa(int(o)))
	}
	return t
}

// do appends an instruction that has no result.
func (f *Func) do(t template, args ...*value) {
	f.code = append(f.code, instruction{template: t, args: args})
}

// compute appends an instruction that has no effect but its result.
func (f *Func) compute(c class, t template, args ...*value) *value {
	result := &value{class: c}
	f.code = append(f.code, instruction{template: t, result: result, args: args})
	return result
}

func (f *Func) vector(t template, args ...*value) Vector {
	return Vector{f, f.compute(vectorClass, t, args...)}
}

func (f *Func) scalar(t template, args ...*value) Scalar {
	return Scalar{f, f.compute(scalarClass, t, args...)}
}

// update appends an instruction whose result replaces its first argument.
func (f *Func) update(t template, args ...*value) {
	if args[0].constant {
		panic("a constant cannot change; use its Copy")
	}
	f.code = append(f.code, instruction{template: t, result: args[0], args: args})
}

// Argument is the function's next argument.
func (f *Func) Argument(name string) Pointer {
	const pointerSize = 8
	place := fmt.Sprintf("%s+%d(FP)", name, f.argumentBytes)
	f.argumentBytes += pointerSize
	load := strings.Replace(string(f.template(opReloadScalar)), "{0}", place, 1)
	return Pointer{f, f.compute(scalarClass, template(load)), 0}
}

// Comment puts a comment in the assembly.
func (f *Func) Comment(text string) { f.do(template("// " + text)) }

func (f *Func) newLabel() (number int, definition template) {
	f.labels++
	return f.labels, template("label#:").with(f.labels)
}

// Loop runs body for i = 0, step, 2×step and so on: at least once, and then while i
// is below count. It returns the first i that it did not run for.
func (f *Func) Loop(count Scalar, step int, body func(i Scalar)) Scalar {
	i := f.Scalar(0)
	label, definition := f.newLabel()
	f.code = append(f.code, instruction{template: definition, kind: loopStart})
	body(i)
	f.update(f.template(opScalarAddConstant).with(step), i.value)
	jump := f.template(opJumpIfLess).with(label)
	f.code = append(f.code, instruction{template: jump, args: []*value{i.value, count.value}, kind: loopEnd})
	return i
}

// If runs body unless condition is zero. What body computes must not be used after it,
// but through a value that it changes in place.
func (f *Func) If(condition Scalar, body func()) {
	label, definition := f.newLabel()
	jump := f.template(opJumpIfZero).with(label)
	f.code = append(f.code, instruction{template: jump, args: []*value{condition.value}, kind: skipStart})
	body()
	f.code = append(f.code, instruction{template: definition, kind: skipEnd})
}
