package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/postgres"
	"warpath/internal/search/bound"
)

// A submission is prepared and copied in chunks of about this many cards, which
// bounds the memory that it needs beyond its deals.
const chunkCards = 128_000

// Submit validates a submission and stores it as a job, all or nothing.
// If its key belongs to a job already, Submit returns that
// job with created false, or a Conflict error if the options or the deals differ.
func (s *Store) Submit(ctx context.Context, sub job.Submission) (j job.Job, created bool, err error) {
	if err := sub.Validate(); err != nil {
		return job.Job{}, false, err
	}
	timeLimit, err := s.TimeLimits.Grant(sub.TimeLimit, 0)
	if err != nil {
		return job.Job{}, false, err
	}
	id, err := uuid.NewV7()
	if err != nil {
		return job.Job{}, false, err
	}
	conn, err := s.AcquireBulk(ctx)
	if err != nil {
		return job.Job{}, false, err
	}
	defer conn.Release()
	size := sizeOnDisk(sub)
	defer s.reserved.Add(-size)
	if err := s.checkSpace(ctx, conn, sub.Key, s.reserved.Add(size)); err != nil {
		return job.Job{}, false, err
	}

	err = pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) (err error) {
		if j, err = insertJob(ctx, tx, id, sub, timeLimit); err != nil || j.ID != id {
			return err
		}
		for done := 0; done < len(sub.Deals); {
			cases := prepareChunk(sub.Deals, done)
			if err := copyCases(ctx, tx, id, cases, sub.Reuses()); err != nil {
				return err
			}
			done += len(cases)
		}
		l, err := changeIn(ctx, tx, id, func(ctx context.Context, l *Ledger) error { return l.recount(ctx) })
		j = l.Job
		return err
	})
	if err != nil {
		return job.Job{}, false, postgres.Classify(err)
	}
	if j.State == job.Running {
		s.wake(ctx)
	}
	return j, j.ID == id, nil
}

// insertJob returns the new row, or the one that has the submission's key. If
// another transaction is storing that key, it waits for the outcome.
func insertJob(ctx context.Context, tx pgx.Tx, id job.ID, sub job.Submission, timeLimit time.Duration) (job.Job, error) {
	var ours, stored []byte
	if sub.Key != "" {
		ours = fingerprint(sub, fmt.Sprint(" ", int64(sub.TimeLimit), " ", sub.State()))
	}
	o := sub.WithDefaults()
	// The update changes nothing; it is how the existing row is returned.
	j, err := scanJob(tx.QueryRow(ctx, `
		INSERT INTO jobs (id, name, folded_name, owner, layout, cases, idempotency_key, fingerprint, state, ended_at,
			strategy, objective, priority, suits, time_limit_ns, stall_limit_ns, target, reuse)
		VALUES ($1, $2, $3, $4, $5, $6, nullif($7, ''), $8, $9, CASE WHEN $9 <> 'running' THEN now() END, $10, $11, $12, $13, $14, $15, $16, $17)
		ON CONFLICT (idempotency_key) DO UPDATE SET fingerprint = jobs.fingerprint
		RETURNING `+jobColumns+`, fingerprint`,
		id, o.Name, job.FoldName(o.Name), sub.Owner, sub.Layout, len(sub.Deals), sub.Key, ours, sub.State(),
		o.Strategy, o.Objective, o.Priority, o.Suits, int64(max(timeLimit, 0)), int64(o.StallLimit), o.Target, sub.Reuses(),
	), &stored)
	if err == nil && !bytes.Equal(stored, ours) && !matchesSchema2(stored, sub, timeLimit, j.TimeLimit) {
		err = job.Errorf(job.Conflict, "the idempotency key %q was used for job %s, which has other deals or options", sub.Key, j.ID)
	}
	return j, err
}

// matchesSchema2 reports whether a fingerprint from before schema 3 is the submission's. Those
// have what the server filled in too, which is not known now: a time limit, that may be none
// or one of the likely ones, and a name, that was none for files in one folder.
func matchesSchema2(stored []byte, sub job.Submission, likely ...time.Duration) bool {
	names, limits := []string{sub.Name, ""}, []time.Duration{sub.TimeLimit}
	if sub.TimeLimit == 0 {
		limits = append(limits, likely...)
	}
	for _, sub.Name = range names {
		for _, sub.TimeLimit = range limits {
			if bytes.Equal(stored, fingerprint(sub, "")) {
				return true
			}
		}
	}
	return false
}

