package postgres

import "context"

const FrozenSweeps = frozenSweeps

// Sweeper returns a function that makes one sweep for frozen writers, without the wait.
func (db *DB) Sweeper() func(context.Context) {
	var seen map[stall]int
	return func(ctx context.Context) { seen = db.endFrozenWriters(ctx, seen) }
}
