package store

import (
	"context"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"warpath/internal/optimize"
	"warpath/internal/war"
)

// The queries that pick cases are for job $1, and leave out the cards of the cases
// whose numbers are in $2. Those that write skip locked rows, and so need no ledger.
const (
	pickColumns = `number, length, lower_bound, attempts, stale, effort, moves, CASE WHEN number <> ALL($2) THEN ` + cardsOfCase + ` END`

	// openCases stands after FROM for the cases that are not proven.
	openCases  = `cases WHERE job_id = $1 AND length <> lower_bound`
	worstCases = openCases + ` ORDER BY worst_first, tried_at, number LIMIT $3`

	worstSQL = `SELECT ` + pickColumns + ` FROM ` + worstCases

	// rotateSQL also sends the cases to the back of their equals, so that the next worker gets others.
	rotateSQL = `
		WITH picked AS MATERIALIZED (SELECT ctid AS address, * FROM ` + worstCases + ` FOR NO KEY UPDATE SKIP LOCKED),
		rotated AS (UPDATE cases SET tried_at = now() WHERE ctid = ANY(ARRAY(SELECT address FROM picked)))
		SELECT ` + pickColumns + ` FROM picked cases WHERE ` + notDurable

	// claimSQL reads case $4 and claims $3 more. The claim of a worker that has died
	// runs out after a minute, whichever way the clock has moved.
	claimSQL = `
		WITH picked AS MATERIALIZED (
			SELECT ctid AS address, * FROM ` + openCases + ` AND turn >= 0 AND number <> $4
				AND (claimed_at IS NULL OR claimed_at NOT BETWEEN now() - interval '1 minute' AND now() + interval '1 minute')
			ORDER BY turn, number LIMIT $3 FOR NO KEY UPDATE SKIP LOCKED),
		claimed AS (UPDATE cases SET claimed_at = now() WHERE ctid = ANY(ARRAY(SELECT address FROM picked)))
		SELECT ` + pickColumns + ` FROM (SELECT * FROM cases WHERE job_id = $1 AND number = $4 LIMIT 1) cases WHERE length <> lower_bound
		UNION ALL
		SELECT ` + pickColumns + ` FROM picked cases WHERE ` + notDurable

	// shareSQL is for when every case is claimed, and so they are few.
	shareSQL = `SELECT ` + pickColumns + ` FROM (SELECT * FROM ` + openCases + ` ORDER BY random() LIMIT 1) cases`
)

// Worst implements optimize.Cases.
func (w *Work) Worst(ctx context.Context, n int) (cases []optimize.Case, err error) {
	if w.tied {
		cases, err = w.pick(ctx, &w.worst, rotateSQL, n)
	}
	if err == nil && len(cases) < n { // a short rotation may have skipped the very worst
		cases, err = w.pick(ctx, &w.worst, worstSQL, n)
	}
	w.tied = len(cases) == n && n > 0 && cases[0].Best.Len() == cases[n-1].Best.Len()
	return cases, err
}

// Claim implements optimize.Cases.
func (w *Work) Claim(ctx context.Context, keep, n int) ([]optimize.Case, error) {
	cases, err := w.pick(ctx, &w.claimed, claimSQL, n, keep)
	if err == nil && len(cases) == 0 {
		return w.pick(ctx, &w.claimed, shareSQL)
	}
	return cases, err
}

// dealCache holds the deals of the last pick by their numbers, since the next is often of the same cases.
type dealCache map[int]war.Deal

func (w *Work) pick(ctx context.Context, cache *dealCache, sql string, args ...any) ([]optimize.Case, error) {
	endTurn, err := w.shift.takeTurn(ctx)
	if err != nil {
		return nil, err
	}
	defer endTurn()
	known, deals := slices.AppendSeq([]int{}, maps.Keys(*cache)), dealCache{}
	cases, err := read(ctx, w.shift.store, func(row pgx.CollectableRow) (c optimize.Case, err error) {
		var bits, cards []byte
		if err := row.Scan(&c.Number, &c.Length, &c.LowerBound, &c.Attempts, &c.Stale, &c.Effort, &bits, &cards); err != nil {
			return c, err
		}
		if c.Deal, c.Best, err = decodeCase(c.Number, cards, bits, c.Length); cards == nil {
			c.Deal = (*cache)[c.Number]
		}
		deals[c.Number] = c.Deal
		return c, err
	}, sql, append([]any{w.id, known}, args...)...)
	if err == nil {
		*cache = deals
	}
	return cases, err
}
