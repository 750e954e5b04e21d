package main

import (
	"go/constant"
	"go/importer"
	"go/token"
	"go/types"
	"log"

	"warpath/tools/kernel/simd"
)

// beam is the package that the assembly is for. Its constants and the layout of
// its lanes are read from the source, so that they are stated only there.
var beam = loadBeam()

var (
	margin     = constantOf("margin")
	choiceBits = constantOf("choiceBits")
	lossShift  = constantOf("lossShift")
	laneBits   = constantOf("laneBits")
	dead       = constantOf("dead")
	turnW      = constantOf("turnW")
	turnL      = constantOf("turnL")
	swapW      = constantOf("swapW")
	swapL      = constantOf("swapL")
	maxCost    = constantOf("maxCost")
	deckW      = constantOf("DeckW")
	deckL      = constantOf("DeckL")
)

// sizes are the same on every processor that has a vector kernel.
var sizes = types.SizesFor("gc", "amd64")

func loadBeam() *types.Package {
	loaded, err := importer.ForCompiler(token.NewFileSet(), "source", nil).Import("warpath/internal/search/sweep/beam")
	if err != nil {
		log.Fatal(err)
	}
	return loaded
}

func constantOf(name string) int {
	value, _ := constant.Int64Val(beam.Scope().Lookup(name).(*types.Const).Val())
	return int(value)
}

// place is the address of a value of one of the beam's types.
type place struct {
	simd.Pointer
	types.Type
}

// argument is a function's next argument, which points to the type of some name.
func argument(f *simd.Func, name, typeName string) place {
	return place{f.Argument(name), beam.Scope().Lookup(typeName).Type()}
}

func (p place) field(name string) place {
	var upTo []*types.Var
	for field := range p.Underlying().(*types.Struct).Fields() {
		if upTo = append(upTo, field); field.Name() == name {
			return place{p.Offset(int(sizes.Offsetsof(upTo)[len(upTo)-1])), field.Type()}
		}
	}
	panic(p.String() + " has no field " + name)
}

func (p place) element(i int) place {
	element := p.Underlying().(*types.Array).Elem()
	return place{p.Offset(i * int(sizes.Sizeof(element))), element}
}

// scalar reads a field of type int32.
func (p place) scalar(name string) simd.Scalar { return p.field(name).LoadScalar() }

// each reads a field of type int32 into every lane.
func (p place) each(name string) simd.Vector { return p.scalar(name).Broadcast() }

// row is the address of lane 0 in a row.
func (p place) row(name string) simd.Pointer { return p.field(name).element(margin).Pointer }

// nthRow is the address of lane 0 in one of an array of rows.
func (p place) nthRow(name string, n int) simd.Pointer {
	return p.field(name).element(n).element(margin).Pointer
}

// from moves the lanes' address so that their rows start at another lane.
func (p place) from(lane simd.Scalar) place { return place{p.Index(lane), p.Type} }

// shifted is the same, for a fixed number of lanes.
func (p place) shifted(lanes int) place { return place{p.Shifted(lanes), p.Type} }
