package simd

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"warpath/internal/war/wartest"
)

// toy is a machine for run, with so few registers that most values must be spilled.
func toy(registers int) *Target {
	return &Target{
		Lanes: 1, frame: "stack", registers: [classes][]string{scalarClass: numbered("r", 1, registers)},
		templates: map[op]template{
			opMoveScalar:        "add {d} {0} 0",
			opReloadScalar:      "add {d} {0} 0",
			opSpillScalar:       "add {d} {0} 0",
			opConstant:          "add {d} # 0",
			opScalarAdd:         "add {d} {0} {1m} | add {d} {1} {0m}",
			opScalarAddConstant: "add {d} {0} #",
			opScalarSub:         "sub {0=} {d} {1}",
			opScalarAnd:         "add {d} {0} 0; and {d} {d} {1}",
			opJumpIfLess:        "less {0} {1m} label#:",
			opJumpIfZero:        "zero {0} 0 label#:",
		},
	}
}

// run interprets the toy's assembly, and returns what it prints.
func run(t *rapid.T, lines []string) (printed []int) {
	memory := map[string]int{}
	read := func(operand string) int {
		if n, ok := memory[operand]; ok {
			return n
		}
		n, err := strconv.Atoi(operand)
		require.NoError(t, err, "read before it is written")
		return n
	}
	for next, steps := 0, 0; next < len(lines); next, steps = next+1, steps+1 {
		if steps > 100_000 {
			t.Fatal("a loop does not end")
		}
		switch f := strings.Fields(lines[next]); {
		case f[0] == "add":
			memory[f[1]] = read(f[2]) + read(f[3])
		case f[0] == "sub":
			memory[f[1]] = read(f[2]) - read(f[3])
		case f[0] == "and":
			memory[f[1]] = read(f[2]) & read(f[3])
		case f[0] == "print":
			printed = append(printed, read(f[1]))
		case f[0] == "less" && read(f[1]) < read(f[2]), f[0] == "zero" && read(f[1]) == 0:
			next = slices.Index(lines, f[3])
		}
	}
	return printed
}

// variable is a Scalar, and the number that Go works out for it.
type variable struct {
	Scalar
	number *int
}

// drawBlock describes some random statements, and returns a function that does the same in Go.
func drawBlock(t *rapid.T, f *Func, scope []variable, depth int, printed *[]int) func() {
	var steps []func()
	for range rapid.IntRange(3, 12).Draw(t, "statements") {
		a, b := rapid.SampledFrom(scope).Draw(t, "a"), rapid.SampledFrom(scope).Draw(t, "b")
		define := func(s Scalar, of func() int) {
			v := variable{s, new(int)}
			scope, steps = append(slices.Clip(scope), v), append(steps, func() { *v.number = of() })
		}
		switch rapid.IntRange(0, 4+2*min(depth, 1)).Draw(t, "kind") {
		case 0:
			define(a.Add(b.Scalar), func() int { return *a.number + *b.number })
		case 1:
			define(a.Sub(b.Scalar), func() int { return *a.number - *b.number })
		case 2:
			define(a.And(b.Scalar), func() int { return *a.number & *b.number })
		case 3:
			a.Increase(b.Scalar)
			steps = append(steps, func() { *a.number += *b.number })
		case 4:
			f.do("print {0}", a.value)
			steps = append(steps, func() { *printed = append(*printed, *a.number) })
		case 5:
			f.Loop(f.Scalar(2), 1, func(Scalar) {
				body := drawBlock(t, f, scope, depth-1, printed)
				steps = append(steps, body, body)
			})
		case 6:
			f.If(a.And(f.Scalar(1)), func() {
				body := drawBlock(t, f, scope, depth-1, printed)
				steps = append(steps, func() {
					if *a.number&1 != 0 {
						body()
					}
				})
			})
		}
	}
	return func() {
		for _, step := range steps {
			step()
		}
	}
}

func TestAllocationKeepsTheMeaningOfAnyProgram(t *testing.T) {
	t.Parallel()
	wartest.Check(t, func(t *rapid.T) {
		f := &Func{Target: toy(rapid.IntRange(3, 10).Draw(t, "registers"))}
		var (
			scope []variable
			want  []int
		)
		for _, n := range []int{3, 14, 159, 2653, 58979} {
			scope = append(scope, variable{f.Scalar(n), &n})
		}
		drawBlock(t, f, scope, 3, &want)()
		for _, v := range scope[:3] {
			f.do("print {0}", v.value)
			want = append(want, *v.number)
		}
		lines, _ := allocate(f)
		require.Equal(t, want, run(t, lines), strings.Join(lines, "\n"))
	})
}
