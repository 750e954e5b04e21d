package main

import (
	"encoding/xml"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/internal/optimize"
	"warpath/internal/search"
	"warpath/internal/search/sweep"
	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

var twoCurves = []curve{
	{name: "slow", points: []point{{3 * time.Second, 9000}, {9 * time.Second, 1010}}, mean: 900.4},
	{name: "fast", points: []point{{time.Second / 2, 2000}, {2 * time.Second, 1000}}, mean: 800},
}

func TestTheTableGivesTheWorstAtEachTime(t *testing.T) {
	require.Equal(t, "| Strategy | 1 s | 2 s | 5 s | 10 s | Mean at the end |\n"+
		"|---|---|---|---|---|---|\n"+
		"| `slow` | | | 9,000 | 1,010 | 900 |\n"+
		"| `fast` | 2,000 | 1,000 | 1,000 | 1,000 | 800 |\n", table(twoCurves, 10*time.Second))
}

func TestTheChartStepsDownAndKeepsItsLabelsApart(t *testing.T) {
	var svg struct {
		Texts []struct {
			Y    int    `xml:"y,attr"`
			Text string `xml:",chardata"`
		} `xml:"text"`
	}
	text := timePlot(twoCurves, 10*time.Second).svg()
	require.NoError(t, xml.Unmarshal([]byte(text), &svg))
	require.Contains(t, text, `points="70,240.1 236,240.1 236,335.5 620,335.5"`)
	fast, slow := svg.Texts[len(svg.Texts)-2], svg.Texts[len(svg.Texts)-1]
	require.Equal(t, []string{"fast 1,000", "slow 1,010"}, []string{fast.Text, slow.Text})
	require.Equal(t, lineHeight, fast.Y-slow.Y)
}

func TestACurveEndsAtTheSolversResult(t *testing.T) {
	solver := optimize.Solver{Strategies: []search.Strategy{sweep.New()}, Attempts: 3}
	c, err := measure(sweep.Name, solver, []war.Deal{wartest.Deal(200, 1)})
	require.NoError(t, err)
	require.EqualValues(t, c.mean, c.worstAt(time.Hour))
	require.Positive(t, c.mean)
}

func TestSizesAreMeasuredInRoundsForEachCard(t *testing.T) {
	sizes := []float64{200, 1000}
	lines, err := measureSizes(sizes, 4, 100, 1)
	require.NoError(t, err)
	require.Regexp(t, `^\| Cards \| Hard deals \| Ordinary deals \|\n.*\n\| 200 .*\n\| 1,000 \| [345]\.\d\d \| [23]\.\d\d \|\n$`, sizeTable(sizes, lines))
	require.Greater(t, lines[0].end(), lines[1].end(), "hard deals take longer")
	require.Contains(t, sizePlot(sizes, lines).svg(), ">3.0</text>")
}
