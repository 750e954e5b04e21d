package remote

import (
	"context"
	"net/http"
	"time"

	"warpath/api"
)

// Prune deletes the caller's old jobs that are not running, or with dryRun only lists them.
// After a failure it returns those that it had deleted.
func Prune(ctx context.Context, client *api.Client, age time.Duration, dryRun bool) ([]api.Job, error) {
	user, err := client.User(ctx)
	if err != nil {
		return nil, err
	}
	filter := api.JobFilter{Before: time.Now().Add(-age)}
	if user.Role == api.RoleWrite && user.Name != nil {
		filter.Owner = *user.Name
	}
	pruned := []api.Job{}
	for j, err := range client.Jobs(ctx, filter) {
		if err == nil && j.State != api.StateRunning && !dryRun {
			j, err = deleteUnlessRunning(ctx, client, j.ID)
		}
		switch {
		case HasStatus(err, http.StatusNotFound): // someone else was quicker
		case err != nil:
			return pruned, err
		case j.State != api.StateRunning:
			pruned = append(pruned, j)
		}
	}
	return pruned, nil
}

// deleteUnlessRunning looks at a job again first: a page of large jobs takes long enough for one to be resumed.
func deleteUnlessRunning(ctx context.Context, client *api.Client, id string) (api.Job, error) {
	j, err := client.Job(ctx, id)
	if err != nil || j.State == api.StateRunning {
		return j, err
	}
	return j, client.Delete(ctx, id)
}
