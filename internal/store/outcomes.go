package store

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"warpath/internal/optimize"
)

// tallyColumns are a case's optimize.Tally, in the order of tallyFields.
const tallyColumns = `length, lower_bound, attempts, stale, effort, place`

func tallyFields(t *optimize.Tally) []any {
	return []any{&t.Length, &t.LowerBound, &t.Attempts, &t.Stale, &t.Effort, &t.Place}
}

// Record merges the outcomes of a search into the job's cases, and offers to the records what improves them.
func (l *Ledger) Record(ctx context.Context, outcomes []optimize.Outcome) error {
	improved, err := l.merge(ctx, outcomes, "")
	if err == nil && len(improved) > 0 {
		l.writes.Queue(offerSQL(`SELECT digest, length, moves, lower_bound, found_by FROM `+casesByNumber, `$3`), l.ID, improved, l.Owner)
	}
	return err
}

// merge applies outcomes to the cases and the score, and returns the numbers of the cases
// that they improve. From says how their games came into the job, if not by its own search.
func (l *Ledger) merge(ctx context.Context, outcomes []optimize.Outcome, from string) (improved []int, err error) {
	stored, err := l.tallies(ctx, outcomes)
	if err != nil {
		return nil, err
	}
	var shortened, refuted bool
	for _, o := range outcomes {
		was := stored[o.Number]
		is := was.With(o)
		var bits []byte // null keeps the stored moves, without rewriting long ones
		if is.Length != was.Length {
			bits, shortened = o.Moves.Bytes(), true
		}
		l.writes.Queue(`
			UPDATE cases SET (`+tallyColumns+`) = ($3, $4, $5, $6, $7, $8), moves = coalesce($9, moves),
				strategy = CASE WHEN $9 IS NULL THEN strategy ELSE $10 END,
				found_by = CASE WHEN $9 IS NULL THEN found_by ELSE $11 END,
				tried_at = CASE WHEN $5 > attempts THEN $12 ELSE tried_at END,
				claimed_at = CASE WHEN NOT $13 THEN claimed_at END
			WHERE job_id = $1 AND number = $2`,
			l.ID, o.Number, is.Length, is.LowerBound, is.Attempts, is.Stale, is.Effort, is.Place,
			bits, cmp.Or(from, o.Strategy), o.Strategy, l.Now, o.Release)
		l.Replace(was.Standing, is.Standing)
		l.Attempts += int64(o.Attempts)
		l.States += o.States
		l.SearchTime += o.Elapsed
		l.raised = l.raised || is.LowerBound > was.LowerBound
		refuted = refuted || is.LowerBound < was.LowerBound
		if is.Standing != was.Standing {
			improved, l.Expendable = append(improved, o.Number), false
		}
	}
	switch {
	case refuted:
		err = l.recount(ctx)
	case shortened:
		err = l.findWorst(ctx)
	}
	return improved, err
}

// tallies reads the outcomes' cases, by their numbers.
func (l *Ledger) tallies(ctx context.Context, outcomes []optimize.Outcome) (map[int]optimize.Tally, error) {
	if len(outcomes) == 0 {
		return nil, nil
	}
	numbers := make([]int, len(outcomes))
	for i, o := range outcomes {
		numbers[i] = o.Number
	}
	stored := make(map[int]optimize.Tally, len(outcomes))
	var number int
	var tally optimize.Tally
	rows, _ := l.tx.Query(ctx, `SELECT `+tallyColumns+`, number FROM `+casesByNumber, l.ID, numbers)
	_, err := pgx.ForEachRow(rows, append(tallyFields(&tally), &number), func() error {
		stored[number] = tally
		return nil
	})
	return stored, err
}
