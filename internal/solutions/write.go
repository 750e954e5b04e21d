package solutions

import (
	"fmt"
	"io"
	"strconv"
	"time"

	"warpath/internal/job"
	"warpath/internal/textfile"
)

// Format is a way of writing solutions.
type Format string

// The formats.
const (
	Text Format = "text"
	JSON Format = "json"
	CSV  Format = "csv"
)

// Formats lists the formats.
func Formats() []Format { return []Format{Text, JSON, CSV} }

// NewWriter starts a file of solutions. A case with no moves is "-" in text, null in
// JSON and empty in CSV. Text has no numbers, so it needs every case, in order.
func NewWriter(w io.Writer, format Format) *textfile.ListWriter[job.Solution] {
	return newWriter(w, format, "number,name,length,moves\n", false)
}

// NewRecordWriter starts a file of records. JSON and CSV also say who set each, and when.
func NewRecordWriter(w io.Writer, format Format) *textfile.ListWriter[job.Solution] {
	return newWriter(w, format, "number,name,length,moves,found_by,set_by,set_at,lower_bound,optimal\n", true)
}

func newWriter(w io.Writer, format Format, header string, records bool) *textfile.ListWriter[job.Solution] {
	list := &textfile.ListWriter[job.Solution]{W: w}
	list.Append = func(text []byte, s job.Solution) []byte { return appendSolution(text, s, format, records) }
	switch format {
	case CSV:
		list.Head = header
	case JSON:
		list.InJSON("solutions")
	}
	return list
}

func appendSolution(text []byte, s job.Solution, format Format, records bool) []byte {
	length := s.Moves.Len()
	optimal, setAt := job.Standing{Length: length, LowerBound: s.LowerBound}.Optimal(), ""
	if !s.SetAt.IsZero() {
		setAt = s.SetAt.UTC().Format(time.RFC3339Nano)
	}
	switch format {
	case Text:
		if length == 0 {
			text = append(text, '-')
		}
		text = append(s.Moves.AppendDigits(text), '\n')
	case CSV:
		text = fmt.Appendf(text, "%d,%s,%s,", s.Number, textfile.CSVName(s.Name), csvLength(length))
		if text = s.Moves.AppendDigits(text); records {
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
		if text = fmt.Appendf(text, `,"found_by":%s`, textfile.JSONName(s.FoundBy)); records {
			text = fmt.Appendf(text, `,"set_by":%s,"set_at":%s`, textfile.JSONName(s.SetBy), textfile.JSONName(setAt))
		}
		text = fmt.Appendf(text, `,"lower_bound":%d,"optimal":%t}`, s.LowerBound, optimal)
	}
	return text
}

// NewReportWriter starts a report of cases in CSV. The length of one that is unsolved is empty.
func NewReportWriter(w io.Writer) *textfile.ListWriter[job.CaseSummary] {
	row := func(text []byte, c job.CaseSummary) []byte {
		return fmt.Appendf(text, "%d,%s,%d,%s,%s,%d,%t,%s,%d\n",
			c.Number, textfile.CSVName(c.Name), c.Cards, c.Winner, csvLength(c.Length), c.LowerBound, c.Optimal(), textfile.CSVName(c.FoundBy), c.Attempts)
	}
	return &textfile.ListWriter[job.CaseSummary]{W: w, Append: row, Head: "number,name,cards,winner,length,lower_bound,optimal,found_by,attempts\n"}
}

// csvLength is a solution's length as a cell, which is empty for no solution.
func csvLength(length int) string {
	if length == 0 {
		return ""
	}
	return strconv.Itoa(length)
}
