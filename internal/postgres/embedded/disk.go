package embedded

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync/atomic"
)

const (
	megabyte = 1 << 20

	// A new cluster needs this much, and on a small disk it gets small segments of WAL.
	minimumDisk = 64 * megabyte
	smallDisk   = 1024 * megabyte

	lowWater  = 2 * megabyte // with less free, the disk is full
	highWater = 8 * megabyte // with this much free beside the reserve, it no longer is

	// unknownSpace stands for the free space of a file system that does not tell.
	unknownSpace = 1 << 50

	minReserve    = 8 * megabyte
	maxReserve    = 64 * megabyte
	defaultMaxWAL = 1024 * megabyte
)

// disk keeps the server alive on a disk that fills up.
//
// Postgres panics when it cannot write its write-ahead log (WAL), and can neither
// recover nor delete a row without writing more. So the WAL is kept to a share of
// the disk, and a file holds some space in reserve. When the disk is full the file
// goes, and transactions become read-only by default, which keeps that space for
// recovery and for deletions. When the file fits again, all is as before.
type disk struct {
	dir, walDir string
	segment     int64 // the size of a file of WAL
	reserve     int64
	maxWAL      atomic.Int64 // of the server that is running
	full        atomic.Bool
}

// newDisk takes a reserve that suits the space that there is now.
func newDisk(dir, cluster string) *disk {
	d := &disk{dir: dir, walDir: filepath.Join(cluster, "pg_wal")}
	_ = os.Remove(d.reserveFile()) // there is none the first time
	var wal int64
	wal, d.segment = d.walSize()
	d.reserve = max(min((freeSpace(dir)+wal)/4, maxReserve), 2*d.segment, minReserve)
	d.full.Store(!d.takeReserve())
	return d
}

func (d *disk) reserveFile() string { return filepath.Join(d.dir, "reserve") }

func (d *disk) walSize() (total, largest int64) {
	entries, _ := os.ReadDir(d.walDir) // Postgres reports a folder that cannot be read
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			total, largest = total+info.Size(), max(largest, info.Size())
		}
	}
	return total, largest
}

// tend gives up the reserve or takes it back, and reports whether it did either.
func (d *disk) tend(outOfSpace bool) (changed bool) {
	switch full := d.full.Load(); {
	case !full && (outOfSpace || freeSpace(d.dir) < lowWater):
		_ = os.Remove(d.reserveFile()) // someone may have been quicker
		d.full.Store(true)
	case full && !outOfSpace && d.takeReserve():
		d.full.Store(false)
	default:
		return false
	}
	return true
}

func (d *disk) takeReserve() bool {
	if freeSpace(d.dir) < d.reserve+highWater {
		return false
	}
	file, err := os.OpenFile(d.reserveFile(), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return false
	}
	// Taking more for a moment also finds a quota, which the free space does not show.
	if err := errors.Join(allocate(file, d.reserve+highWater), file.Truncate(d.reserve), file.Close()); err != nil {
		_ = os.Remove(file.Name())
		return false
	}
	return true
}

// fill writes bytes that no file system can compress.
func fill(file *os.File, size int64) error {
	_, err := io.CopyN(file, rand.NewChaCha8([32]byte{}), size)
	return err
}

// lack is how many more bytes must be free before the server writes again, or 0 if it does.
func (d *disk) lack() int64 {
	if !d.full.Load() {
		return 0
	}
	return max(1, d.reserve+highWater-freeSpace(d.dir))
}

// settings are what the server must be started with, as the disk is now.
func (d *disk) settings() (settings []string) {
	wal, _ := d.walSize()
	maxWAL := max(min((freeSpace(d.dir)+wal)/6, defaultMaxWAL), 2*d.segment)
	d.maxWAL.Store(maxWAL)
	if d.full.Load() {
		settings = []string{
			"default_transaction_read_only=on",
			"log_min_error_statement=panic", // the workers keep trying
			// A vacuum returns the space of deleted rows, if they lay at the end of their files.
			"autovacuum_naptime=5s", "autovacuum_vacuum_scale_factor=0",
		}
	}
	if maxWAL < defaultMaxWAL && d.segment >= megabyte {
		settings = append(settings, "checkpoint_warning=0",
			fmt.Sprintf("max_wal_size=%dMB", maxWAL/megabyte), fmt.Sprintf("min_wal_size=%dMB", 2*d.segment/megabyte))
	}
	return settings
}

// Space returns how many bytes the disk must have free to take so many bytes of
// new rows, which pass through the WAL too, and how many it has.
func (db *DB) Space(rows int64) (needed, free int64) {
	wal, _ := db.disk.walSize()
	growth := max(0, 2*db.disk.maxWAL.Load()-wal) // a burst of writes overshoots the limit
	return rows + min(rows, growth) + 2*lowWater, freeSpace(db.Dir)
}
