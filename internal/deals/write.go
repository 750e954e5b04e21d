package deals

import (
	"fmt"
	"io"
	"strconv"

	"warpath/internal/job"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

// Writer writes a test set, with one call of the io.Writer for each case.
type Writer struct {
	out    textfile.ListWriter
	layout Layout
}

// NewWriter starts a test set in one of the Layouts. Only Counted, which
// states it first, uses the number of cases.
func NewWriter(w io.Writer, named Layout, cases int) *Writer {
	out := textfile.ListWriter{W: w}
	switch named {
	case Counted:
		out.Head = strconv.Itoa(cases) + "\n"
	case Players:
		out.Between = "\n"
	case CSV:
		out.Head = "name,a,b\n"
	case JSON:
		out = textfile.JSONList(w, "cases")
	}
	return &Writer{out: out, layout: named}
}

// Write adds the next case.
func (w *Writer) Write(c job.NamedDeal) error {
	text, a, b := w.out.Begin(), c.Deal.A, c.Deal.B
	switch w.layout {
	case Lines:
		text = appendDeck(text, a, ' ', "\n")
		text = appendDeck(text, b, ' ', "\n")
	case Counted:
		text = appendDeck(fmt.Appendf(text, "%d\n%d ", c.Deal.Size(), len(a)), a, ' ', "\n")
		text = appendDeck(fmt.Appendf(text, "%d ", len(b)), b, ' ', "\n")
	case Players:
		text = appendDeck(append(text, "Player 1:\n"...), a, '\n', "\n\n")
		text = appendDeck(append(text, "Player 2:\n"...), b, '\n', "\n")
	case Pairs:
		text = appendDeck(text, a, ' ', " | ")
		text = appendDeck(text, b, ' ', "\n")
	case CSV:
		text = appendDeck(fmt.Appendf(text, "%s,", textfile.CSVName(c.Name)), a, ' ', ",")
		text = appendDeck(text, b, ' ', "\n")
	case JSON:
		text = append(text, '{')
		if c.Name != "" {
			text = fmt.Appendf(text, `"name":%s,`, textfile.JSONName(c.Name))
		}
		text = appendDeck(append(text, `"a":[`...), a, ',', "],")
		text = appendDeck(append(text, `"b":[`...), b, ',', "]}")
	default:
		return fmt.Errorf("cannot write a test set in the layout %q", w.layout)
	}
	return w.out.Write(text)
}

// Close ends the test set. It does not close the io.Writer.
func (w *Writer) Close() error { return w.out.Close() }

func appendDeck(text []byte, deck []war.Card, between byte, end string) []byte {
	for i, card := range deck {
		if i > 0 {
			text = append(text, between)
		}
		text = strconv.AppendInt(text, int64(card), 10)
	}
	return append(text, end...)
}
