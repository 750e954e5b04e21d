package store

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"warpath/internal/job"
	"warpath/internal/postgres"
)

// The sizes of a page of jobs or cases.
const (
	DefaultPage = 100
	MaxJobPage  = 1000
	MaxCasePage = 10_000
)

// recentJobs is how many jobs that are not running Monitored returns.
const recentJobs = 20

const jobColumns = `id, name, owner, state, reason, layout,
	strategy, objective, priority, suits, time_limit_ns, stall_limit_ns, target, reuse,
	cases, solved, optimal, worst, worst_case, total_rounds, lower_bound,
	attempts, states, search_us, version, created_at, started_at, ended_at, improved_at, finished_at`

// scanJob reads jobColumns, and any further columns into more.
func scanJob(row pgx.Row, more ...any) (job.Job, error) {
	var j job.Job
	var micros int64
	err := row.Scan(append([]any{
		&j.ID, &j.Name, &j.Owner, &j.State, &j.Reason, &j.Layout,
		&j.Strategy, &j.Objective, &j.Priority, &j.Suits, (*int64)(&j.TimeLimit), (*int64)(&j.StallLimit), &j.Target, &j.Reuse,
		&j.Cases, &j.Solved, &j.Optimal, &j.Worst, &j.WorstCase, &j.TotalRounds, &j.LowerBound,
		&j.Attempts, &j.States, &micros, &j.Version, &j.CreatedAt, &j.StartedAt,
		(*nullTime)(&j.EndedAt), (*nullTime)(&j.ImprovedAt), (*nullTime)(&j.FinishedAt),
	}, more...)...)
	j.SearchTime = time.Duration(min(micros, maxSearchTime.Microseconds())) * time.Microsecond
	return j, err
}

// maxSearchTime is near the most that a time.Duration holds.
const maxSearchTime = 290 * 365 * 24 * time.Hour

func (s *Store) jobs(ctx context.Context, sql string, args ...any) ([]job.Job, error) {
	return postgres.Read(ctx, s.DB, func(row pgx.CollectableRow) (job.Job, error) { return scanJob(row) }, sql, args...)
}

// Job returns a job. It reads one row, however many cases the job has.
func (s *Store) Job(ctx context.Context, id job.ID) (job.Job, error) {
	jobs, err := s.jobs(ctx, `SELECT `+jobColumns+` FROM jobs WHERE id = $1`, id)
	if err != nil {
		return job.Job{}, err
	}
	if len(jobs) == 0 {
		return job.Job{}, errNoJob(id)
	}
	return jobs[0], nil
}

// JobsByID returns those of the jobs that exist, in no order. It is one query,
// so one poller can serve any number of listeners. Jobs can be compared with ==.
func (s *Store) JobsByID(ctx context.Context, ids []job.ID) ([]job.Job, error) {
	return s.jobs(ctx, `SELECT `+jobColumns+` FROM jobs WHERE id = ANY($1)`, ids)
}

// Monitored returns the running jobs and the 20 that ended last.
func (s *Store) Monitored(ctx context.Context) ([]job.Job, error) {
	return s.jobs(ctx, `
		SELECT `+jobColumns+` FROM jobs WHERE state = 'running'
		UNION ALL
		(SELECT `+jobColumns+` FROM jobs WHERE ended_at IS NOT NULL ORDER BY ended_at DESC LIMIT $1)`, recentJobs)
}

// JobQuery asks for a page of jobs. Its zero value is the first page of them all.
type JobQuery struct {
	State    job.State
	IDPrefix string // only jobs whose id starts with these hexadecimal digits; hyphens are ignored
	IDSuffix string // the same for its end
	Name     string // the whole name
	Search   string // a part of the name, in any letter case
	Owner    string
	Before   time.Time // of the job's creation
	Limit    int       // up to MaxJobPage; 0 is DefaultPage
	Cursor   string    // from the page before
	Offset   int       // how many to skip
}

// Jobs lists jobs, newest first. The cursor of the next page is "" on the last.
func (s *Store) Jobs(ctx context.Context, q JobQuery) (jobs []job.Job, next string, err error) {
	limit := cmp.Or(q.Limit, DefaultPage)
	where, err := q.conditions()
	if err != nil {
		return nil, "", err
	}
	sql := `SELECT ` + jobColumns + ` FROM jobs WHERE ` + where.String() + ` ORDER BY id DESC LIMIT ` + where.arg(limit+1) + ` OFFSET ` + where.arg(q.Offset)
	if jobs, err = s.jobs(ctx, sql, where.args...); len(jobs) > limit {
		return jobs[:limit], jobs[limit-1].ID.String(), nil
	}
	return jobs, "", err
}

// CountJobs returns the number of jobs that a query picks, on all its pages.
func (s *Store) CountJobs(ctx context.Context, q JobQuery) (int, error) {
	q.Cursor = ""
	where, err := q.conditions()
	if err != nil {
		return 0, err
	}
	return where.count(ctx, s, "jobs")
}

func (q JobQuery) conditions() (*conditions, error) {
	var where conditions
	start, ok := idDigits(q.IDPrefix)
	if !ok {
		return nil, job.Errorf(job.Malformed, "%q is not the start of a job's id", q.IDPrefix)
	}
	padded := func(digit string) job.ID { return uuid.MustParse(start + strings.Repeat(digit, digitsInID-len(start))) }
	where.add(`id BETWEEN %s AND %s`, padded("0"), padded("f"))
	if end, ok := idDigits(q.IDSuffix); !ok {
		return nil, job.Errorf(job.Malformed, "%q is not the end of a job's id", q.IDSuffix)
	} else if end != "" {
		where.add(`encode(uuid_send(id), 'hex') LIKE %s`, "%"+end)
	}
	if q.Cursor != "" {
		last, err := uuid.Parse(q.Cursor)
		if err != nil {
			return nil, errCursor(q.Cursor)
		}
		where.add(`id < %s`, last)
	}
	if !q.Before.IsZero() {
		where.add(`created_at < %s`, q.Before)
	}
	where.equal("state", string(q.State))
	where.equal("name", q.Name)
	where.equal("owner", q.Owner)
	where.nameHolds(q.Search)
	return &where, nil
}

const digitsInID = 32

// idDigits returns a part of an id in lower case and without its hyphens, and whether it is one.
func idDigits(part string) (string, bool) {
	digits := strings.ToLower(strings.ReplaceAll(part, "-", ""))
	return digits, len(digits) <= digitsInID && strings.Trim(digits, "0123456789abcdef") == ""
}

func errCursor(cursor string) error {
	return job.Errorf(job.Malformed, "cursor %q is not the next_cursor of a page of this list", cursor)
}
