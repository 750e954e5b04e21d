package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

// The edges of the plot, and the height of a line of text, in pixels.
const (
	left, right = 70, 620
	top, bottom = 20, 350
	lineHeight  = 16
)

var colours = [...]string{"#c8372a", "#2a9d8f", "#2f66c9", "#c98a00", "#b07aa1", "#8a8a8a"}

// logScale maps a range of values to a range of pixels.
func logScale(least, most, from, to float64) func(float64) float64 {
	return func(value float64) float64 { return from + (to-from)*math.Log(value/least)/math.Log(most/least) }
}

// chart draws curves, each of which has a point, as SVG.
func chart(curves []curve, limit time.Duration) string {
	final := func(c curve) int { return c.points[len(c.points)-1].worst }
	curves = slices.SortedFunc(slices.Values(curves), func(a, b curve) int { return cmp.Compare(final(a), final(b)) })
	least, most := 0.9*float64(final(curves[0])), 0.0
	for _, c := range curves {
		most = max(most, 1.1*float64(c.points[0].worst))
	}
	x, y := logScale(firstTime.Seconds(), limit.Seconds(), left, right), logScale(least, most, bottom, top)

	var svg strings.Builder
	label := func(x, y float64, anchor, colour, text string) {
		fmt.Fprintf(&svg, `<text x="%.0f" y="%.0f" text-anchor="%s" fill="%s">%s</text>`+"\n", x, y+4, anchor, colour, text)
	}
	svg.WriteString(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 400" font-family="sans-serif" font-size="13" role="img">
<title>Worst length against time for each strategy</title>
<rect width="760" height="400" fill="#fff"/>
`)
	for _, length := range roundNumbers(least, most) {
		fmt.Fprintf(&svg, `<path d="M%d %.0fH%d" stroke="#e5e5e5"/>`, left, y(length), right)
		label(left-8, y(length), "end", "#555", english.Sprintf("%.0f", length))
	}
	for _, seconds := range marks(limit) {
		label(x(seconds), bottom+lineHeight, "middle", "#555", english.Sprintf("%v s", seconds))
	}
	label((left+right)/2, bottom+2.4*lineHeight, "middle", "#555", "Worst length in rounds against time, both on logarithmic scales")

	labelY := math.Inf(1)
	for i, c := range curves {
		colour := colours[i%len(colours)]
		across := func(p point) float64 { return x(min(max(firstTime, p.at), limit).Seconds()) }
		fmt.Fprintf(&svg, `<path d="M%.0f %.1f`, across(c.points[0]), y(float64(c.points[0].worst)))
		for _, p := range c.points[1:] {
			fmt.Fprintf(&svg, "H%.0fV%.1f", across(p), y(float64(p.worst)))
		}
		fmt.Fprintf(&svg, `H%d" fill="none" stroke="%s" stroke-width="2"/>`+"\n", right, colour)
		labelY = min(y(float64(final(c))), labelY-lineHeight) // clear of the label below
		label(right+8, labelY, "start", colour, english.Sprintf("%s %d", c.name, final(c)))
	}
	svg.WriteString("</svg>\n")
	return svg.String()
}
