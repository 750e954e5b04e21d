package safefile

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// Lock keeps other callers from a file between its reading and its replacing. The lock
// is on the folder, since the file itself is replaced. Saving matters more than the lock,
// so Lock goes on without one that the system lacks, or that another program holds for long.
func Lock(path string) (unlock func()) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	lock := flock.New(filepath.Dir(resolve(path)), flock.SetFlag(os.O_RDONLY))
	_, _ = lock.TryLockContext(ctx, 5*time.Millisecond)
	return func() { _ = lock.Close() }
}
