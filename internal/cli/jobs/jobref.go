package jobs

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
)

const shortIDLength = 8

// shortID is the one short form of an id. The start of an id is its job's time, and only the end is random.
func shortID(id string) string { return id[max(0, len(id)-shortIDLength):] }

var partOfID = regexp.MustCompile(`^-*([[:xdigit:]]-*){1,32}$`)

// resolveID returns the id of the one job that a user means: by the start of its
// id, or else by its name or the end of its id.
func resolveID(ctx context.Context, client *api.Client, text string) (string, error) {
	if id, err := uuid.Parse(text); err == nil && len(text) >= len(id.String()) {
		return id.String(), nil
	}
	if strings.Trim(text, "-") == "" {
		return "", cmdline.UsageError{Err: errors.New("the job's id is empty")}
	}
	fitting, err := jobsThatFit(ctx, client, text)
	if err != nil {
		return "", err
	}
	switch len(fitting) {
	case 0:
		return "", fmt.Errorf("no job's id starts with %q or ends with it, and none has that name; 'warpath jobs' lists them", text)
	case 1:
		return fitting[0].ID, nil
	}
	var list strings.Builder
	for _, j := range fitting {
		fmt.Fprintf(&list, "\n  %s  %s  %s", j.ID, view.Time(&j.CreatedAt), view.Name(j.Name))
	}
	return "", fmt.Errorf("more than one job fits %q; give the last %d digits of its id:%s", text, shortIDLength, list.String())
}

func jobsThatFit(ctx context.Context, client *api.Client, text string) ([]api.Job, error) {
	byName, byEnd := api.JobFilter{Name: text}, api.JobFilter{IDSuffix: text}
	if !partOfID.MatchString(text) {
		return someJobs(ctx, client, byName)
	}
	starting, err := someJobs(ctx, client, api.JobFilter{IDPrefix: text})
	switch {
	case err != nil || len(starting) == 1:
		return starting, err
	case len(starting) == 0 && len(text) >= shortIDLength:
		return someJobs(ctx, client, byName, byEnd)
	}
	// Some id ends with a few digits by chance. It must not hide a job that is
	// named "2" or "a", nor settle which of several that start so was meant.
	named, err := someJobs(ctx, client, byName)
	switch {
	case err != nil || len(named) > 0:
		return named, err
	case len(starting) > 0:
		return starting, nil
	}
	return someJobs(ctx, client, byEnd)
}

// someJobs returns the newest few of the jobs that each filter picks, and none twice.
func someJobs(ctx context.Context, client *api.Client, filters ...api.JobFilter) (found []api.Job, _ error) {
	for _, filter := range filters {
		jobs, err := take(client.Jobs(ctx, filter), 5)
		// No job has a name that is refused, and an older service takes only the start of an id.
		if err != nil && !hasStatus(err, http.StatusUnprocessableEntity) {
			return nil, err
		}
		for _, j := range jobs {
			if !slices.ContainsFunc(found, func(other api.Job) bool { return other.ID == j.ID }) {
				found = append(found, j)
			}
		}
	}
	return found, nil
}

// completeID completes the first count arguments as jobs' ids or names.
func (r *remote) completeID(count int) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, start string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) >= count {
			return nil, cobra.ShellCompDirectiveDefault
		}
		client, err := r.connect(cmd)
		if err != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		ctx, cancel := context.WithTimeout(cmd.Context(), 2*time.Second)
		defer cancel()
		var offers []cobra.Completion
		jobs, _ := take(client.Jobs(ctx, api.JobFilter{IDPrefix: start}), 100) // with no server there is nothing to offer
		for _, j := range jobs {
			offers = append(offers, cobra.CompletionWithDesc(j.ID, view.Name(j.Name)+", "+string(j.State)))
		}
		if len(offers) == 0 {
			jobs, _ = take(client.Jobs(ctx, api.JobFilter{Search: start}), 100)
			for _, j := range jobs {
				if name := view.Name(j.Name); strings.HasPrefix(name, start) {
					offers = append(offers, cobra.CompletionWithDesc(name, shortID(j.ID)+", "+string(j.State)))
				}
			}
		}
		return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
	}
}
