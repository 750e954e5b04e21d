package main

import (
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// firstTime is the earliest time that is shown.
const firstTime = time.Second

// english writes numbers with commas.
var english = message.NewPrinter(language.English)

// curve is how one strategy's worst length fell.
type curve struct {
	name   string
	points []point // from when every case had a solution
	mean   float64 // at the end
}

type point struct {
	at    time.Duration
	worst int
}

// note adds a point if it is news. The worst is 0 while a case is unsolved.
func (c *curve) note(at time.Duration, worst int) {
	if worst > 0 && worst != c.worstAt(at) {
		c.points = append(c.points, point{at, worst})
	}
}

// worstAt is the worst length at a time, or 0 if a case was unsolved.
func (c *curve) worstAt(at time.Duration) (worst int) {
	for _, p := range c.points {
		if p.at <= at {
			worst = p.worst
		}
	}
	return worst
}

// roundNumbers lists those of 1, 2, 5, 10, 20 and so on that lie in a range.
func roundNumbers(least, most float64) (numbers []float64) {
	for power := 1.0; power <= most; power *= 10 {
		for _, n := range []float64{power, 2 * power, 5 * power} {
			if n >= least && n <= most {
				numbers = append(numbers, n)
			}
		}
	}
	return numbers
}

// marks lists the seconds to show: round numbers, and then the limit.
func marks(limit time.Duration) []float64 {
	return append(roundNumbers(firstTime.Seconds(), limit.Seconds()/1.5), limit.Seconds())
}

// table has a row for each curve, with its worst length at each mark.
func table(curves []curve, limit time.Duration) string {
	var text strings.Builder
	text.WriteString("| Strategy |")
	for _, seconds := range marks(limit) {
		text.WriteString(english.Sprintf(" %v s |", seconds))
	}
	text.WriteString(" Mean at the end |\n" + strings.Repeat("|---", len(marks(limit))+2) + "|\n")
	for _, c := range curves {
		text.WriteString("| `" + c.name + "` |")
		for _, seconds := range marks(limit) {
			if worst := c.worstAt(time.Duration(seconds * float64(time.Second))); worst > 0 {
				text.WriteString(english.Sprintf(" %d", worst))
			}
			text.WriteString(" |")
		}
		text.WriteString(english.Sprintf(" %.0f |\n", c.mean))
	}
	return text.String()
}

// timePlot draws curves, each of which has a point, as steps.
func timePlot(curves []curve, limit time.Duration) plot {
	p := plot{title: "Worst length in rounds against time", x: axis{firstTime.Seconds(), limit.Seconds(), marks(limit), "%v s"}}
	for _, c := range curves {
		l := line{label: english.Sprintf("%s %d", c.name, c.points[len(c.points)-1].worst)}
		for i, point := range c.points {
			seconds := min(max(firstTime, point.at), limit).Seconds()
			if i > 0 {
				l.points = append(l.points, xy{seconds, l.end()})
			}
			l.points = append(l.points, xy{seconds, float64(point.worst)})
		}
		l.points = append(l.points, xy{limit.Seconds(), l.end()})
		p.lines = append(p.lines, l)
	}
	p.y = rangeOf(p.lines, "%.0f")
	p.y.marks = roundNumbers(p.y.least, p.y.most)
	return p
}
