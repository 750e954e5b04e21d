package view

import (
	"fmt"
	"io"
	"strings"
	"time"
)

const (
	barDelay = 500 * time.Millisecond // work that is done sooner shows no bar
	barWidth = 30
)

// Bar is a Line for work whose end is in sight.
type Bar struct {
	*Line
	quietUntil time.Time
}

func NewBar(out io.Writer) Bar {
	return Bar{Line: NewLine(out), quietUntil: time.Now().Add(barDelay)}
}

// Update shows the share of the work that is done, from 0 to 1.
func (b Bar) Update(done float64, label string) {
	if time.Now().After(b.quietUntil) {
		b.Show(fmt.Sprintf("[%-*s] %3d%%  %s", barWidth, strings.Repeat("#", int(done*barWidth)), int(done*100), label))
	}
}
