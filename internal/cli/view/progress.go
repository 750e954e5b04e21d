package view

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"
)

// pipeInterval is the least time between two lines of progress in a pipe or a file.
const pipeInterval = time.Second

// Line shows how long work is going: on a terminal as one line that is
// rewritten, and elsewhere as a plain line now and then.
type Line struct {
	out     io.Writer
	Live    bool
	text    string
	shownAt time.Time
}

// NewLine starts a line of progress.
func NewLine(out io.Writer) *Line {
	return &Line{out: out, Live: isTerminal(out)}
}

// Show displays a line of ASCII text, and reports whether it was the time for one.
func (p *Line) Show(text string) bool {
	switch {
	case text == p.text:
		return false
	case p.Live:
		fmt.Fprintf(p.out, "\r%.*s\x1b[K", p.columns()-1, text)
	case time.Since(p.shownAt) >= pipeInterval:
		fmt.Fprintln(p.out, text)
	default:
		return false
	}
	p.text, p.shownAt = text, time.Now()
	return true
}

// Clear removes a live line, so that other output can follow.
func (p *Line) Clear() {
	if p.Live && p.text != "" {
		fmt.Fprint(p.out, "\r\x1b[K")
	}
	p.text = ""
}

// Note prints a line that stays, above a live one.
func (p *Line) Note(text string) {
	shown := p.text
	p.Clear()
	fmt.Fprintln(p.out, text)
	if p.Live {
		p.Show(shown)
	}
}

// columns is the terminal's width. A line that wraps cannot be rewritten.
func (p *Line) columns() int {
	if file, ok := p.out.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 1 {
			return width
		}
	}
	return 80
}

const (
	barDelay = 500 * time.Millisecond // work that is done sooner shows no bar
	barWidth = 30
)

// Bar is a Line for work whose end is in sight.
type Bar struct {
	*Line
	quietUntil time.Time
}

// NewBar starts a bar.
func NewBar(out io.Writer) Bar {
	return Bar{Line: NewLine(out), quietUntil: time.Now().Add(barDelay)}
}

// Update shows the share of the work that is done, from 0 to 1.
func (b Bar) Update(done float64, label string) {
	if time.Now().After(b.quietUntil) {
		b.Show(fmt.Sprintf("[%-*s] %3d%%  %s", barWidth, strings.Repeat("#", int(done*barWidth)), int(done*100), label))
	}
}

// isTerminal reports whether w is a terminal.
func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
