package metrics

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
)

// databaseTimeout is how long a scrape waits for the database. Collectors run
// side by side, so a scrape fits Prometheus's timeout even if the database hangs.
const databaseTimeout = 2 * time.Second

var (
	databaseUp = prometheus.NewDesc("warpath_database_up",
		"1 if this process could use the database during the scrape, and 0 if it was away or read-only.", nil, nil)
	poolConnections = prometheus.NewDesc("warpath_database_connections",
		"Connections in the pool, by state.", []string{"state"}, nil)
	poolLimit = prometheus.NewDesc("warpath_database_max_connections",
		"The most connections that the pool may hold.", nil, nil)
	poolAcquires = prometheus.NewDesc("warpath_database_acquires_total",
		"Connections taken from the pool.", nil, nil)
	poolWait = prometheus.NewDesc("warpath_database_wait_seconds_total",
		"Time spent waiting for a connection because the pool had none idle.", nil, nil)
)

// WatchDatabase reports the pool's statistics, and at each scrape whether check
// passes. Call it at most once.
func (m *Metrics) WatchDatabase(pool *pgxpool.Pool, check func(context.Context) error) {
	m.registry.MustRegister(databaseCollector{pool, check})
}

type databaseCollector struct {
	pool  *pgxpool.Pool
	check func(context.Context) error
}

func (databaseCollector) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{databaseUp, poolConnections, poolLimit, poolAcquires, poolWait} {
		out <- desc
	}
}

func (c databaseCollector) Collect(out chan<- prometheus.Metric) {
	stat := c.pool.Stat()
	out <- gauge(poolConnections, float64(stat.AcquiredConns()), "in_use")
	out <- gauge(poolConnections, float64(stat.IdleConns()), "idle")
	out <- gauge(poolConnections, float64(stat.ConstructingConns()), "connecting")
	out <- gauge(poolLimit, float64(stat.MaxConns()))
	out <- counter(poolAcquires, float64(stat.AcquireCount()))
	out <- counter(poolWait, stat.EmptyAcquireWaitTime().Seconds())

	ctx, cancel := context.WithTimeout(context.Background(), databaseTimeout)
	defer cancel()
	out <- gauge(databaseUp, oneIf(c.check(ctx) == nil))
}

func gauge(desc *prometheus.Desc, value float64, labels ...string) prometheus.Metric {
	return prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
}

func counter(desc *prometheus.Desc, value float64, labels ...string) prometheus.Metric {
	return prometheus.MustNewConstMetric(desc, prometheus.CounterValue, value, labels...)
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
