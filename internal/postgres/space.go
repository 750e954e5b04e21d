package postgres

const megabyte = 1 << 20

// Reservation is room on the database's disk for rows that are about to be written.
type Reservation struct {
	db        *DB
	size, all int64 // its own bytes, and those of every reservation that was held when it was made
}

// Reserve counts so many bytes of rows as taken until the reservation is released.
func (db *DB) Reserve(size int64) Reservation { return Reservation{db, size, db.claimed.Add(size)} }

// Release gives the room back.
func (r Reservation) Release() { r.db.claimed.Add(-r.size) }

// Check fails if the disk is known to lack the room, given the bytes that are free
// inside the tables' files. Rows that go there still pass through the WAL.
func (r Reservation) Check(inTables int64) error {
	needed, free := r.db.config.Space(r.all)
	if needed -= min(r.all, inTables); needed <= free {
		return nil
	}
	return Unavailablef("there is not enough space for this job: it needs %d MB on the database's disk, which has %d MB free; delete jobs or make room",
		(needed+megabyte-1)/megabyte, free/megabyte)
}
