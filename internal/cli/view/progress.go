package view

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

const (
	pipeInterval = time.Second            // the least time between two lines of progress in a pipe or a file
	barDelay     = 500 * time.Millisecond // work that is done sooner shows no bar
	barWidth     = 30
)

// Line shows how long work is going: on a terminal as one line that is
// rewritten, and elsewhere as a plain line now and then. It is safe for concurrent use.
type Line struct {
	out        io.Writer
	Live       bool
	quietUntil time.Time // for a bar

	mu      sync.Mutex
	text    string
	shownAt time.Time
}

// NewLine starts a line of progress.
func NewLine(out io.Writer) *Line {
	file, isFile := out.(*os.File)
	return &Line{out: out, Live: isFile && term.IsTerminal(int(file.Fd())), quietUntil: time.Now().Add(barDelay)}
}

// Show displays a line of ASCII text, and reports whether it was the time for one.
func (p *Line) Show(text string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case text == p.text:
		return false
	case p.Live:
		p.rewrite(text)
	case time.Since(p.shownAt) >= pipeInterval:
		fmt.Fprintln(p.out, text)
	default:
		return false
	}
	p.text, p.shownAt = text, time.Now()
	return true
}

// ShowBar shows the share of the work that is done, from 0 to 1.
func (p *Line) ShowBar(done float64, label string) {
	if time.Now().After(p.quietUntil) {
		p.Show(fmt.Sprintf("[%-*s] %3d%%  %s", barWidth, strings.Repeat("#", int(done*barWidth)), int(done*100), label))
	}
}

// Clear removes a live line, so that other output can follow.
func (p *Line) Clear() {
	if p.Live {
		p.Show("")
	}
}

// Note prints a line that stays, above a live one.
func (p *Line) Note(text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.Live {
		p.rewrite("")
		defer p.rewrite(p.text)
	}
	fmt.Fprintln(p.out, Escape(text))
}

// rewrite cuts the text to the terminal's width, since a line that wraps cannot be rewritten.
func (p *Line) rewrite(text string) {
	width, _, err := term.GetSize(int(p.out.(*os.File).Fd()))
	if err != nil || width <= 1 {
		width = 80
	}
	fmt.Fprintf(p.out, "\r%.*s\x1b[K", width-1, text)
}
