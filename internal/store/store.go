// Package store is the SQL about jobs, their cases and the deals' records. It keeps
// the scheduler's accounts on a job's row, but decides nothing by them.
//
// Every change to a job is one transaction that first locks the job's row (see
// Ledger), so changes to a job happen one at a time, and its summary always matches
// its cases. Records are locked after that, by one statement and in the order of
// their keys. So no two writers can deadlock. Solutions are replayed before any
// lock is taken.
//
// What is only ever shown to users, such as a history, comes in the types of package api.
//
// Errors carry a job.Code. While the database is away, every method returns one
// of the code job.Unavailable within seconds, and works again once it is back.
package store

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"warpath/internal/job"
	"warpath/internal/postgres"
)

// Store is a database of jobs. It is safe for concurrent use, and any number of
// processes may have the same database open.
type Store struct {
	*postgres.DB

	// TimeLimits apply to each job that is submitted or resumed. Set them before any is.
	TimeLimits job.TimeLimits

	wake     func(context.Context)
	reserved atomic.Int64 // bytes of disk that the submissions under way will take
}

// New returns the store in a database. It calls wake when it has set a job running.
func New(db *postgres.DB, wake func(context.Context)) *Store { return &Store{DB: db, wake: wake} }

// nullTime is a time that is null in the database where it is zero in Go.
type nullTime = zeronull.Timestamptz

// NotDurable is a condition that always holds, and lets its statement commit without waiting for the disk.
const NotDurable = `set_config('synchronous_commit', 'off', true) = 'off'`

func errNoJob(id job.ID) error { return job.Errorf(job.NotFound, "there is no job %s", id) }

func errDamaged(number int, err error) error {
	return fmt.Errorf("stored case %d is damaged: %w", number, err)
}
