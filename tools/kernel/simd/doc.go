// Package simd turns one description of a function, in operations on vectors of
// int32, into Go assembly for each of several instruction sets.
//
// Calling an operation computes nothing: it appends instructions to a Func, and
// returns a name for their result. Go's own loops and conditions therefore run when
// the code is generated, and those of Func when it is run.
//
//	vector.go, scalar.go   the operations on values
//	pointer.go             the operations on memory
//	func.go                functions, loops and conditions
//	flow.go, allocate.go   give each value a register, and a place on the stack if it needs one
//	file.go                writes the assembly file, with its constants
//	target.go, form.go     what an instruction set must supply
//	avx2.go, avx512.go     the instruction sets of amd64, and in amd64.go what they share
//	neon.go                that of arm64
package simd
