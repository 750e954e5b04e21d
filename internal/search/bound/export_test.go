package bound

import "warpath/internal/war"

// OfMeetings returns the bound from the opening and the known meetings alone.
func OfMeetings(deal war.Deal) int {
	var (
		p Position
		m meetings
	)
	p.Open(deal)
	m.count(&p)
	return m.bound(&p)
}

// Refutes reports whether one limit is refuted, which Bound's bisection may not ask.
func (pr *Prover) Refutes(p *Position, limit int) bool {
	if pr.meetings.count(p); pr.meetings.bound(p) > limit {
		return true
	}
	pr.laps.find(p)
	h := newHorizon(p, &pr.meetings, limit)
	return pr.laps.refute(&h)
}
