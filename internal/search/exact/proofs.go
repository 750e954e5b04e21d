package exact

import (
	"slices"
	"sync"

	"warpath/internal/war"
)

// keptCards is the most cards in the deals of all unfinished proofs together:
// over a thousand packs of 52, and more than any one deal has.
const keptCards = 1 << 16

// Proofs holds unfinished proofs between attempts. Strategies that share one divide
// each proof among them. It is safe for concurrent use, and the zero value is ready.
type Proofs struct {
	mu     sync.Mutex
	proofs []*proof // the one that was opened longest ago first
	cards  int      // in their deals
}

// proof says of a deal that no game is shorter than limit, and that any of just that length is in a piece.
type proof struct {
	mu     sync.Mutex
	deal   war.Deal
	limit  int
	pieces []*piece // in the order of the search, and never empty
}

// piece is the part of a limit's tree that lies below a path.
type piece struct {
	limit int
	path  path
	taken bool
}

// open returns the proof of a deal that has no game shorter than limit.
func (ps *Proofs) open(deal war.Deal, limit int) *proof {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	pr := ps.remove(deal)
	if pr == nil { // the deal is copied, since it may be part of a large test set's memory
		pr = &proof{deal: war.Deal{A: slices.Clone(deal.A), B: slices.Clone(deal.B)}}
	}
	ps.proofs, ps.cards = append(ps.proofs, pr), ps.cards+deal.Size()
	for ps.cards > keptCards {
		ps.remove(ps.proofs[0].deal)
	}

	pr.mu.Lock()
	defer pr.mu.Unlock()
	if pr.limit < limit {
		pr.start(limit)
	}
	return pr
}

// close forgets the proof of a deal.
func (ps *Proofs) close(deal war.Deal) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	ps.remove(deal)
}

func (ps *Proofs) remove(deal war.Deal) *proof {
	at := slices.IndexFunc(ps.proofs, func(pr *proof) bool { return pr.deal.Equal(deal) })
	if at < 0 {
		return nil
	}
	pr := ps.proofs[at]
	ps.proofs, ps.cards = slices.Delete(ps.proofs, at, at+1), ps.cards-deal.Size()
	return pr
}

func (pr *proof) start(limit int) { pr.limit, pr.pieces = limit, []*piece{{limit: limit}} }

// take returns the first piece that nobody has taken, or else the first. It stays in the
// proof until it is replaced, so an attempt that never comes back loses nothing.
func (pr *proof) take() *piece {
	pr.mu.Lock()
	defer pr.mu.Unlock()
	p := pr.pieces[max(0, slices.IndexFunc(pr.pieces, func(p *piece) bool { return !p.taken }))]
	p.taken = true
	return p
}

// replace puts what is left of a piece in its place, unless another attempt has
// already done so. It returns the limit, which rises when no piece is left.
func (pr *proof) replace(p *piece, left []path) (limit int) {
	pr.mu.Lock()
	defer pr.mu.Unlock()
	if at := slices.Index(pr.pieces, p); at >= 0 {
		parts := make([]*piece, len(left))
		for i, path := range left {
			parts[i] = &piece{limit: p.limit, path: path}
		}
		if pr.pieces = slices.Replace(pr.pieces, at, at+1, parts...); len(pr.pieces) == 0 {
			pr.start(pr.limit + 2)
		}
	}
	return pr.limit
}
