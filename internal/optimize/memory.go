package optimize

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"warpath/internal/job"
	"warpath/internal/search/bound"
	"warpath/internal/war"
)

// Memory keeps a job's cases in memory. It is safe for concurrent use.
type Memory struct {
	mu     sync.Mutex
	cases  []held
	all    *queue // the worst first
	open   *queue // those that are not proven, in the order of Cases.Worst
	visits *queue // likewise, in the order of Cases.Claim, with the claimed ones last
	clock  int64  // counts the uses of cases
	sum    Summary

	options job.Options
	started time.Time
	timer   job.Timer
}

// held is a case and what only its storage knows of it.
type held struct {
	Case
	foundBy   string
	triedAt   int64
	claimedAt int64 // 0 if it is not claimed
}

// Summary is how far a job has come.
type Summary struct {
	job.Score
	Attempts int
	States   int64
}

// NewMemory returns a job of one or more valid deals, with no solutions yet.
func NewMemory(deals []war.Deal) *Memory {
	m := &Memory{cases: make([]held, len(deals)), sum: Summary{Score: job.Score{Cases: len(deals)}}}
	for i, deal := range deals {
		m.cases[i].Case = Case{Number: i + 1, Deal: deal, Tally: Tally{Standing: job.Standing{LowerBound: bound.Of(deal)}}}
		m.sum.Replace(job.Standing{}, m.cases[i].Standing)
	}
	worse := func(a, b int) int { return cmp.Compare(m.cases[b].Badness(), m.cases[a].Badness()) }
	m.all = newQueue(len(deals), func(a, b int) bool { return cmp.Or(worse(a, b), a-b) < 0 })
	m.open = newQueue(len(deals), func(a, b int) bool {
		return cmp.Or(worse(a, b), cmp.Compare(m.cases[a].triedAt, m.cases[b].triedAt), a-b) < 0
	})
	m.visits = newQueue(len(deals), func(a, b int) bool {
		return cmp.Or(cmp.Compare(m.cases[a].claimedAt, m.cases[b].claimedAt), cmp.Compare(m.cases[a].Place, m.cases[b].Place), a-b) < 0
	})
	return m
}

// Start gives the job an objective and limits, whose time counts from now. Without
// them it is done only when every case is proven.
func (m *Memory) Start(options job.Options) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.options, m.started, m.timer = options, time.Now(), job.StartTimer(0)
}

// Worst implements Cases.
func (m *Memory) Worst(_ context.Context, n int) (worst []Case, _ error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	worst = make([]Case, 0, min(n, m.open.Len()))
	for _, i := range m.open.firsts(n) {
		if worst = append(worst, m.cases[i].Case); m.cases[i].Best.Len() == 0 {
			m.touch(i) // so that the next caller gets others
		}
	}
	return worst, nil
}

// Claim implements Cases.
func (m *Memory) Claim(_ context.Context, keep, n int) (claimed []Case, _ error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	claim := func(i int) {
		m.clock++
		m.cases[i].claimedAt, claimed = m.clock, append(claimed, m.cases[i].Case)
		m.visits.update(i, true)
	}
	if keep > 0 && !m.cases[keep-1].Optimal() {
		claim(keep - 1)
	}
	for ; m.visits.Len() > 0 && (len(claimed) == 0 || n > 0 && m.cases[m.visits.first()].claimedAt == 0); n-- {
		claim(m.visits.first())
	}
	return claimed, nil
}

// Record implements Cases.
func (m *Memory) Record(_ context.Context, outcomes []Outcome) (done bool, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	before, raised, now := m.sum.Score, false, time.Since(m.started)
	for _, outcome := range outcomes {
		raised = m.record(outcome) || raised
	}
	worst := &m.cases[m.all.first()]
	m.sum.SetWorst(worst.Number, worst.Length)
	if m.options.Objective.Improved(before, m.sum.Score, raised) {
		m.timer.Improved = now
	}
	return m.options.Due(m.sum.Score, m.timer, now) != "", nil
}

// record merges an outcome, and reports whether it raised its case's bound.
func (m *Memory) record(outcome Outcome) (raised bool) {
	i := outcome.Number - 1
	h := &m.cases[i]
	was := h.Standing
	if h.merge(outcome) {
		h.foundBy = outcome.Strategy
		m.all.update(i, true)
	}
	if outcome.Attempts > 0 || h.Standing != was {
		m.touch(i)
	}
	if outcome.Release {
		h.claimedAt = 0
	}
	m.visits.update(i, !h.Optimal())

	m.sum.Replace(was, h.Standing)
	m.sum.Attempts += outcome.Attempts
	m.sum.States += outcome.States
	if h.LowerBound < was.LowerBound { // it was false, and may have been the highest
		m.sum.LowerBound = slices.MaxFunc(m.cases, func(a, b held) int { return a.LowerBound - b.LowerBound }).LowerBound
	}
	return h.LowerBound > was.LowerBound
}

func (m *Memory) touch(i int) {
	m.clock++
	m.cases[i].triedAt = m.clock
	m.open.update(i, !m.cases[i].Optimal())
}

// Summary sums up the job as it stands, in constant time.
func (m *Memory) Summary() Summary {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.sum
}

// Case returns all that is known about a case, which has no name here.
func (m *Memory) Case(number int) job.Case {
	m.mu.Lock()
	defer m.mu.Unlock()
	h := &m.cases[number-1]
	return job.Case{Deal: h.Deal, Moves: h.Best, CaseSummary: job.CaseSummary{
		Number: number, Cards: h.Deal.Size(), Winner: h.Deal.Winner(), Standing: h.Standing,
		Strategy: h.foundBy, FoundBy: h.foundBy, Attempts: int64(h.Attempts),
	}}
}

// Best returns the shortest solution of a case, or empty moves if it has none.
func (m *Memory) Best(number int) war.Moves { return m.Case(number).Moves }
