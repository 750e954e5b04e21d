package solutions

import (
	"fmt"
	"io"
	"strconv"
	"time"

	"warpath/internal/job"
	"warpath/internal/textfile"
)

// Writer writes solutions, with one call of the io.Writer for each.
type Writer struct {
	out     textfile.ListWriter
	format  Format
	records bool
}

// NewWriter starts a file of solutions.
func NewWriter(w io.Writer, format Format) *Writer {
	out := textfile.ListWriter{W: w}
	switch format {
	case CSV:
		out.Head = "number,name,length,moves\n"
	case JSON:
		out = textfile.JSONList(w, "solutions")
	}
	return &Writer{out: out, format: format}
}

// NewRecordWriter starts a file of records. JSON and CSV also say who set each, and when.
func NewRecordWriter(w io.Writer, format Format) *Writer {
	writer := NewWriter(w, format)
	if writer.records = true; format == CSV {
		writer.out.Head = "number,name,length,moves,found_by,set_by,set_at,lower_bound,optimal\n"
	}
	return writer
}

// Write adds a solution. A case with no moves is "-" in text, null in JSON and
// empty in CSV. Text has no numbers, so it needs every case, in order.
func (w *Writer) Write(s job.Solution) error {
	text, length := w.out.Begin(), s.Moves.Len()
	optimal, setAt := job.Standing{Length: length, LowerBound: s.LowerBound}.Optimal(), ""
	if !s.SetAt.IsZero() {
		setAt = s.SetAt.UTC().Format(time.RFC3339Nano)
	}
	switch w.format {
	case Text:
		if length == 0 {
			text = append(text, '-')
		}
		text = append(s.Moves.AppendDigits(text), '\n')
	case CSV:
		text = fmt.Appendf(text, "%d,%s,%s,", s.Number, textfile.CSVName(s.Name), csvLength(length))
		if text = s.Moves.AppendDigits(text); w.records {
			text = fmt.Appendf(text, ",%s,%s,%s,%d,%t", textfile.CSVName(s.FoundBy), textfile.CSVName(s.SetBy), setAt, s.LowerBound, optimal)
		}
		text = append(text, '\n')
	case JSON:
		text = fmt.Appendf(text, `{"number":%d,"name":%s,`, s.Number, textfile.JSONName(s.Name))
		if length == 0 {
			text = append(text, `"length":null,"moves":null`...)
		} else {
			text = append(s.Moves.AppendDigits(fmt.Appendf(text, `"length":%d,"moves":"`, length)), '"')
		}
		if text = fmt.Appendf(text, `,"found_by":%s`, textfile.JSONName(s.FoundBy)); w.records {
			text = fmt.Appendf(text, `,"set_by":%s,"set_at":%s`, textfile.JSONName(s.SetBy), textfile.JSONName(setAt))
		}
		text = fmt.Appendf(text, `,"lower_bound":%d,"optimal":%t}`, s.LowerBound, optimal)
	default:
		return fmt.Errorf("cannot write solutions in the format %q", w.format)
	}
	return w.out.Write(text)
}

// Close ends the file. It does not close the io.Writer.
func (w *Writer) Close() error { return w.out.Close() }

// csvLength is a solution's length as a cell, which is empty for no solution.
func csvLength(length int) string {
	if length == 0 {
		return ""
	}
	return strconv.Itoa(length)
}
