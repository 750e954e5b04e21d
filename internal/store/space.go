package store

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"warpath/internal/job"
	"warpath/internal/postgres"
)

// What a job takes on disk once its cases are solved, with indexes and the pages' slack.
// Its records take more, which a delete does not give back.
const (
	bytesPerCard   = 4
	bytesPerCase   = 700
	bytesPerRecord = 150 // and half a byte for each card
)

const megabyte = 1 << 20

// sizeOnDisk is the room that a submission will take.
func sizeOnDisk(sub job.Submission) (size int64) {
	for _, d := range sub.Deals {
		size += bytesPerCase + bytesPerCard*int64(d.Deal.Size()) + int64(len(d.Name))
		size += bytesPerRecord + int64(d.Deal.Size())/2
	}
	return size
}

// checkSpace refuses a submission if the database's disk is known to lack the room for so many bytes of rows.
func (s *Store) checkSpace(ctx context.Context, conn *pgxpool.Conn, key string, rows int64) error {
	if needed, free := s.Space(rows); needed <= free {
		return nil
	}
	var repeated bool // and so stored already
	if err := conn.QueryRow(ctx, `SELECT EXISTS (SELECT FROM jobs WHERE idempotency_key = $1)`, key).Scan(&repeated); err != nil || repeated {
		return postgres.Classify(err)
	}
	// The room of deleted jobs stays in the tables' files, and a vacuum makes it usable.
	if _, err := conn.Exec(ctx, `VACUUM (SKIP_LOCKED) deals, cases`); err != nil {
		return postgres.Classify(err)
	}
	var inTables int64
	if err := conn.QueryRow(ctx, `
		SELECT greatest(0, pg_total_relation_size('deals') + pg_total_relation_size('cases')
			- coalesce(sum($1::bigint + $2::bigint * octet_length(cards) / 2), 0))::bigint FROM deals`,
		bytesPerCase, bytesPerCard).Scan(&inTables); err != nil {
		return postgres.Classify(err)
	}
	needed, free := s.Space(rows)
	if needed -= min(rows, inTables); needed <= free { // rows that go there still pass through the WAL
		return nil
	}
	return postgres.Unavailablef("there is not enough space for this job: it needs %d MB on the database's disk, which has %d MB free; delete jobs or make room",
		(needed+megabyte-1)/megabyte, free/megabyte)
}

// deleting runs a transaction that deletes. It works while a full disk has made
// the database read-only by default, since deleting is the way out.
func (s *Store) deleting(ctx context.Context, do func(pgx.Tx) error) error {
	conn, err := s.AcquireBulk(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	return postgres.Classify(pgx.BeginTxFunc(ctx, conn, pgx.TxOptions{AccessMode: pgx.ReadWrite}, do))
}
