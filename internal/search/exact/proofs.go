package exact

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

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

// proof is the searches of one deal.
type proof struct {
	deal     war.Deal
	attempts atomic.Int64

	// No game is shorter than exhaustive's limit, and any of just that length is in one
	// of its pieces. Weighted only looks for a game, and proves nothing.
	exhaustive, weighted frontier
}

// newProof copies the deal, which may be part of a large test set's memory.
func newProof(deal war.Deal) *proof {
	return &proof{
		deal:       war.Deal{A: slices.Clone(deal.A), B: slices.Clone(deal.B)},
		exhaustive: frontier{next: goal.longer},
		weighted:   frontier{next: goal.lighter, goal: goal{limit: math.MaxInt, weight: firstWeight}},
	}
}

// open returns the proof of a deal that has no game shorter than limit.
func (ps *Proofs) open(deal war.Deal, limit int) *proof {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	pr := ps.remove(deal)
	if pr == nil {
		pr = newProof(deal)
	}
	ps.proofs, ps.cards = append(ps.proofs, pr), ps.cards+deal.Size()
	for ps.cards > keptCards {
		ps.remove(ps.proofs[0].deal)
	}
	pr.exhaustive.raise(limit)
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
