package service

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"warpath/internal/cli/cmdline"
	"warpath/internal/deals"
	"warpath/internal/job"
	"warpath/internal/postgres/embedded"
	"warpath/internal/store"
	"warpath/internal/war"
)

// demoKey is the demo job's idempotency key, which is what makes a second --demo find the first one's job.
const demoKey = "warpath-demo"

type serveCommand struct {
	service
	dataDir string
	demo    bool
}

func newServeCommand() *cobra.Command {
	var s serveCommand
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the API, the page and the workers",
		Long: `Run the API, the page and the workers. With no --database-url, jobs are kept
in a private Postgres in the data folder. --workers 0 runs the API alone.

` + envHelp,
		Example: `  warpath serve --demo
  warpath serve --listen :8080 --token-file token.txt --database-url postgres://db/warpath`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return unlessInterrupted(cmd.Context(), s.serve(cmd))
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&s.address, "listen", cmdline.DefaultListen, "the `address` to serve on")
	flags.StringVar(&s.databaseURL, "database-url", "", "keep jobs in the Postgres at this `URL`")
	addDataDirFlag(cmd, &s.dataDir)
	flags.BoolVar(&s.demo, "demo", false, "submit the standard set, unless an earlier --demo did")
	flags.Var(cmdline.Limit(&s.timeLimits.Default), "default-time-limit",
		"give this `duration` to a job that is submitted or resumed with no time limit (default: the maximum)")
	flags.Var(cmdline.Limit(&s.timeLimits.Max), "max-time-limit", "refuse a time limit longer than this `duration`, and none")
	s.addFlags(cmd)
	cmd.MarkFlagsMutuallyExclusive("database-url", "data-dir")
	return cmd
}

func (s *serveCommand) serve(cmd *cobra.Command) (err error) {
	if s.address == "" {
		return cmdline.UsageError{Err: errors.New("--listen needs an address, such as " + cmdline.DefaultListen)}
	}
	if err := s.prepare(cmd, "database-url|data-dir", "demo", "default-time-limit", "max-time-limit"); err != nil {
		return err
	}
	defer s.release()

	ctx, kept := cmd.Context(), "the Postgres of --database-url"
	config := store.Config{URL: s.databaseURL, Log: s.log}
	if s.databaseURL == "" {
		local, startErr := embedded.Start(ctx, embedded.Config{Dir: s.dataDir, Log: s.log})
		if startErr != nil {
			return startErr
		}
		defer func() { err = errors.Join(err, local.Stop()) }()
		config.URL, config.Space, config.Trouble, kept = local.URL(), local.Space, local.Trouble, local.Dir
	}
	db, err := config.Open(ctx)
	if err != nil {
		return err
	}
	defer db.Close()

	banner := fmt.Sprintf("Warpath is ready. Ctrl-C stops it.\n  Page      %[1]s/\n  Jobs      %[1]s/v1/jobs\n"+
		"  Contract  %[1]s/openapi.yaml\n  Metrics   %[1]s/metrics\n  Data      %[2]s\n", s.url, kept)
	if s.demo {
		demo, err := submitDemo(ctx, db, s.timeLimits.Usual())
		if err != nil {
			return fmt.Errorf("submitting the demo: %w", err)
		}
		banner += fmt.Sprintf("  Demo job  %s/v1/jobs/%s (%s)\n", s.url, demo.ID, demo.State)
	}
	if !s.logJSON {
		fmt.Fprint(cmd.ErrOrStderr(), banner)
	}
	return s.run(cmd, db, true)
}

func submitDemo(ctx context.Context, db *store.Store, timeLimit time.Duration) (job.Job, error) {
	submission := job.Submission{Options: job.Options{Name: "standard set"}, Layout: string(deals.Lines), Key: demoKey}
	for deal := range war.StandardSet.Deals() {
		submission.Deals = append(submission.Deals, job.NamedDeal{Deal: deal})
	}
	demo, created, err := db.Submit(ctx, submission)
	if !created || timeLimit == 0 {
		return demo, err
	}
	// The limit is no part of the submission, or the key would not fit it once the limit is changed.
	return db.Resume(ctx, demo.ID, job.Options{Limits: job.Limits{TimeLimit: timeLimit}})
}
