package solutions

import (
	"fmt"
	"io"

	"warpath/internal/job"
	"warpath/internal/textfile"
)

// ReportWriter writes a report of cases as CSV, with one call of the io.Writer for each.
type ReportWriter struct{ out textfile.ListWriter }

// NewReportWriter starts a report.
func NewReportWriter(w io.Writer) *ReportWriter {
	return &ReportWriter{textfile.ListWriter{W: w, Head: "number,name,cards,winner,length,lower_bound,optimal,found_by,attempts\n"}}
}

// Write adds a case. The length of one that is unsolved is empty.
func (w *ReportWriter) Write(c job.CaseSummary) error {
	return w.out.Write(fmt.Appendf(w.out.Begin(), "%d,%s,%d,%s,%s,%d,%t,%s,%d\n",
		c.Number, textfile.CSVName(c.Name), c.Cards, c.Winner, csvLength(c.Length), c.LowerBound, c.Optimal(), textfile.CSVName(c.FoundBy), c.Attempts))
}

// Close ends the report. It does not close the io.Writer.
func (w *ReportWriter) Close() error { return w.out.Close() }
