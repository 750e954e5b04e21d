package schedule

import (
	"context"
	"log/slog"
	"math"
	"sync"
	"time"

	"warpath/internal/job"
	"warpath/internal/store"
)

const (
	// progressInterval is the least time between two lines about a job's worst.
	progressInterval = 2 * time.Second

	// troubleInterval is the least time between two warnings with the same message.
	troubleInterval = 10 * time.Second

	// signalDelay is how much later than Postgres this process may handle a signal that was sent to both.
	signalDelay = 200 * time.Millisecond
)

// progress logs how the jobs are getting on, whichever process works on them.
type progress struct {
	log  *slog.Logger
	last time.Time
	seen map[job.ID]job.Job // the jobs that were running, as last read
}

// report logs each worst that has fallen, and each job that has ended.
func (p *progress) report(ctx context.Context, db *store.Store, running []RunningJob) error {
	var ids []job.ID
	same := len(running) == len(p.seen)
	for _, r := range running {
		if _, known := p.seen[r.ID]; !known {
			ids, same = append(ids, r.ID), false
		}
	}
	if same && (len(running) == 0 || time.Since(p.last) < progressInterval) {
		return nil
	}
	for id := range p.seen {
		ids = append(ids, id)
	}
	jobs, err := db.JobsByID(ctx, ids)
	if err != nil {
		return err
	}
	seen := make(map[job.ID]job.Job, len(jobs))
	for _, j := range jobs {
		log := p.log.With("job", j.ID, "name", j.Name, "worst", j.Worst, "mean", math.Round(j.Mean()*10)/10, "lower_bound", j.LowerBound)
		switch j.State {
		case job.Finished:
			log.Info("job finished", "reason", j.Reason)
		case job.Stopped:
			log.Info("job stopped")
		case job.Running:
			if seen[j.ID] = j; j.Worst != p.seen[j.ID].Worst {
				log.Info("new best")
			}
		}
	}
	p.last, p.seen = time.Now(), seen
	return nil
}

// throttle is a log handler for trouble that may repeat many times a second. It
// passes only warnings and errors, and each message once in troubleInterval, with
// the count of those it held back. It passes nothing once the process is stopping,
// when the database may well be stopping too.
type throttle struct {
	slog.Handler
	process   context.Context
	mu        *sync.Mutex
	byMessage map[string]repeat
}

type repeat struct {
	logged time.Time
	held   int
}

func newThrottle(ctx context.Context, next slog.Handler) throttle {
	return throttle{next, ctx, new(sync.Mutex), map[string]repeat{}}
}

func (t throttle) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && t.process.Err() == nil && t.Handler.Enabled(ctx, level)
}

func (t throttle) Handle(ctx context.Context, record slog.Record) error {
	held, due := t.count(record)
	if !due || !sleep(t.process, signalDelay) {
		return nil
	}
	if held > 0 {
		record = record.Clone()
		record.AddAttrs(slog.Int("repeats_not_logged", held))
	}
	return t.Handler.Handle(ctx, record)
}

// count reports whether a record is to be logged, and how many of its kind were held back before it.
func (t throttle) count(record slog.Record) (held int, due bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	r := t.byMessage[record.Message]
	if record.Time.Sub(r.logged) < troubleInterval {
		t.byMessage[record.Message] = repeat{r.logged, r.held + 1}
		return 0, false
	}
	t.byMessage[record.Message] = repeat{logged: record.Time}
	return r.held, true
}

func (t throttle) WithAttrs(attrs []slog.Attr) slog.Handler {
	return throttle{t.Handler.WithAttrs(attrs), t.process, t.mu, t.byMessage}
}

func (t throttle) WithGroup(name string) slog.Handler {
	return throttle{t.Handler.WithGroup(name), t.process, t.mu, t.byMessage}
}
