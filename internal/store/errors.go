package store

import (
	"fmt"

	"warpath/internal/job"
)

func errNoJob(id job.ID) error { return job.Errorf(job.NotFound, "there is no job %s", id) }

func errDamaged(number int, err error) error {
	return fmt.Errorf("stored case %d is damaged: %w", number, err)
}
