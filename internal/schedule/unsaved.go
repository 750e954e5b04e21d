package schedule

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/google/uuid"

	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/safefile"
	"warpath/internal/store"
	"warpath/internal/war"
)

// unsaved is a batch's finds, in the file that carries them from a stop to the next start.
// Its counts of attempts stay behind, so a file that is read twice does no harm.
type unsaved struct {
	Job   job.ID
	Owner string
	Finds []store.Find
}

// writeUnsaved writes the finds among results to a new file in a folder that only this account can enter.
func writeUnsaved(dir string, all []*results) error {
	var batches []unsaved
	for _, r := range all {
		if len(r.finds) > 0 {
			batches = append(batches, unsaved{r.job, r.owner, r.finds})
		}
	}
	if len(batches) == 0 {
		return nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return safefile.Write(filepath.Join(dir, uuid.NewString()+".json"), 0o600, func(w io.Writer) error { return json.NewEncoder(w).Encode(batches) })
}

// StoreUnsaved stores what earlier processes left in their Config.Unsaved. A file
// that cannot be stored stays for the next call.
func StoreUnsaved(ctx context.Context, db *store.Store, dir string) (err error) {
	files, _ := os.ReadDir(dir) // mostly there is no such folder
	for _, file := range files {
		if path := filepath.Join(dir, file.Name()); filepath.Ext(path) == ".json" {
			if failure := NewShift(db, 0).storeFile(ctx, path); failure != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", path, failure))
			}
		}
	}
	return err
}

func (s *Shift) storeFile(ctx context.Context, path string) error {
	var batches []unsaved
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, &batches); err != nil {
		return err
	}
	for _, b := range batches {
		r := &results{job: b.Job, owner: b.Owner, finds: b.Finds}
		for _, f := range b.Finds {
			err := f.Deal.Validate()
			if err == nil && f.Moves.Len() > 0 {
				err = war.Replay(f.Deal, f.Moves)
			}
			if err != nil {
				return fmt.Errorf("case %d of job %s: %w", f.Number, b.Job, err)
			}
			r.outcomes = append(r.outcomes, optimize.Outcome{Number: f.Number, Moves: f.Moves, Strategy: f.Strategy, Bound: f.Bound, Release: true})
		}
		if _, err := s.record(ctx, r, slicePatience); err != nil {
			return err
		}
	}
	return os.Remove(path)
}
