package metrics

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"

	"warpath/internal/job"
)

// databaseTimeout is how long a scrape waits for the database. Collectors run
// side by side, so a scrape fits Prometheus's timeout even if the database hangs.
const databaseTimeout = 2 * time.Second

// collector reports what it reads from the database at each scrape.
type collector func(context.Context, report)

// Describe names no series beforehand, since they come and go with the jobs.
func (collector) Describe(chan<- *prometheus.Desc) {}

func (c collector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), databaseTimeout)
	defer cancel()
	c(ctx, report{out: out})
}

// report sends series that have a prefix to their names, and labels in common.
type report struct {
	out    chan<- prometheus.Metric
	prefix string
	labels prometheus.Labels
}

// add sends a series, which may have one more label, given as its name and value.
func (r report) add(kind prometheus.ValueType, name, help string, value float64, label ...string) {
	names, values := label[:len(label)/2], label[len(label)/2:]
	r.out <- prometheus.MustNewConstMetric(prometheus.NewDesc(r.prefix+name, help, names, r.labels), kind, value, values...)
}

const gauge, counter = prometheus.GaugeValue, prometheus.CounterValue

// WatchDatabase reports the pool's statistics, and at each scrape whether check
// passes. Call it at most once.
func (m *Metrics) WatchDatabase(pool *pgxpool.Pool, check func(context.Context) error) {
	m.registry.MustRegister(collector(func(ctx context.Context, r report) {
		r.prefix = "warpath_database_"
		stat := pool.Stat()
		for state, count := range map[string]int32{"in_use": stat.AcquiredConns(), "idle": stat.IdleConns(), "connecting": stat.ConstructingConns()} {
			r.add(gauge, "connections", "Connections in the pool, by state.", float64(count), "state", state)
		}
		r.add(gauge, "max_connections", "The most connections that the pool may hold.", float64(stat.MaxConns()))
		r.add(counter, "acquires_total", "Connections taken from the pool.", float64(stat.AcquireCount()))
		r.add(counter, "wait_seconds_total", "Time spent waiting for a connection because the pool had none idle.", stat.EmptyAcquireWaitTime().Seconds())
		r.add(gauge, "up", "1 if this process could use the database during the scrape, and 0 if it was away or read-only.", oneIf(check(ctx) == nil))
	}))
}

// WatchJobs reports the jobs that list returns at each scrape, which must be
// distinct. While list fails there are no job series. Call it at most once.
func (m *Metrics) WatchJobs(list func(context.Context) ([]job.Job, error)) {
	m.registry.MustRegister(collector(func(ctx context.Context, r report) {
		jobs, err := list(ctx)
		if err != nil {
			r.out <- prometheus.NewInvalidMetric(prometheus.NewInvalidDesc(err), err)
			return
		}
		for _, j := range jobs {
			r.prefix, r.labels = "warpath_job_", prometheus.Labels{"job_id": j.ID.String(), "name": j.Name} // Prometheus owns the label job
			r.addJob(j)
		}
	}))
}

func (r report) addJob(j job.Job) {
	for status, count := range map[string]int{"unsolved": j.Cases - j.Solved, "solved": j.Solved - j.Optimal, "optimal": j.Optimal} {
		r.add(gauge, "cases", "The job's cases that are unsolved, solved but not proven, and proven optimal.", float64(count), "status", status)
	}
	r.add(gauge, "lower_bound_rounds", "The highest proven lower bound of the job's cases. No worst length is below it.", float64(j.LowerBound))
	r.add(gauge, "running", "1 while the job is running, and 0 when it is stopped or finished.", oneIf(j.State == job.Running))
	r.add(gauge, "priority", "The job's weight when running jobs share the search time.", float64(j.Priority))
	r.add(counter, "attempts_total", "Attempts on the job's cases, by all workers.", float64(j.Attempts))
	r.add(gauge, "created_timestamp_seconds", "When the job was submitted.", unixSeconds(j.CreatedAt))
	r.add(gauge, "started_timestamp_seconds", "When the job was submitted or last resumed.", unixSeconds(j.StartedAt))
	r.add(gauge, "read_timestamp_seconds",
		"When the job's series were read from the database. Of a renamed job's series, the latest has its present name.", unixSeconds(time.Now()))
	if j.Solved > 0 {
		r.add(gauge, "mean_rounds", "Mean rounds of the job's solutions. Absent until a case is solved.", j.Mean())
	}
	if j.Complete() {
		const absent = " Absent until every case is solved."
		r.add(gauge, "worst_rounds", "Rounds in the job's longest solution."+absent, float64(j.Worst))
		r.add(gauge, "last_improvement_timestamp_seconds", "When the job's objective last improved."+absent, unixSeconds(j.ImprovedAt))
		r.add(gauge, "score", "The job's worst length, its total length or its number of proofs, as its objective says."+absent,
			float64(j.Objective.Of(j.Score)), "objective", string(j.Objective))
	}
}

func unixSeconds(t time.Time) float64 { return float64(t.UnixMilli()) / 1000 }

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
