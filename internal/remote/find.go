package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"warpath/api"
	"warpath/internal/textfile"
)

const shortIDLength = 8

// ShortID is the one short form of an id. The start of an id is its job's time, and only the end is random.
func ShortID(id string) string { return id[max(0, len(id)-shortIDLength):] }

var partOfID = regexp.MustCompile(`^-*([[:xdigit:]]-*){1,32}$`)

// Find returns the id of the one job that a user means: by the start of its
// id, or else by its name or the end of its id.
func Find(ctx context.Context, client *api.Client, text string) (string, error) {
	if id, err := uuid.Parse(text); err == nil && len(text) >= len(id.String()) {
		return id.String(), nil
	}
	if strings.Trim(text, "-") == "" {
		return "", errors.New("the job's id is empty")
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
		fmt.Fprintf(&list, "\n  %s  %s  %s", j.ID, j.CreatedAt.Local().Format(time.DateTime), textfile.Printable(*cmp.Or(j.Name, new("-"))))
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
		jobs, err := Take(client.Jobs(ctx, filter), 5)
		// No job has a name that is refused, and an older service takes only the start of an id.
		if err != nil && !HasStatus(err, http.StatusUnprocessableEntity) {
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
