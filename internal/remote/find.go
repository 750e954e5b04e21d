package remote

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"warpath/api"
	"warpath/internal/textfile"
)

// Intent is what a command means to do with a job.
type Intent bool

// The intents. Some job's id starts or ends with a few digits by chance, so only Read may go by so few.
const (
	Read   Intent = false
	Change Intent = true
)

const shortIDLength = 8

// ShortID is the one short form of an id. The start of an id is its job's time, and only the end is random.
func ShortID(id string) string { return id[max(0, len(id)-shortIDLength):] }

var partOfID = regexp.MustCompile(`^-*([[:xdigit:]]-*){1,32}$`)

// Find returns the one job that a user means: by its name, or the start or the end of its id.
func Find(ctx context.Context, client *api.Client, text string, intent Intent) (api.Job, error) {
	if id, err := uuid.Parse(text); err == nil && len(text) >= len(id.String()) {
		return client.Job(ctx, id.String())
	}
	byName, byStart, byEnd := api.JobFilter{Name: text}, api.JobFilter{IDPrefix: text}, api.JobFilter{IDSuffix: text}
	tries, missing := [][]api.JobFilter{{byName}, {byStart}, {byEnd}}, "no job's id starts with %q or ends with it, and none has that name"
	switch {
	case !partOfID.MatchString(text):
		tries = tries[:1]
	case len(strings.ReplaceAll(text, "-", "")) >= shortIDLength:
		tries = [][]api.JobFilter{{byName, byStart, byEnd}}
	case intent == Change:
		tries, missing = tries[:1], "no job is named %q, and to change a job by its id, give at least 8 digits of that"
	}
	for _, filters := range tries {
		switch fitting, err := someJobs(ctx, client, filters); {
		case err != nil:
			return api.Job{}, err
		case len(fitting) == 1:
			return fitting[0], nil
		case len(fitting) > 1:
			return api.Job{}, ambiguous(text, fitting)
		}
	}
	return api.Job{}, fmt.Errorf(missing+"; 'warpath jobs' lists them", text)
}

// someJobs returns the newest few of the jobs that each filter picks, and none twice.
func someJobs(ctx context.Context, client *api.Client, filters []api.JobFilter) (found []api.Job, _ error) {
	for _, filter := range filters {
		jobs, err := Take(client.Jobs(ctx, filter), 5)
		if err != nil {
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

func ambiguous(text string, fitting []api.Job) error {
	var list strings.Builder
	for _, j := range fitting {
		fmt.Fprintf(&list, "\n  %s  %s  %s", j.ID, j.CreatedAt.Local().Format(time.DateTime), textfile.Printable(cmp.Or(Value(j.Name), "-")))
	}
	return fmt.Errorf("more than one job fits %q; give the last %d digits of its id:%s", text, shortIDLength, list.String())
}
