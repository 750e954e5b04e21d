package deals

import (
	"fmt"
	"io"
	"strconv"

	"warpath/internal/job"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

// NewWriter starts a test set in one of the Layouts. Only Counted, which
// states it first, uses the number of cases.
func NewWriter(w io.Writer, named Layout, cases int) *textfile.ListWriter[job.NamedDeal] {
	list := &textfile.ListWriter[job.NamedDeal]{W: w, Append: func(text []byte, c job.NamedDeal) []byte { return appendCase(text, c, named) }}
	switch named {
	case Counted:
		list.Head = strconv.Itoa(cases) + "\n"
	case Players:
		list.Between = "\n"
	case CSV:
		list.Head = "name,a,b\n"
	case JSON:
		list.InJSON("cases")
	}
	return list
}

func appendCase(text []byte, c job.NamedDeal, named Layout) []byte {
	switch a, b := c.Deal.A, c.Deal.B; named {
	case Lines, Detect:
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
	}
	return text
}

func appendDeck(text []byte, deck []war.Card, between byte, end string) []byte {
	for i, card := range deck {
		if i > 0 {
			text = append(text, between)
		}
		text = strconv.AppendInt(text, int64(card), 10)
	}
	return append(text, end...)
}
