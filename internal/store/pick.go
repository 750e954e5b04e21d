package store

import (
	"context"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/postgres"
)

// The queries that pick cases are for job $1, and leave out the cards of the cases
// whose numbers are in $2. Those that write skip locked rows, and so need no ledger.
const (
	pickColumns = tallyColumns + `, number, moves, CASE WHEN number <> ALL($2) THEN ` + cardsOfCase + ` END`

	// openCases stands after FROM for the cases that are not proven.
	openCases  = `cases WHERE job_id = $1 AND length <> lower_bound`
	worstCases = openCases + ` ORDER BY ` + worstFirst + `, tried_at, number LIMIT $3`

	worstSQL = `SELECT ` + pickColumns + ` FROM ` + worstCases

	// rotateSQL also sends the cases to the back of their equals, so that the next worker gets others.
	rotateSQL = `
		WITH picked AS MATERIALIZED (SELECT ctid AS address, * FROM ` + worstCases + ` FOR NO KEY UPDATE SKIP LOCKED),
		rotated AS (UPDATE cases SET tried_at = now() WHERE ctid = ANY(ARRAY(SELECT address FROM picked)))
		SELECT ` + pickColumns + ` FROM picked cases WHERE ` + NotDurable

	// claimSQL reads case $4 and claims $3 more. The claim of a worker that has died
	// runs out after a minute, whichever way the clock has moved.
	claimSQL = `
		WITH picked AS MATERIALIZED (
			SELECT ctid AS address, * FROM ` + openCases + ` AND place >= 0 AND number <> $4
				AND (claimed_at IS NULL OR claimed_at NOT BETWEEN now() - interval '1 minute' AND now() + interval '1 minute')
			ORDER BY place, number LIMIT $3 FOR NO KEY UPDATE SKIP LOCKED),
		claimed AS (UPDATE cases SET claimed_at = now() WHERE ctid = ANY(ARRAY(SELECT address FROM picked)))
		SELECT ` + pickColumns + ` FROM (SELECT * FROM cases WHERE job_id = $1 AND number = $4 LIMIT 1) cases WHERE length <> lower_bound
		UNION ALL
		SELECT ` + pickColumns + ` FROM picked cases WHERE ` + NotDurable

	// shareSQL is for when every case is claimed, and so they are few.
	shareSQL = `SELECT ` + pickColumns + ` FROM (SELECT * FROM ` + openCases + ` ORDER BY random() LIMIT 1) cases`
)

// Picker reads one job's cases for one loop, as optimize.Cases asks.
type Picker struct {
	store *Store
	id    job.ID

	worst, claimed picked
	tied           bool // the last worst cases were all equally bad, so there may be more of them
}

// picked holds the cases of a pick by their numbers, since the next is often of the same.
type picked map[int]optimize.Case

// Picker returns a picker of a job's cases.
func (s *Store) Picker(j job.Job) *Picker { return &Picker{store: s, id: j.ID, tied: !j.Complete()} }

// Worst is that of optimize.Cases.
func (p *Picker) Worst(ctx context.Context, n int) (cases []optimize.Case, err error) {
	if p.tied {
		cases, err = p.pick(ctx, &p.worst, rotateSQL, n)
	}
	if err == nil && len(cases) < n { // a short rotation may have skipped the very worst
		cases, err = p.pick(ctx, &p.worst, worstSQL, n)
	}
	p.tied = len(cases) == n && n > 0 && cases[0].Length == cases[n-1].Length
	return cases, err
}

// Claim is that of optimize.Cases.
func (p *Picker) Claim(ctx context.Context, keep, n int) ([]optimize.Case, error) {
	cases, err := p.pick(ctx, &p.claimed, claimSQL, n, keep)
	if err == nil && len(cases) == 0 {
		return p.pick(ctx, &p.claimed, shareSQL)
	}
	return cases, err
}

func (p *Picker) pick(ctx context.Context, last *picked, sql string, args ...any) ([]optimize.Case, error) {
	known, next := slices.AppendSeq([]int{}, maps.Keys(*last)), picked{}
	cases, err := postgres.Read(ctx, p.store.DB, func(row pgx.CollectableRow) (c optimize.Case, err error) {
		var bits, cards []byte
		if err := row.Scan(append(tallyFields(&c.Tally), &c.Number, &bits, &cards)...); err != nil {
			return c, err
		}
		if c.Deal, c.Best, err = decodeCase(c.Number, cards, bits, c.Length); cards == nil {
			c.Deal = (*last)[c.Number].Deal
		}
		next[c.Number] = c
		return c, err
	}, sql, append([]any{p.id, known}, args...)...)
	if err == nil {
		*last = next
	}
	return cases, err
}

// Finds returns what is new in the outcomes of the cases that were picked last.
func (p *Picker) Finds(outcomes []optimize.Outcome) (finds []Find) {
	for _, o := range outcomes {
		c, found := p.claimed[o.Number]
		if !found {
			c, found = p.worst[o.Number]
		}
		if found && c.With(o).Standing != c.Standing {
			finds = append(finds, Find{Number: o.Number, Deal: c.Deal, Moves: o.Moves, Bound: o.Bound, Strategy: o.Strategy})
		}
	}
	return finds
}
