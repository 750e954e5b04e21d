package store

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"warpath/api"
	"warpath/internal/job"
	"warpath/internal/postgres"
)

// worstFirst is an expression by which unsolved cases come first, and then the longest. Two indexes have it.
const worstFirst = `coalesce(-nullif(length, 0), -2147483647)`

// caseColumns are those of a job.CaseSummary. They need withRecord.
const caseColumns = `number, name, file, size, winner, cases.length, cases.lower_bound, strategy, cases.found_by, attempts,
	encode(cases.digest, 'hex'), coalesce(record.length, 0), coalesce(record.lower_bound, 0), ` + creditColumns

// scanCase reads caseColumns, and any further columns into more.
func scanCase(row pgx.Row, more ...any) (c job.CaseSummary, err error) {
	err = row.Scan(append([]any{
		&c.Number, &c.Name, &c.File, &c.Cards, &c.Winner, &c.Length, &c.LowerBound, &c.Strategy, &c.FoundBy, &c.Attempts,
		&c.Digest, &c.Record.Length, &c.Record.LowerBound, &c.Record.FoundBy, &c.Record.SetBy, (*nullTime)(&c.Record.SetAt),
	}, more...)...)
	return c, err
}

// Case returns one case of a job, with its decks and moves.
func (s *Store) Case(ctx context.Context, id job.ID, number int) (job.Case, error) {
	cases, err := postgres.Read(ctx, s.DB, func(row pgx.CollectableRow) (c job.Case, err error) {
		var cards, bits []byte
		if c.CaseSummary, err = scanCase(row, &cards, &bits); err == nil {
			c.Deal, c.Moves, err = decodeCase(number, cards, bits, c.Length)
		}
		return c, err
	}, `SELECT `+caseColumns+`, `+cardsOfCase+`, cases.moves FROM cases`+withRecord+` WHERE job_id = $1 AND number = $2::bigint`, id, number)
	if err != nil {
		return job.Case{}, err
	}
	if len(cases) == 1 {
		return cases[0], nil
	}
	j, err := s.Job(ctx, id)
	return job.Case{}, cmp.Or(err, job.Errorf(job.NotFound, "there is no case %d; the job's cases are 1 to %d", number, j.Cases))
}

// rankIn has an expression for a case's place in each order. Only the first two
// orders have an index, which is all that the workers should pay for.
var rankIn = map[api.CaseOrder]string{
	api.CaseOrderNumber:   `number`,
	api.CaseOrderWorst:    worstFirst,
	api.CaseOrderBest:     `-` + worstFirst,
	api.CaseOrderGap:      `CASE length WHEN 0 THEN -2147483647 ELSE lower_bound - length END`,
	api.CaseOrderAttempts: `-attempts`,
}

// CaseOrders lists the orders of cases. Those that tie in one go by number.
func CaseOrders() []api.CaseOrder { return slices.Sorted(maps.Keys(rankIn)) }

// CaseQuery asks for a page of a job's cases.
type CaseQuery struct {
	Order  api.CaseOrder // empty is api.CaseOrderNumber
	Search string        // a part of the name, in any letter case
	Limit  int           // up to MaxCasePage; 0 is DefaultPage
	Cursor string        // from the page before, in the same order
	Offset int           // how many to skip
}

// conditions returns the conditions for a job's cases, and the expression to sort them by.
func (q CaseQuery) conditions(id job.ID) (where *conditions, rank string) {
	where = &conditions{}
	where.add(`job_id = %s`, id)
	where.nameHolds(q.Search)
	// This is the condition of the order's index. A search may read every case, and is quicker in the order of storage.
	if q.Order == api.CaseOrderWorst && q.Search == "" {
		where.add(worstFirst + ` < 0`)
	}
	return where, rankIn[cmp.Or(q.Order, api.CaseOrderNumber)]
}

// sortedCases follows the columns of a query. It picks and sorts cases, and only then makes a join,
// so that no record is read for a case that is on another page. The column rank is what they are sorted by.
func sortedCases(where *conditions, rank, page, join string) string {
	return ` FROM (SELECT *, ` + rank + ` AS rank FROM cases WHERE ` + where.String() + ` ORDER BY rank, number ` + page + `) cases` +
		join + ` ORDER BY rank, number`
}

// Cases lists a job's cases. The cursor of the next page is "" on the last. In any
// order but by number, a case that changes between two pages may be on both or on neither.
func (s *Store) Cases(ctx context.Context, id job.ID, q CaseQuery) (cases []job.CaseSummary, next string, err error) {
	limit := cmp.Or(q.Limit, DefaultPage)
	where, rank := q.conditions(id)

	// A cursor is the order's name, and the last case's rank and number.
	order := cmp.Or(q.Order, api.CaseOrderNumber)
	cursor := string(order) + "_%d_%d"
	var place, number int64
	if q.Cursor != "" {
		if _, err := fmt.Sscanf(q.Cursor, cursor, &place, &number); err != nil || q.Cursor != fmt.Sprintf(cursor, place, number) {
			return nil, "", errCursor(q.Cursor)
		}
		if order == api.CaseOrderNumber {
			where.add(`number > %s::bigint`, number)
		} else {
			where.add(`(`+rank+`, number) > (%s::bigint, %s::bigint)`, place, number)
		}
	}
	sql := `SELECT ` + caseColumns + `, rank` + sortedCases(where, rank, `LIMIT `+where.arg(limit+1)+` OFFSET `+where.arg(q.Offset), withRecord)

	count := 0
	cases, err = postgres.Read(ctx, s.DB, func(row pgx.CollectableRow) (job.CaseSummary, error) {
		c, err := scanCase(row, &place)
		if count++; count == limit {
			next = fmt.Sprintf(cursor, place, c.Number)
		}
		return c, err
	}, sql, where.args...)
	if len(cases) > limit {
		return cases[:limit], next, nil
	}
	if err == nil && len(cases) == 0 {
		_, err = s.Job(ctx, id)
	}
	return cases, "", err
}

// CountCases returns the number of a job's cases that a query picks, on all its pages.
func (s *Store) CountCases(ctx context.Context, id job.ID, q CaseQuery) (int, error) {
	where, _ := q.conditions(id)
	return where.count(ctx, s, "cases")
}

// CaseNames returns the name and the file of each of a job's cases, in order and without its deal.
func (s *Store) CaseNames(ctx context.Context, id job.ID) ([]job.NamedDeal, error) {
	names, err := postgres.Read(ctx, s.DB, func(row pgx.CollectableRow) (d job.NamedDeal, err error) {
		err = row.Scan(&d.Name, &d.File)
		return d, err
	}, `SELECT name, file FROM cases WHERE job_id = $1 ORDER BY number`, id)
	if err == nil && len(names) == 0 {
		return nil, errNoJob(id)
	}
	return names, err
}

// casesByNumber stands after FROM for the cases of job $1 whose numbers are in $2.
// The LIMIT keeps it one look-up for each, whatever the planner believes.
const casesByNumber = `unnest($2::integer[]) AS wanted (n),
	LATERAL (SELECT * FROM cases WHERE job_id = $1 AND number = wanted.n LIMIT 1) cases`
