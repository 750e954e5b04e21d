package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"runtime"
	"sync"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"warpath/internal/job"
	"warpath/internal/search/bound"
	"warpath/internal/war"
)

// A submission is prepared and copied in chunks of about this many cards, which
// bounds the memory that it needs beyond its deals.
const chunkCards = 128_000

// Submit validates a submission and stores it as a running job,
// all or nothing. If its key belongs to a job already, Submit returns that
// job with created false, or a Conflict error if the options or the deals differ.
func (s *Store) Submit(ctx context.Context, sub job.Submission) (j job.Job, created bool, err error) {
	if err := sub.Validate(); err != nil {
		return job.Job{}, false, err
	}
	granted, err := sub.TimeLimits.Grant(sub.TimeLimit, 0)
	if err != nil {
		return job.Job{}, false, err
	}
	sub.TimeLimit = granted
	sub.Options = sub.WithDefaults()
	id, err := uuid.NewV7()
	if err != nil {
		return job.Job{}, false, err
	}
	conn, err := s.acquireBulk(ctx)
	if err != nil {
		return job.Job{}, false, err
	}
	defer conn.Release()
	release, err := s.holdSpace(ctx, conn, sub)
	if err != nil {
		return job.Job{}, false, err
	}
	defer release()

	err = pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) (err error) {
		if j, err = insertJob(ctx, tx, id, sub); err != nil || j.ID != id {
			return err
		}
		for done := 0; done < len(sub.Deals); {
			cases := prepareChunk(sub.Deals, done)
			if sub.Reuses() {
				if err := reuse(ctx, tx, cases); err != nil {
					return err
				}
			}
			if err := copyCases(ctx, tx, id, cases); err != nil {
				return err
			}
			done += len(cases)
		}
		j, err = changeIn(ctx, tx, id, func(ctx context.Context, l *ledger) error {
			if err := l.recount(ctx); err != nil {
				return err
			}
			return l.join(ctx)
		})
		return err
	})
	if err != nil {
		return job.Job{}, false, classify(err)
	}
	if j.State == job.Running {
		s.callWorker(ctx)
	}
	return j, j.ID == id, nil
}

// insertJob returns the new row, or the one that has the submission's key. If
// another transaction is storing that key, it waits for the outcome.
func insertJob(ctx context.Context, tx pgx.Tx, id job.ID, sub job.Submission) (job.Job, error) {
	var ours, stored []byte
	if sub.Key != "" {
		ours = fingerprint(sub)
	}
	// The update changes nothing; it is how the existing row is returned.
	j, err := scanJob(tx.QueryRow(ctx, `
		INSERT INTO jobs (id, name, layout, idempotency_key, fingerprint, state, strategy, time_limit_ns, stall_limit_ns, target, cases,
			objective, priority, suits, owner, folded_name)
		VALUES ($1, $2, $3, nullif($4, ''), $5, 'running', $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)
		ON CONFLICT (idempotency_key) DO UPDATE SET fingerprint = jobs.fingerprint
		RETURNING `+jobColumns+`, fingerprint`,
		id, sub.Name, sub.Layout, sub.Key, ours, sub.Strategy, int64(sub.TimeLimit), int64(sub.StallLimit), sub.Target, len(sub.Deals),
		sub.Objective, sub.Priority, sub.Suits, sub.Owner, foldName(sub.Name),
	), &stored)
	if err == nil && !bytes.Equal(ours, stored) {
		err = job.Errorf(job.Conflict, "the idempotency key %q was used for job %s, which has other deals or options", sub.Key, j.ID)
	}
	return j, err
}

// fingerprint sums up what a submission asks for. Stored keys depend on its form.
func fingerprint(sub job.Submission) []byte {
	sum := sha256.New()
	fmt.Fprintf(sum, "%s\x00%s\x00%d %d %d %t", sub.Name, sub.Strategy, sub.TimeLimit, sub.StallLimit, sub.Target, sub.Reuses())
	if sub.Objective != job.Worst || sub.Priority != job.DefaultPriority || sub.Suits != "" || sub.Owner != "" { // as no key of schema 1 has
		fmt.Fprintf(sum, " %s %d %q %q", sub.Objective, sub.Priority, sub.Suits, sub.Owner)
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
	moves         war.Moves // reused, if any
	foundBy       string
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

// reuse gives each case the shortest stored solution of its deal, and the bound
// that was proven with it.
func reuse(ctx context.Context, tx pgx.Tx, cases []newCase) error {
	digests := make([][]byte, len(cases))
	for i, c := range cases {
		digests[i] = c.digest
	}
	rows, _ := tx.Query(ctx, `
		SELECT wanted.place - 1, best.* FROM unnest($1::bytea[]) WITH ORDINALITY AS wanted (digest, place), LATERAL (
			SELECT length, lower_bound, moves, `+foundBy+` FROM cases WHERE digest = wanted.digest AND length > 0
			ORDER BY length, lower_bound DESC LIMIT 1) best`, digests)
	var i, length, proven int
	var bits []byte
	var finder string
	_, err := pgx.ForEachRow(rows, []any{&i, &length, &proven, &bits, &finder}, func() error {
		c := &cases[i]
		if moves, err := war.MovesFromBytes(bits, length); err == nil && war.Replay(c.Deal, moves) == nil {
			c.moves, c.bound, c.foundBy = moves, max(c.bound, proven), finder
		}
		return nil
	})
	return err
}

func copyCases(ctx context.Context, tx pgx.Tx, id job.ID, cases []newCase) error {
	jobID := [16]byte(id) // which pgx encodes without going through text
	_, err := tx.CopyFrom(ctx, pgx.Identifier{"deals"}, []string{"job_id", "number", "cards"},
		pgx.CopyFromSlice(len(cases), func(i int) ([]any, error) {
			return []any{jobID, cases[i].number, cases[i].cards}, nil
		}))
	if err != nil {
		return err
	}
	_, err = tx.CopyFrom(ctx, pgx.Identifier{"cases"},
		[]string{"job_id", "number", "name", "folded_name", "winner", "digest", "length", "moves", "strategy", "found_by", "lower_bound"},
		pgx.CopyFromSlice(len(cases), func(i int) ([]any, error) {
			c, bits, strategy := &cases[i], []byte{}, ""
			if c.moves.Len() > 0 {
				bits, strategy = c.moves.Bytes(), job.FromReuse
			}
			return []any{jobID, c.number, c.Name, foldName(c.Name), string(c.Deal.Winner()), c.digest, c.moves.Len(), bits, strategy, c.foundBy, c.bound}, nil
		}))
	return err
}
