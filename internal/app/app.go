// Package app assembles a running service from its parts: the database, the workers,
// the metrics and the HTTP server. It reads no flags and prints nothing but its log.
package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"warpath/internal/deals"
	"warpath/internal/job"
	"warpath/internal/metrics"
	"warpath/internal/postgres"
	"warpath/internal/postgres/embedded"
	"warpath/internal/schedule"
	"warpath/internal/search/sweep"
	"warpath/internal/server"
	"warpath/internal/store"
	"warpath/internal/war"
)

// Config describes one process of a service.
type Config struct {
	DatabaseURL string // empty means the embedded database in DataDir
	DataDir     string
	Workers     int
	Version     string
	Log         *slog.Logger

	// Listener, if there is one, serves health and metrics, and with API the jobs and the page too.
	Listener   net.Listener
	API        bool
	Access     server.Access
	TimeLimits job.TimeLimits

	// Demo submits the standard set, unless an earlier start did.
	Demo bool

	// Ready is called once the database is open, before any request is answered. It gets
	// the embedded database's folder, if that is in use, and the demo's job, if it was asked for.
	Ready func(dataDir string, demo job.Job) error
}

// Run runs the process until ctx ends. The embedded database stops last, once the
// workers have stored what they found.
func Run(ctx context.Context, c Config) (err error) {
	var dataDir, unsaved string
	database := postgres.Config{URL: c.DatabaseURL, Log: c.Log}
	if c.DatabaseURL == "" {
		local, startErr := embedded.Start(ctx, embedded.Config{Dir: c.DataDir, Log: c.Log})
		if startErr != nil {
			return startErr
		}
		defer func() { err = errors.Join(err, local.Stop()) }()
		database.URL, dataDir, unsaved = local.URL(), local.Dir, filepath.Join(local.Dir, "unsaved")
		database.Space, database.Full, database.Trouble = local.Space, local.Full, local.Trouble
	}
	db, err := schedule.Open(ctx, database)
	if err != nil {
		return err
	}
	defer db.Close()
	db.TimeLimits = c.TimeLimits
	if err := schedule.StoreUnsaved(ctx, db, unsaved); err != nil && ctx.Err() == nil {
		c.Log.Warn("results from before the last stop cannot be stored; the next start tries again", "error", err)
	}
	var demoJob job.Job
	if c.Demo {
		if demoJob, _, err = db.Submit(ctx, demo()); err != nil {
			return fmt.Errorf("submitting the demo: %w", err)
		}
	}
	if err := c.Ready(dataDir, demoJob); err != nil {
		return err
	}
	defer c.Log.Info("stopped")
	return c.work(ctx, db, unsaved)
}

// work runs the parts side by side, until ctx ends or one of them fails.
func (c Config) work(ctx context.Context, db *store.Store, unsaved string) error {
	gauges := metrics.New(metrics.Process{Version: c.Version, Kernel: sweep.Kernel(), Workers: c.Workers})
	gauges.WatchDatabase(db.Pool(), db.Ping)
	if c.API {
		gauges.WatchJobs(db.Monitored)
	}

	schedule.MakeRoom(c.Workers)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return db.WatchSchema(ctx) })
	group.Go(func() error {
		return schedule.Run(ctx, db, schedule.Config{
			Workers: c.Workers, Version: c.Version, Kernel: sweep.Kernel(), Unsaved: unsaved, Observe: gauges.ObserveAttempt, Log: c.Log,
		})
	})
	if c.Listener != nil {
		config := server.Config{Store: db, Metrics: gauges, Log: c.Log, Access: c.Access, MonitorOnly: !c.API}
		group.Go(func() error { return server.New(config).Serve(ctx, c.Listener) })
	}
	return group.Wait()
}

// demo is the standard set. Its key is what makes a later start find the same job.
func demo() job.Submission {
	submission := job.Submission{Options: job.Options{Name: "standard set"}, Layout: string(deals.Lines), Key: "warpath-demo"}
	for deal := range war.StandardSet.Deals() {
		submission.Deals = append(submission.Deals, job.NamedDeal{Deal: deal})
	}
	return submission
}