// fingerprint sums up what a submission asks for. Stored keys depend on its form.
func fingerprint(sub job.Submission, more string) []byte {
	sum, o := sha256.New(), sub.WithDefaults()
	fmt.Fprintf(sum, "%s\x00%s\x00%d %d %d %t%s", o.Name, o.Strategy, o.TimeLimit, o.StallLimit, o.Target, sub.Reuses(), more)
	if o.Objective != job.Worst || o.Priority != job.DefaultPriority || o.Suits != "" || sub.Owner != "" { // as no key of schema 1 has
		fmt.Fprintf(sum, " %s %d %q %q", o.Objective, o.Priority, o.Suits, sub.Owner)
	}
	for _, d := range sub.Deals {
		fmt.Fprintf(sum, "\x00%s\x00%d ", d.Name, d.Deal.Size())
		sum.Write(encodeDeal(d.Deal))
	}
	return sum.Sum(nil)
}

// newCase is a case that is ready to be stored.
type newCase struct {
	job.NamedDeal
	number        int
	cards, digest []byte
	bound         int
	reused        optimize.Outcome
}

// prepareChunk makes the cases that follow the first done deals, on every core.
func prepareChunk(deals []job.NamedDeal, done int) []newCase {
	var cases []newCase
	for i, cards := done, 0; i < len(deals) && cards < chunkCards; i++ {
		cases = append(cases, newCase{NamedDeal: deals[i], number: i + 1})
		cards += deals[i].Deal.Size()
	}
	var wg sync.WaitGroup
	cores := runtime.GOMAXPROCS(0)
	for core := range cores {
		wg.Go(func() {
			for i := core; i < len(cases); i += cores {
				c := &cases[i]
				c.cards, c.digest, c.bound = encodeDeal(c.Deal), digest(c.Deal), max(1, bound.Of(c.Deal))
			}
		})
	}
	wg.Wait()
	return cases
}

// reuse gives each case its deal's record.
func reuse(ctx context.Context, tx pgx.Tx, cases []newCase) error {
	digests := make([][]byte, len(cases))
	for i, c := range cases {
		digests[i] = c.digest
	}
	rows, _ := tx.Query(ctx, `SELECT `+storedRecordColumns+`, place - 1
		FROM unnest($1::bytea[]) WITH ORDINALITY AS cases (digest, place)`+withRecord+` WHERE record.digest IS NOT NULL`, digests)
	var record storedRecord
	var i int
	_, err := pgx.ForEachRow(rows, append(record.fields(), &i), func() error {
		cases[i].reused = record.outcome(cases[i].number, cases[i].Deal)
		return nil
	})
	return err
}

// copyCases writes the deals before it reads any record, which keeps DeleteRecords waiting.
func copyCases(ctx context.Context, tx pgx.Tx, id job.ID, cases []newCase, reuses bool) error {
	jobID := [16]byte(id) // which pgx encodes without going through text
	_, err := tx.CopyFrom(ctx, pgx.Identifier{"deals"}, []string{"job_id", "number", "cards"},
		pgx.CopyFromSlice(len(cases), func(i int) ([]any, error) {
			return []any{jobID, cases[i].number, cases[i].cards}, nil
		}))
	if err == nil && reuses {
		err = reuse(ctx, tx, cases)
	}
	if err != nil {
		return err
	}
	_, err = tx.CopyFrom(ctx, pgx.Identifier{"cases"},
		[]string{"job_id", "number", "name", "folded_name", "file", "size", "winner", "digest", "length", "lower_bound", "moves", "strategy", "found_by"},
		pgx.CopyFromSlice(len(cases), func(i int) ([]any, error) {
			c, bits, strategy := &cases[i], []byte{}, ""
			tally := optimize.Tally{Standing: job.Standing{LowerBound: c.bound}}.With(c.reused)
			if tally.Length > 0 {
				bits, strategy = c.reused.Moves.Bytes(), job.FromReuse
			}
			return []any{
				jobID, c.number, c.Name, job.FoldName(c.Name), c.File, c.Deal.Size(), string(c.Deal.Winner()), c.digest,
				tally.Length, tally.LowerBound, bits, strategy, c.reused.Strategy,
			}, nil
		}))
	return err
}
