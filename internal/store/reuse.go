package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/postgres"
	"warpath/internal/war"
)

const (
	// reuseCases is the most records that a job takes in one transaction.
	reuseCases = 1000

	// reusePatience is how long a running job's lock is waited for. It will be tried again soon.
	reusePatience = time.Second
)

// storedRecord is a record as a job reads it in order to take it.
type storedRecord struct {
	job.Standing
	bits    []byte
	foundBy string
}

const storedRecordColumns = `record.length, record.lower_bound, record.moves, record.found_by`

func (r *storedRecord) fields() []any { return []any{&r.Length, &r.LowerBound, &r.bits, &r.foundBy} }

// outcome is what a case gains from the record: nothing, if its game does not replay.
func (r *storedRecord) outcome(number int, deal war.Deal) optimize.Outcome {
	moves, err := war.MovesFromBytes(r.bits, r.Length)
	if r.Length > 0 && (err != nil || war.Replay(deal, moves) != nil) {
		return optimize.Outcome{Number: number}
	}
	return optimize.Outcome{Number: number, Moves: moves, Strategy: r.foundBy, Bound: r.LowerBound}
}

// recordIsBetter is the condition for a case to gain from its record. It needs withRecord.
const recordIsBetter = `cases.length <> cases.lower_bound
	AND (record.lower_bound > cases.lower_bound OR record.length > 0 AND (cases.length = 0 OR record.length < cases.length))`

// ReuseRecords has every running job that reuses take the records that are better than
// its own results. It looks up each of their cases that is not proven.
func (s *Store) ReuseRecords(ctx context.Context) error {
	// One query sifts the small jobs, which may be thousands.
	ids, err := postgres.Read(ctx, s.DB, pgx.RowTo[job.ID], `
		SELECT id FROM jobs WHERE state = 'running' AND reuse AND (cases > 50 OR EXISTS (
			SELECT FROM cases`+withRecord+` WHERE job_id = jobs.id AND `+recordIsBetter+` OFFSET 0))`)
	if err != nil {
		return err
	}
	stillReuses := func(j job.Job) bool { return j.State == job.Running && j.Reuse }
	for _, id := range ids {
		if err := s.takeRecords(ctx, id, reusePatience, stillReuses); err != nil && !LockedOut(err) && job.CodeOf(err) != job.NotFound {
			return err
		}
	}
	return nil
}

// takeRecords gives a job the records that are better than its own results, if it wants them once it is locked.
func (s *Store) takeRecords(ctx context.Context, id job.ID, patience time.Duration, wants func(job.Job) bool) error {
	for after := 0; ; {
		outcomes, err := s.betterRecords(ctx, id, after)
		if err != nil || len(outcomes) == 0 {
			return err
		}
		_, err = s.Change(ctx, id, patience, func(ctx context.Context, l *Ledger) (err error) {
			if wants(l.Job) {
				_, err = l.merge(ctx, outcomes, job.FromReuse)
			}
			return err
		})
		if err != nil || len(outcomes) < reuseCases {
			return err
		}
		after = outcomes[len(outcomes)-1].Number
	}
}

// betterRecords replays the next records that are better than the cases after a number.
func (s *Store) betterRecords(ctx context.Context, id job.ID, after int) ([]optimize.Outcome, error) {
	ctx, cancel := context.WithTimeout(ctx, postgres.WriteTimeout)
	defer cancel()
	rows, _ := s.Pool().Query(ctx, `
		SELECT `+storedRecordColumns+`, number, `+cardsOfCase+` FROM cases`+withRecord+`
		WHERE job_id = $1 AND number > $2 AND `+recordIsBetter+`
		ORDER BY number LIMIT $3`, id, after, reuseCases)
	outcomes, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (optimize.Outcome, error) {
		var record storedRecord
		var number int
		var cards []byte
		if err := row.Scan(append(record.fields(), &number, &cards)...); err != nil {
			return optimize.Outcome{}, err
		}
		deal, _, err := decodeCase(number, cards, nil, 0)
		if err != nil {
			return optimize.Outcome{}, err
		}
		return record.outcome(number, deal), nil
	})
	return outcomes, postgres.Classify(err)
}
