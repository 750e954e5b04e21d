package solutions

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"warpath/internal/job"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

// maxHeld bounds the moves, at a bit each, that wait for a file's last name.
const maxHeld = 250_000_000

const absent = -1

// errStopped unwinds the reader when its caller wants no more.
var errStopped = errors.New("stopped")

// entry is what a file says about one case, in any format.
type entry struct {
	line   int
	number int // absent if the entry goes by its name or its place in the file
	name   string
	length int // absent if not stated
	moves  war.Moves
	fault  error // why the moves could not be read
}

// matcher finds the case of each entry, and hands on its solution.
//
// Entries with no number go by name only if all of them can, which the file's end shows.
// Until then an entry whose name and place disagree is held back.
type matcher struct {
	yield             func(job.Solution, error) bool
	lineOf            []int          // for each case, the line of its entry, or 0
	numberOf          map[string]int // by name: 0 if several cases have it, or an entry had it
	entries, numbered int

	byPlace    bool  // an entry has shown that the names will not do
	badName    error // why, if it had one
	unreadable error // the first entry that is no solution at all
	held       []entry
	named      []int // the case that each of those names
	heldMoves  int
}

func newMatcher(names []string, yield func(job.Solution, error) bool) *matcher {
	m := &matcher{yield: yield, lineOf: make([]int, len(names)), numberOf: map[string]int{"": 0}}
	for i, name := range names {
		if _, taken := m.numberOf[name]; taken {
			m.numberOf[name] = 0
		} else {
			m.numberOf[name] = i + 1
		}
	}
	return m
}

func (m *matcher) accept(e entry, moves string) error {
	if m.entries++; e.number != absent {
		m.numbered++
	}
	e.moves, e.fault = parseMoves(moves, e.length)
	if start := strings.TrimLeftFunc(moves, textfile.IsGap); e.fault != nil && m.unreadable == nil && start != "" && !textfile.IsDigit(start[0]) {
		m.unreadable = textfile.Locate(e.line, 0, fmt.Errorf("%s is not a solution", textfile.Quote(moves)))
	}
	switch cases := len(m.lineOf); {
	case m.numbered != 0 && m.numbered != m.entries:
		return textfile.Locate(e.line, 0, errors.New("some solutions have a number and some do not"))
	case e.number != absent:
		return m.emit(e)
	case m.entries > cases:
		return cmp.Or(m.unreadable, textfile.Locate(e.line, 0, fmt.Errorf("there are more solutions than the test set's %s", textfile.Count(cases, "case"))))
	}

	e.number = m.entries
	named := m.numberOf[e.name]
	if named != 0 {
		m.numberOf[e.name] = 0
	} else if !m.byPlace && e.name != "" {
		m.badName = fmt.Errorf("they cannot go by name, since %s on line %d is repeated or is no case's", textfile.Quote(e.name), e.line)
	}
	if m.byPlace = m.byPlace || named == 0; m.byPlace || named == e.number {
		return m.emit(e)
	}
	if m.heldMoves += e.moves.Len(); m.heldMoves > maxHeld {
		return fmt.Errorf("%w: solutions that go by name may have %d moves in all; give them numbers", war.ErrTooLarge, maxHeld)
	}
	m.held, m.named = append(m.held, e), append(m.named, named)
	return nil
}

// finish hands on the entries that were held back, after a file of so many lines.
func (m *matcher) finish(lines int) error {
	if m.byPlace && m.entries != len(m.lineOf) {
		advice := cmp.Or(m.badName, errors.New("put - on the line of a case that has none")).Error()
		if m.entries == 1 && lines == 1 && m.badName == nil {
			advice += "; " + textfile.CurlAdvice
		}
		return cmp.Or(m.unreadable, fmt.Errorf("%s for %s; %s", textfile.Count(m.entries, "solution"), textfile.Count(len(m.lineOf), "case"), advice))
	}
	for i, e := range m.held {
		if !m.byPlace {
			e.number = m.named[i]
		}
		if err := m.emit(e); err != nil {
			return err
		}
	}
	return nil
}

func (m *matcher) emit(e entry) error {
	switch cases := len(m.lineOf); {
	case e.number < 1 || e.number > cases:
		return textfile.Locate(e.line, 0, fmt.Errorf("there is no case %d; the cases are numbered from 1 to %d", e.number, cases))
	case m.lineOf[e.number-1] != 0:
		return textfile.Locate(e.line, 0, fmt.Errorf("case %d was given already, on line %d", e.number, m.lineOf[e.number-1]))
	case errors.Is(e.fault, war.ErrTooLarge):
		return textfile.Locate(e.line, e.number, e.fault)
	}
	m.lineOf[e.number-1] = e.line
	if (e.fault != nil || e.moves.Len() > 0) && !m.yield(job.Solution{Number: e.number, Moves: e.moves}, textfile.Locate(e.line, e.number, e.fault)) {
		return errStopped
	}
	return nil
}
