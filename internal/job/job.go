// Package job holds the service's vocabulary: jobs, their options, their score,
// the rule that finishes them, their cases, the deals' records and the errors. It
// does no I/O, and imports only the rules of the game.
//
// Throughout, the zero value of a field stands for "none" or "not known yet".
package job

import (
	"cmp"
	"time"

	"github.com/google/uuid"
)

// ID identifies a job. IDs are UUIDs of version 7, so they sort by age.
type ID = uuid.UUID

// State is where a job is in its life.
type State string

// The states. Stopped and finished jobs can be resumed, and until then only an
// import changes their cases.
const (
	Running  State = "running"
	Stopped  State = "stopped"
	Finished State = "finished"
)

// Job is a test set being optimised, and a summary of its cases.
type Job struct {
	ID     ID
	Owner  string // the user who submitted it, on a service that has users
	State  State
	Reason Reason // empty unless the job is finished
	Layout string // the layout that the test set was read in

	Options // with the defaults filled in, and without the pointers, so that jobs compare with ==
	Score

	// Reuse says that the job takes shorter records and higher bounds: when it is
	// submitted or resumed, and every few seconds while it runs.
	Reuse bool

	Attempts   int64
	States     int64         // positions examined
	SearchTime time.Duration // summed over all workers

	// Version grows whenever a case's solution or lower bound changes.
	Version int64

	CreatedAt  time.Time
	StartedAt  time.Time // when it was submitted or last resumed
	EndedAt    time.Time // when it stopped or finished; zero while it runs
	ImprovedAt time.Time // when the objective last improved, or every case first had a solution
	FinishedAt time.Time // zero unless the job is finished
}

// Changed returns the job with the given options replaced, or an Invalid error. A new
// objective drops the old target, which counted something else.
func (j Job) Changed(changes Options) (Job, error) {
	if changes.Objective != "" && changes.Objective != j.Objective {
		j.Target = 0
	}
	j.Reuse = *cmp.Or(changes.Reuse, &j.Reuse)
	changes.Reuse, changes.Paused = nil, nil
	options := changes.Or(j.Options)
	j.Options = options.WithDefaults()
	if err := options.Validate(); err != nil || changes.Target == 0 {
		return j, err
	}
	return j, j.Fit(j.Cases)
}
