package remote

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"warpath/api"
)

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
