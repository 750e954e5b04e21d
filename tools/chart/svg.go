package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// The edges of the plot, and the height of a line of text, in pixels.
const (
	left, right = 70, 620
	top, bottom = 20, 350
	lineHeight  = 16
)

var colours = [...]string{"#c8372a", "#2a9d8f", "#2f66c9", "#c98a00", "#b07aa1", "#8a8a8a"}

// plot is a chart of some lines.
type plot struct {
	title string
	x, y  axis
	lines []line
}

// axis is a logarithmic scale, with the values to mark on it and their format.
type axis struct {
	least, most float64
	marks       []float64
	format      string
}

// line joins some points, of which there must be one, and has its label at the right.
type line struct {
	label  string
	points []xy
}

type xy struct{ x, y float64 }

// scale maps the axis to a range of pixels.
func (a axis) scale(from, to float64) func(float64) float64 {
	return func(value float64) float64 {
		return from + (to-from)*math.Log(value/a.least)/math.Log(a.most/a.least)
	}
}

func (l line) end() float64 { return l.points[len(l.points)-1].y }

func (p plot) svg() string {
	x, y := p.x.scale(left, right), p.y.scale(bottom, top)
	var svg strings.Builder
	label := func(x, y float64, anchor, colour, text string) {
		fmt.Fprintf(&svg, `<text x="%.0f" y="%.0f" text-anchor="%s" fill="%s">%s</text>`+"\n", x, y+4, anchor, colour, text)
	}
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 400" font-family="sans-serif" font-size="13" role="img">
<title>%s</title>
<rect width="760" height="400" fill="#fff"/>
`, p.title)
	for _, mark := range p.y.marks {
		fmt.Fprintf(&svg, `<path d="M%d %.0fH%d" stroke="#e5e5e5"/>`, left, y(mark), right)
		label(left-8, y(mark), "end", "#555", english.Sprintf(p.y.format, mark))
	}
	for _, mark := range p.x.marks {
		label(x(mark), bottom+lineHeight, "middle", "#555", english.Sprintf(p.x.format, mark))
	}
	label((left+right)/2, bottom+2.4*lineHeight, "middle", "#555", p.title+", both on logarithmic scales")

	labelY := math.Inf(1)
	for i, l := range slices.SortedFunc(slices.Values(p.lines), func(a, b line) int { return cmp.Compare(a.end(), b.end()) }) {
		var points []string
		for _, point := range l.points {
			points = append(points, fmt.Sprintf("%.0f,%.1f", x(point.x), y(point.y)))
		}
		colour := colours[i%len(colours)]
		fmt.Fprintf(&svg, `<polyline points="%s" fill="none" stroke="%s" stroke-width="2"/>`+"\n", strings.Join(points, " "), colour)
		labelY = min(y(l.end()), labelY-lineHeight) // clear of the label below
		label(right+8, labelY, "start", colour, l.label)
	}
	svg.WriteString("</svg>\n")
	return svg.String()
}

// rangeOf returns an axis that holds the heights of some lines, with a margin.
func rangeOf(lines []line, format string) axis {
	a := axis{least: math.Inf(1), format: format}
	for _, l := range lines {
		for _, point := range l.points {
			a.least, a.most = min(a.least, 0.9*point.y), max(a.most, 1.1*point.y)
		}
	}
	return a
}
