package remote

import (
	"context"
	"net/http"
	"time"

	"warpath/api"
)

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
