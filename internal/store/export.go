package store

import (
	"context"
	"errors"
	"iter"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"warpath/internal/job"
	"warpath/internal/postgres"
	"warpath/internal/war"
)

// Snapshot is a job at one moment, for an export. It holds one of a few
// connections, so close it soon. It is not safe for concurrent use.
type Snapshot struct {
	// Job matches what the snapshot yields. Its ID and Version identify the
	// solutions, and the deals never change.
	Job job.Job

	conn *pgxpool.Conn
}

// Snapshot opens a snapshot of a job. The workers go on meanwhile.
func (s *Store) Snapshot(ctx context.Context, id job.ID) (*Snapshot, error) {
	conn, err := s.AcquireBulk(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, postgres.ReadTimeout)
	defer cancel()
	snap := &Snapshot{conn: conn}
	if _, err = conn.Exec(ctx, `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL idle_in_transaction_session_timeout = 0`); err == nil {
		snap.Job, err = scanJob(conn.QueryRow(ctx, `SELECT `+jobColumns+` FROM jobs WHERE id = $1`, id))
	}
	if errors.Is(err, pgx.ErrNoRows) {
		err = errNoJob(id)
	}
	if err != nil {
		snap.Close()
		return nil, postgres.Classify(err)
	}
	return snap, nil
}

// Close ends the snapshot. Call it exactly once.
func (s *Snapshot) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), postgres.ReadTimeout)
	defer cancel()
	_, _ = s.conn.Exec(ctx, `ROLLBACK`) // if this fails, Release drops the connection
	s.conn.Release()
}

// Deals streams the job's deals in order. An error is the last thing yielded.
func (s *Snapshot) Deals(ctx context.Context) iter.Seq2[job.NamedDeal, error] {
	return stream(ctx, s, `number, name, file, `+cardsOfCase, "", CaseQuery{}, func(row pgx.CollectableRow) (d job.NamedDeal, err error) {
		var number int
		var cards []byte
		if err = row.Scan(&number, &d.Name, &d.File, &cards); err == nil {
			d.Deal, _, err = decodeCase(number, cards, nil, 0)
		}
		return d, err
	})
}

// Solutions streams a solution for each case in order, numbered by zero. Those
// of unsolved cases have no moves. An error is the last thing yielded.
func (s *Snapshot) Solutions(ctx context.Context, zero war.Zero) iter.Seq2[job.Solution, error] {
	return s.solutions(ctx, zero, `length, moves, lower_bound, found_by, '', NULL::timestamptz`, "")
}

// Records is like Solutions, but streams the record of each case's deal. A record holds
// no cards and may come from any job, so each is replayed on this job's deal.
func (s *Snapshot) Records(ctx context.Context, zero war.Zero) iter.Seq2[job.Solution, error] {
	return s.solutions(ctx, zero, `coalesce(record.length, 0), record.moves, coalesce(record.lower_bound, cases.lower_bound), `+creditColumns, withRecord)
}

func (s *Snapshot) solutions(ctx context.Context, zero war.Zero, columns, join string) iter.Seq2[job.Solution, error] {
	cardsIfNeeded, ofRecords := cardsOfCase, join == withRecord
	if zero == war.ZeroHigh && !ofRecords {
		cardsIfNeeded = `NULL::bytea`
	}
	return stream(ctx, s, `number, name, `+cardsIfNeeded+`, `+columns, join, CaseQuery{}, func(row pgx.CollectableRow) (sol job.Solution, err error) {
		var length int
		var bits, cards []byte
		if err := row.Scan(&sol.Number, &sol.Name, &cards, &length, &bits, &sol.LowerBound, &sol.FoundBy, &sol.SetBy, (*nullTime)(&sol.SetAt)); err != nil {
			return sol, err
		}
		deal, moves, err := decodeCase(sol.Number, cards, bits, length)
		if err != nil {
			return sol, err
		}
		if sol.Moves, err = zero.Export(deal, moves); err == nil && ofRecords && length > 0 {
			err = war.Replay(deal, moves)
		}
		if err != nil {
			return sol, errDamaged(sol.Number, err)
		}
		return sol, nil
	})
}

// Cases streams all the cases that a query picks, whatever its page. An error is the last thing yielded.
func (s *Snapshot) Cases(ctx context.Context, q CaseQuery) iter.Seq2[job.CaseSummary, error] {
	return stream(ctx, s, caseColumns, withRecord, q, func(row pgx.CollectableRow) (job.CaseSummary, error) { return scanCase(row) })
}

// stream yields the columns of the cases that a query picks, as scan makes them.
func stream[T any](ctx context.Context, s *Snapshot, columns, join string, q CaseQuery, scan pgx.RowToFunc[T]) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		where, rank := q.conditions(s.Job.ID)
		rows, _ := s.conn.Query(ctx, `SELECT `+columns+sortedCases(where, rank, "", join), where.args...)
		defer rows.Close()
		for rows.Next() {
			value, err := scan(rows)
			if !yield(value, err) || err != nil {
				return
			}
		}
		if err := rows.Err(); err != nil {
			var none T
			yield(none, postgres.Classify(err))
		}
	}
}
