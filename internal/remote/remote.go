// Package remote holds what takes several requests to a running service: finding the
// job that a user means, following it, downloading it, comparing two, and pruning.
// It reaches the service through the api client alone, and prints nothing.
package remote

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"time"

	"warpath/api"
)

// HasStatus reports whether the service refused a request with that status.
func HasStatus(err error, status int) bool {
	problem, refused := errors.AsType[*api.Problem](err)
	return refused && problem.Status == status
}

// Take collects the first n items of a list, or all for an n of 0.
func Take[T any](list iter.Seq2[T, error], n int) ([]T, error) {
	items := []T{}
	for item, err := range list {
		if err != nil {
			return nil, err
		}
		if items = append(items, item); len(items) == n {
			break
		}
	}
	return items, nil
}

// Value returns a field of a reply, or its zero value for null.
func Value[T any](field *T) (value T) {
	if field != nil {
		value = *field
	}
	return value
}

// Prune deletes the caller's jobs that last ran before a time, or with dryRun only lists them.
// After a failure it returns those that it had deleted.
func Prune(ctx context.Context, client *api.Client, before time.Time, dryRun bool) ([]api.Job, error) {
	user, err := client.User(ctx)
	if err != nil {
		return nil, err
	}
	filter := api.JobFilter{Before: before}
	if user.Role == api.RoleWrite {
		filter.Owner = Value(user.Name)
	}
	isOld := func(j api.Job) bool { return j.EndedAt != nil && j.EndedAt.Before(before) }
	pruned := []api.Job{}
	for j, err := range client.Jobs(ctx, filter) {
		if err == nil && isOld(j) && !dryRun {
			// A page of large jobs takes long enough for one to be resumed, so look again.
			if j, err = client.Job(ctx, j.ID); err == nil && isOld(j) {
				err = client.Delete(ctx, j.ID)
			}
		}
		switch {
		case HasStatus(err, http.StatusNotFound): // someone else was quicker
		case err != nil:
			return pruned, err
		case isOld(j):
			pruned = append(pruned, j)
		}
	}
	return pruned, nil
}

const (
	rewatchPause  = time.Second
	rewatchWithin = 5 * time.Minute // how long a server may stay away
)

// Follow reports each change to a job until it is no longer running, and returns it.
// It outlasts a restart of the server, and meanwhile calls away.
func Follow(ctx context.Context, client *api.Client, id string, running func(api.Job), away func()) (api.Job, error) {
	var lostAt time.Time
	for {
		var failure error
		for j, err := range client.Watch(ctx, id) {
			if failure = err; err != nil {
				break
			}
			if j.State != api.StateRunning {
				return j, nil
			}
			lostAt = time.Time{}
			running(j)
		}
		if lostAt.IsZero() {
			lostAt = time.Now()
		}
		if ctx.Err() == nil {
			if !mayPass(failure) || time.Since(lostAt) > rewatchWithin {
				return api.Job{}, failure
			}
			away()
		}
		select {
		case <-ctx.Done():
			return api.Job{}, fmt.Errorf("stopped waiting, but the job goes on; see it with 'warpath status %s'", id)
		case <-time.After(rewatchPause):
		}
	}
}

// mayPass reports whether asking again could succeed.
func mayPass(err error) bool {
	problem, refused := errors.AsType[*api.Problem](err)
	return !refused || problem.Status == http.StatusTooManyRequests || problem.Status >= http.StatusInternalServerError
}
