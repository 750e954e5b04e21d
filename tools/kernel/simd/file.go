package simd

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

// File is a file of assembly for one Target.
type File struct {
	target *Target
	text   strings.Builder

	data      []byte         // the constants and tables of all functions
	offsets   map[string]int // in data, by content
	constants map[int]*value // of the function in hand, by offset
}

// NewFile returns a file with no functions.
func NewFile(target *Target) *File { return &File{target: target, offsets: map[string]int{}} }

// Func adds a function that takes only pointers, and returns nothing. The target's
// name is appended to its own.
func (file *File) Func(name string, describe func(f *Func)) {
	f := &Func{Target: file.target, file: file}
	file.constants = map[int]*value{}
	describe(f)
	body, slots := allocate(f)

	// One slot more leaves room to align them.
	fmt.Fprintf(&file.text, "\nTEXT ·%s%s(SB), 0, $%d-%d\n", name, f.Name, (slots+1)*f.Lanes*WordSize, f.argumentBytes)
	for _, line := range slices.Concat(strings.Split(f.enter, "; "), body, strings.Split(f.leave, "; ")) {
		switch {
		case strings.HasSuffix(line, ":"):
			fmt.Fprintf(&file.text, "\n%s\n", line)
		case strings.HasPrefix(line, "//"):
			fmt.Fprintf(&file.text, "\n\t%s\n", line)
		case f.encode != nil:
			fmt.Fprintf(&file.text, "\t%s\n", f.encode(line))
		default:
			fmt.Fprintf(&file.text, "\t%s\n", line)
		}
	}
}

// Text returns the file's content, from its includes on.
func (file *File) Text() string {
	var text strings.Builder
	text.WriteString("#include \"textflag.h\"\n" + file.text.String() + "\n")
	for offset := 0; offset < len(file.data); offset += 8 {
		fmt.Fprintf(&text, "DATA constants<>+%d(SB)/8, $0x%016x\n", offset, binary.LittleEndian.Uint64(file.data[offset:]))
	}
	fmt.Fprintf(&text, "GLOBL constants<>(SB), RODATA|NOPTR, $%d\n", len(file.data))
	return text.String()
}

// table puts whole vectors of bytes among the constants, once, and returns their offset.
func (file *File) table(content []byte) int {
	if _, ok := file.offsets[string(content)]; !ok {
		file.offsets[string(content)] = len(file.data)
		file.data = append(file.data, content...)
	}
	return file.offsets[string(content)]
}

// literal is a constant vector.
func (f *Func) literal(of func(lane int) int) Vector {
	var content []byte
	for lane := range f.Lanes {
		content = binary.LittleEndian.AppendUint32(content, uint32(of(lane)))
	}
	offset := f.file.table(content)
	if f.file.constants[offset] == nil {
		f.file.constants[offset] = &value{class: vectorClass, constant: true, defined: -1, home: fmt.Sprintf("%d(%s)", offset, f.data)}
	}
	return Vector{f, f.file.constants[offset]}
}

// packings returns the offset of a table with a row for each mask, read as a binary
// number. A row lists the lanes in which its mask holds, each as so many rising bytes.
func (f *Func) packings(bytesPerLane int) int {
	var content []byte
	for mask := range 1 << f.Lanes {
		row := make([]byte, 0, f.Lanes*bytesPerLane)
		for i := range cap(row) {
			if mask>>(i/bytesPerLane)&1 == 1 {
				row = append(row, byte(i))
			}
		}
		content = append(content, row[:cap(row)]...)
	}
	return f.file.table(content)
}
