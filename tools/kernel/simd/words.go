package simd

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// opcodes are the arm64 instructions that Go's assembler lacks, for vectors of four
// 32-bit lanes, with all their operands zero.
var opcodes = map[string]uint32{
	"bic":    0x4e60_1c00,
	"cmgt":   0x4ea0_3400,
	"fcvtzs": 0x4ea1_b800,
	"mul":    0x4ea0_9c00,
	"smax":   0x4ea0_6400,
	"smaxv":  0x4eb0_a800,
	"smin":   0x4ea0_6c00,
	"sminv":  0x4eb1_a800,
	"sshr":   0x4f00_0400,
}

// operandNumber matches a register's number, or a shift.
var operandNumber = regexp.MustCompile(` [vs]?(\d+)`)

// encodeWord turns an instruction of opcodes, in Arm's own syntax, into a word with
// that text as its comment. It leaves others as they are.
func encodeWord(line string) string {
	name, _, _ := strings.Cut(line, " ")
	word, ok := opcodes[name]
	if !ok {
		return line
	}
	fields := [...]int{0, 5, 16} // the lowest bits of the result and the two arguments
	for i, match := range operandNumber.FindAllStringSubmatch(line, -1) {
		number, _ := strconv.Atoi(match[1])
		if name == "sshr" && i == 2 {
			number = 2*32 - number // the lane's size shares the field with the shift
		}
		word |= uint32(number) << fields[i]
	}
	return fmt.Sprintf("WORD $0x%08x // %s", word, line)
}
