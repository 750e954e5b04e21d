package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"warpath/internal/job"
	"warpath/internal/optimize"
)

// Work is one slice's view of a job: optimize.Cases over Postgres, for one goroutine.
type Work struct {
	shift     *Shift
	id        job.ID
	strategy  string
	objective job.Objective

	worst, claimed dealCache
	tied           bool          // the last worst cases were all equally bad, so there may be more of them
	prepaid        time.Duration // search time that the job was charged for, and has not had yet
	complete       bool
	deadline       time.Time
}

var _ optimize.Cases = (*Work)(nil)

// Strategy is the job's strategy when the slice began.
func (w *Work) Strategy() string { return w.strategy }

// Objective is the job's objective when the slice began.
func (w *Work) Objective() job.Objective { return w.objective }

// Complete reports whether every case had a solution at the last write.
func (w *Work) Complete() bool { return w.complete }

// Deadline is when the job's time limit will finish it, or zero if that is not in sight.
func (w *Work) Deadline() time.Time { return w.deadline }

// Extend carries on with a later turn on the same job.
func (w *Work) Extend(later *Work) {
	w.prepaid, w.complete, w.deadline = later.prepaid, later.complete, later.deadline
}

// Record implements optimize.Cases. It also says done when the job was given another
// strategy or objective, or has been set aside. Outcomes that come after the job has
// ended are dropped, so that what its user saw at the end stays true.
func (w *Work) Record(ctx context.Context, outcomes []optimize.Outcome) (done bool, err error) {
	endTurn, err := w.shift.takeTurn(ctx)
	if err != nil {
		return false, err
	}
	defer endTurn()
	if w.shift.setAside(w.id, outcomes, false) {
		return true, nil
	}
	saved, err := w.shift.change(ctx, beginSlice, w.id, func(ctx context.Context, l *ledger) error {
		err := record(ctx, l, outcomes)
		covered := min(w.prepaid, l.SearchTime-l.before.SearchTime)
		w.prepaid -= covered
		l.charge(-covered)
		return err
	})
	if lockedOut(err) {
		return w.shift.setAside(w.id, outcomes, true), nil
	}
	if saved == nil {
		return err == nil, err
	}
	w.note(saved)
	return saved.Strategy != w.strategy || saved.Objective != w.objective, nil
}

func (w *Work) note(l *ledger) {
	if w.complete, w.deadline = l.Complete(), (time.Time{}); l.TimeLimit > 0 && w.complete {
		w.deadline = time.Now().Add(l.TimeLimit - (l.reading - l.timer().Began))
	}
}

func record(ctx context.Context, l *ledger, outcomes []optimize.Outcome) error {
	if len(outcomes) == 0 {
		return nil
	}
	numbers := make([]int, len(outcomes))
	for i, o := range outcomes {
		numbers[i] = o.Number
	}
	stored := make(map[int]job.Standing, len(outcomes))
	rows, _ := l.tx.Query(ctx, `SELECT number, length, lower_bound FROM `+casesByNumber, l.ID, numbers)
	var number int
	var s job.Standing
	if _, err := pgx.ForEachRow(rows, []any{&number, &s.Length, &s.LowerBound}, func() error { stored[number] = s; return nil }); err != nil {
		return err
	}

	var shortened, refuted bool
	for _, o := range outcomes {
		was := stored[o.Number]
		is := optimize.Tally{Standing: was}.With(o).Standing
		var bits []byte // null keeps the stored moves, without rewriting long ones
		if is.Length != was.Length {
			bits, shortened = o.Moves.Bytes(), true
		}
		l.writes.Queue(`
			UPDATE cases SET length = $3, lower_bound = $4, moves = coalesce($5, moves),
				strategy = CASE WHEN $5 IS NULL THEN strategy ELSE $6 END,
				found_by = CASE WHEN $5 IS NULL THEN found_by ELSE '' END, attempts = attempts + $7,
				stale = CASE WHEN length = $3 AND lower_bound = $4 THEN stale + $7 ELSE 0 END,
				tried_at = CASE WHEN $7 > 0 THEN $8 ELSE tried_at END, effort = effort + $9,
				turn = coalesce(nullif($10::float8, 0), turn), claimed_at = CASE WHEN NOT $11 THEN claimed_at END
			WHERE job_id = $1 AND number = $2`,
			l.ID, o.Number, is.Length, is.LowerBound, bits, o.Strategy, o.Attempts, l.now, o.Effort, o.Place, o.Release)
		l.Replace(was, is)
		l.raised = l.raised || is.LowerBound > was.LowerBound
		l.Attempts += int64(o.Attempts)
		l.States += o.States
		l.SearchTime += o.Elapsed
		l.charge(o.Elapsed)
		l.expendable = l.expendable && is == was
		refuted = refuted || is.LowerBound < was.LowerBound
	}
	switch {
	case refuted:
		return l.recount(ctx)
	case shortened:
		return l.findWorst(ctx)
	}
	return nil
}
