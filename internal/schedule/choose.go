package schedule

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"warpath/internal/job"
	"warpath/internal/postgres"
	"warpath/internal/store"
)

const (
	// advance is the search time that a job is charged when a turn begins, so that
	// the slots that fall free meanwhile do not all take the same job.
	advance = time.Second

	// maxArrears is the most search time that a job can make up after it was locked for long.
	maxArrears = time.Minute

	// Urgent turns may take urgentBurst of each slot at a stretch, and in the long
	// run urgentRatio times as much as the others.
	urgentBurst = 3 * time.Second
	urgentRatio = 3
)

const (
	// candidates selects the running jobs that are not in $1. One that no worker has begun on stands
	// at the mean of the others. At their least, a stream of new jobs would starve them.
	// All stand within a turn or so of each other, so a hundred give the mean of thousands.
	candidates = `
		SELECT id, began_ns IS NULL, CASE WHEN began_ns IS NOT NULL THEN virtual_time ELSE (
			SELECT coalesce(avg(virtual_time), 0) FROM (
				SELECT virtual_time FROM jobs WHERE state = 'running' AND began_ns IS NOT NULL LIMIT 100) begun) END AS level
		FROM jobs WHERE state = 'running' AND id <> ALL($1)`

	// urgentSQL finds a job that no worker has begun on, or else one whose time is up
	// but for its unsolved cases. A short limit is the most pressing.
	urgentSQL = `(` + candidates + ` AND began_ns IS NULL ORDER BY nullif(time_limit_ns, 0), id LIMIT 1) UNION ALL (` + candidates + `
			AND solved < cases AND time_limit_ns BETWEEN 1 AND (SELECT elapsed_ns FROM schedule_clock) - began_ns
		ORDER BY time_limit_ns, id LIMIT 1) LIMIT 1`

	behindSQL = candidates + ` ORDER BY level, id LIMIT 2`
)

// Choice is the job that is to have the next turn.
type Choice struct {
	Job job.ID

	// Urgent says that the job goes ahead of its share, and only until its cases all have solutions.
	Urgent bool

	first    bool    // no worker had begun on it
	level    float64 // its virtual time
	runnerUp float64 // that of the next job in line, or its own
}

// Next chooses a job: an urgent one, if there is one and they have not had their share of
// this process, and otherwise the one that is furthest behind. It returns false if no job can run.
func (s *Shift) Next(ctx context.Context) (Choice, bool, error) {
	if s.mayBeUrgent() {
		if choice, found, err := s.choose(ctx, urgentSQL); found || err != nil {
			choice.Urgent = true
			return choice, found, err
		}
	}
	return s.choose(ctx, behindSQL)
}

func (s *Shift) choose(ctx context.Context, sql string) (Choice, bool, error) {
	line, err := postgres.Read(ctx, s.store.DB, func(row pgx.CollectableRow) (c Choice, err error) {
		err = row.Scan(&c.Job, &c.first, &c.level)
		return c, err
	}, sql, s.lockedJobs())
	if err != nil || len(line) == 0 {
		return Choice{}, false, err
	}
	line[0].runnerUp = line[len(line)-1].level
	return line[0], true, nil
}

func (s *Shift) mayBeUrgent() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.urgency < urgentBurst*time.Duration(s.slots)
}

// Spent notes for how long a turn held its slot.
func (s *Shift) Spent(choice Choice, took time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !choice.Urgent {
		took *= -urgentRatio
	}
	s.urgency = max(0, s.urgency+took)
}

// Begin starts a turn: it starts the job's timer if that has not started, charges the
// job, and returns its cases. It returns nil if the job cannot be worked on after all.
func (s *Shift) Begin(ctx context.Context, choice Choice) (*Work, error) {
	if choice.first || s.attended() == 0 { // the work clock rests while no job runs
		if _, err := s.tick(ctx); err != nil {
			return nil, err
		}
	}
	w := &Work{shift: s}
	saved, err := s.change(ctx, choice.Job, slicePatience, func(_ context.Context, l *store.Ledger) error {
		if !l.Timer.Started {
			l.Timer, l.VirtualTime = job.StartTimer(l.WorkClock), choice.level
		}
		if !choice.Urgent {
			l.VirtualTime = max(l.VirtualTime, choice.runnerUp-virtual(maxArrears, l)) + virtual(advance, l)
			w.prepaid = advance
		}
		return nil
	})
	if store.LockedOut(err) {
		s.setAside(&results{job: choice.Job, locked: true})
		return nil, nil
	}
	if saved == nil {
		return nil, err
	}
	w.job, w.picker = saved.Job, s.store.Picker(saved.Job)
	w.note(saved)
	return w, nil
}

// virtual is the virtual time that so much search time adds to a job.
func virtual(d time.Duration, l *store.Ledger) float64 { return d.Seconds() / float64(l.Priority) }
