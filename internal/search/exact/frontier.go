package exact

import (
	"slices"
	"sync"
)

// frontier is what is left of the search for a goal. It is safe for concurrent use.
type frontier struct {
	next func(goal) goal // follows one that is refuted

	mu     sync.Mutex
	goal   goal
	pieces []*piece // in the order of the search
}

// piece is the part of a goal's tree that lies below a path.
type piece struct {
	goal
	path  path
	taken bool
}

// limit returns the limit of the goal.
func (f *frontier) limit() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.goal.limit
}

// raise starts again at a limit, if that is higher.
func (f *frontier) raise(limit int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if limit > f.goal.limit {
		f.start(goal{limit, f.goal.weight})
	}
}

// lower starts again at a limit, if that is lower.
func (f *frontier) lower(limit int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if limit < f.goal.limit {
		f.start(goal{limit, f.goal.weight})
	}
}

func (f *frontier) start(g goal) { f.goal, f.pieces = g, []*piece{{goal: g}} }

// take returns the first piece that nobody has taken, or else the first. It stays in the
// frontier until it is replaced, so an attempt that never comes back loses nothing.
func (f *frontier) take() *piece {
	f.mu.Lock()
	defer f.mu.Unlock()
	p := f.pieces[max(0, slices.IndexFunc(f.pieces, func(p *piece) bool { return !p.taken }))]
	p.taken = true
	return p
}

// replace puts what is left of a piece in its place, unless another attempt has
// already done so. When no piece is left, the next goal's search starts.
func (f *frontier) replace(p *piece, left []path) {
	f.mu.Lock()
	defer f.mu.Unlock()
	at := slices.Index(f.pieces, p)
	if at < 0 {
		return
	}
	parts := make([]*piece, len(left))
	for i, path := range left {
		parts[i] = &piece{goal: p.goal, path: path}
	}
	if f.pieces = slices.Replace(f.pieces, at, at+1, parts...); len(f.pieces) == 0 {
		f.start(f.next(f.goal))
	}
}
