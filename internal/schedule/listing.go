package schedule

import (
	"context"
	"os"
	"time"

	"github.com/google/uuid"

	"warpath/internal/job"
	"warpath/internal/store"
)

// stayListed keeps the process in the list of workers until ctx ends.
func (c *crew) stayListed(ctx context.Context) {
	host, _ := os.Hostname() // a host with no name still works
	self := job.Worker{
		ID: uuid.Must(uuid.NewV7()), Host: job.NameOfFile(host),
		Version: c.Version, Kernel: c.Kernel, Slots: c.Workers, StartedAt: time.Now(),
	}
	for listed := true; listed; listed = sleep(ctx, store.Heartbeat) {
		if err := c.store.Announce(ctx, self); err != nil && ctx.Err() == nil {
			c.trouble.Warn("this process cannot list itself among the workers", "error", err)
		}
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = c.store.Withdraw(ctx, self.ID) // failing that, the entry expires
}
