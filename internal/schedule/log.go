package schedule

import (
	"context"
	"log/slog"
	"math"
	"sync"
	"time"

	"warpath/internal/job"
	"warpath/internal/postgres"
)

const (
	// progressInterval is the least time between two lines about a new best.
	progressInterval = 2 * time.Second

	// troubleInterval is the least time between two warnings with the same message.
	troubleInterval = 10 * time.Second

	// signalDelay is how much later than Postgres this process may handle a signal that was sent to both.
	signalDelay = 200 * time.Millisecond
)

// logProgress logs a change that has finished a job or lowered its worst.
func (s *Shift) logProgress(was, is job.Job) {
	score := []any{"job", is.ID, "name", is.Name, "worst", is.Worst, "mean", math.Round(is.Mean()*10) / 10, "lower_bound", is.LowerBound}
	s.mu.Lock()
	defer s.mu.Unlock()
	if is.State != was.State {
		s.log.Info("job finished", append(score, "reason", is.Reason)...)
	} else if is.Worst != was.Worst && time.Since(s.logged) > progressInterval {
		s.logged = time.Now()
		s.log.Info("new best", score...)
	}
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
	if !due || !postgres.Sleep(t.process, signalDelay) {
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
