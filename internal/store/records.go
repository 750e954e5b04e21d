package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"warpath/internal/job"
	"warpath/internal/postgres"
	"warpath/internal/war"
)

// withRecord follows FROM cases, and gives each its deal's record, or nulls. The LIMIT
// keeps it one look-up for each case, whatever the planner believes.
const withRecord = ` LEFT JOIN LATERAL (SELECT * FROM records WHERE digest = cases.digest LIMIT 1) record ON true`

// creditColumns are a record's FoundBy, SetBy and SetAt.
const creditColumns = `coalesce(record.found_by, ''), coalesce(record.set_by, ''), CASE WHEN record.set_by IS NOT NULL THEN record.set_at END`

// offerSQL is the one statement that writes records. Offers is a query for the columns
// digest, length, moves, lower_bound and found_by, and user is an expression for whose they are.
//
// It follows job.Standing.With: the shorter game wins, a tie changes nothing, and the
// highest bound that no game refutes stays. It locks only the records that it
// improves, and those in the order of their digests.
func offerSQL(offers, user string) string {
	return `
		INSERT INTO records AS kept (digest, length, moves, lower_bound, found_by, set_by, set_at)
		SELECT digest, length, moves, CASE WHEN length = 0 OR bound <= length THEN bound ELSE 1 END, found_by,
			CASE WHEN length > 0 THEN ` + user + `::text END, clock_timestamp()
		FROM (
			SELECT DISTINCT ON (digest) *, max(lower_bound) OVER (PARTITION BY digest) AS bound
			FROM (` + offers + `) offers ORDER BY digest, length = 0, length) best
		WHERE coalesce((
			SELECT best.bound > lower_bound OR best.length > 0 AND (length = 0 OR best.length < length)
			FROM records WHERE digest = best.digest), true)
		ORDER BY digest
		ON CONFLICT (digest) DO UPDATE SET (length, moves, found_by, set_by, set_at, lower_bound) = (
			SELECT length, moves, found_by, set_by, set_at, (
				SELECT coalesce(max(bound), 1) FROM unnest(ARRAY[kept.lower_bound, excluded.lower_bound]) bound
				WHERE length = 0 OR bound <= length)
			FROM (SELECT kept.*, false AS later UNION ALL SELECT excluded.*, true) rivals
			ORDER BY length = 0, length, later LIMIT 1)`
}

// Find is a game or a bound that a search has found. With its deal, it has a meaning apart from any job.
type Find struct {
	Number   int // of the case
	Deal     war.Deal
	Moves    war.Moves // already replayed; or empty
	Bound    int
	Strategy string
}

// Offer gives the records what a user's job has found but cannot take, because it
// has ended, is gone or is locked. It waits for locks as Change does.
func (s *Store) Offer(ctx context.Context, user string, patience time.Duration, finds []Find) error {
	if len(finds) == 0 {
		return nil
	}
	var digests, moves [][]byte
	var lengths, bounds []int
	var finders []string
	for _, f := range finds {
		digests, moves = append(digests, digest(f.Deal)), append(moves, append([]byte{}, f.Moves.Bytes()...))
		lengths, bounds, finders = append(lengths, f.Moves.Len()), append(bounds, max(1, f.Bound)), append(finders, f.Strategy)
	}
	return s.transact(ctx, patience, func(ctx context.Context, tx pgx.Tx) error {
		_, err := tx.Exec(ctx, offerSQL(`
			SELECT * FROM unnest($1::bytea[], $2::integer[], $3::bytea[], $4::integer[], $5::text[])
				AS found (digest, length, moves, lower_bound, found_by)`, `$6`),
			digests, lengths, moves, bounds, finders, user)
		return err
	})
}

// RecordSummary sums up the records of the job's deals.
func (s *Snapshot) RecordSummary(ctx context.Context) (sum job.RecordSummary, err error) {
	err = s.conn.QueryRow(ctx, `
		SELECT count(*) FILTER (WHERE record.length > 0),
			count(*) FILTER (WHERE record.length > 0 AND (cases.length = 0 OR record.length < cases.length)),
			concat_ws('-', count(record.length), sum(record.length), sum(record.lower_bound), extract(epoch FROM max(record.set_at)))
		FROM cases`+withRecord+` WHERE job_id = $1`, s.Job.ID).Scan(&sum.Known, &sum.Beaten, &sum.Version)
	return sum, postgres.Classify(err)
}

// DeleteRecords deletes the records that were set before a time and whose deals are in
// no job, and returns their number. A dry run only counts them.
func (s *Store) DeleteRecords(ctx context.Context, before time.Time, dryRun bool) (count int64, err error) {
	const unused = `FROM records WHERE set_at < $1 AND NOT EXISTS (SELECT FROM cases WHERE digest = records.digest)`
	err = s.deleting(ctx, func(tx pgx.Tx) error {
		// No index serves this, since the workers would pay for it. It reads both tables once.
		if _, err := tx.Exec(ctx, `SET LOCAL enable_seqscan = on; SET LOCAL enable_sort = on`); err != nil {
			return err
		}
		if dryRun {
			return tx.QueryRow(ctx, `SELECT count(*) `+unused, before).Scan(&count)
		}
		// This waits for the submissions under way, whose cases cannot be seen yet.
		if _, err := tx.Exec(ctx, `LOCK TABLE deals IN SHARE MODE`); err != nil {
			return err
		}
		// Waiting for a record that is just being improved could deadlock.
		deleted, err := tx.Exec(ctx, `DELETE FROM records WHERE ctid = ANY(ARRAY(SELECT ctid `+unused+` FOR UPDATE SKIP LOCKED))`, before)
		count = deleted.RowsAffected()
		return err
	})
	return count, err
}
