package metrics

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"warpath/internal/job"
)

var (
	jobScore = jobDesc("score",
		"The job's worst length, its total length or its number of proofs, as its objective says. Absent until every case is solved.", "objective")
	jobPriority = jobDesc("priority",
		"The job's weight when running jobs share the search time.")
	jobWorst = jobDesc("worst_rounds",
		"Rounds in the job's longest solution. Absent until every case is solved.")
	jobMean = jobDesc("mean_rounds",
		"Mean rounds of the job's solutions. Absent until a case is solved.")
	jobBound = jobDesc("lower_bound_rounds",
		"The highest proven lower bound of the job's cases. No worst length is below it.")
	jobCases = jobDesc("cases",
		"The job's cases that are unsolved, solved but not proven, and proven optimal.", "status")
	jobRunning = jobDesc("running",
		"1 while the job is running, and 0 when it is stopped or finished.")
	jobAttempts = jobDesc("attempts_total",
		"Attempts on the job's cases, by all workers.")
	jobCreated = jobDesc("created_timestamp_seconds",
		"When the job was submitted.")
	jobStarted = jobDesc("started_timestamp_seconds",
		"When the job was submitted or last resumed.")
	jobRead = jobDesc("read_timestamp_seconds",
		"When the job's series were read from the database. Of a renamed job's series, the latest has its present name.")
	jobImproved = jobDesc("last_improvement_timestamp_seconds",
		"When the job's objective last improved. Absent until every case is solved.")
)

// jobDesc describes a series of each job. The label is job_id, because Prometheus owns job.
func jobDesc(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc("warpath_job_"+name, help, append([]string{"job_id", "name"}, labels...), nil)
}

// WatchJobs reports the jobs that list returns at each scrape, which must be
// distinct. While list fails there are no job series. Call it at most once.
func (m *Metrics) WatchJobs(list func(context.Context) ([]job.Job, error)) {
	m.registry.MustRegister(jobCollector(list))
}

type jobCollector func(context.Context) ([]job.Job, error)

func (jobCollector) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{
		jobScore, jobPriority, jobWorst, jobMean, jobBound, jobCases, jobRunning, jobAttempts, jobCreated, jobStarted, jobRead, jobImproved,
	} {
		out <- desc
	}
}

func (list jobCollector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), databaseTimeout)
	defer cancel()
	jobs, err := list(ctx)
	if err != nil {
		out <- prometheus.NewInvalidMetric(jobWorst, err)
		return
	}
	for _, j := range jobs {
		id := j.ID.String()
		out <- gauge(jobBound, float64(j.LowerBound), id, j.Name)
		out <- gauge(jobCases, float64(j.Cases-j.Solved), id, j.Name, "unsolved")
		out <- gauge(jobCases, float64(j.Solved-j.Optimal), id, j.Name, "solved")
		out <- gauge(jobCases, float64(j.Optimal), id, j.Name, "optimal")
		out <- gauge(jobRunning, oneIf(j.State == job.Running), id, j.Name)
		out <- gauge(jobPriority, float64(j.Priority), id, j.Name)
		out <- counter(jobAttempts, float64(j.Attempts), id, j.Name)
		out <- gauge(jobCreated, unixSeconds(j.CreatedAt), id, j.Name)
		out <- gauge(jobStarted, unixSeconds(j.StartedAt), id, j.Name)
		out <- gauge(jobRead, unixSeconds(time.Now()), id, j.Name)
		if j.Solved > 0 {
			out <- gauge(jobMean, j.Mean(), id, j.Name)
		}
		if j.Complete() {
			out <- gauge(jobScore, float64(j.Objective.Of(j.Score)), id, j.Name, string(j.Objective))
			out <- gauge(jobWorst, float64(j.Worst), id, j.Name)
			out <- gauge(jobImproved, unixSeconds(j.ImprovedAt), id, j.Name)
		}
	}
}

func unixSeconds(t time.Time) float64 {
	return float64(t.UnixMilli()) / 1000
}
