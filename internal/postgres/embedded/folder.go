package embedded

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
)

// DefaultDir is the data folder to use when none is named: one in the user's
// data folder, or /var/lib/warpath for root, whose home Postgres cannot enter.
func DefaultDir() (string, error) {
	if os.Geteuid() == 0 {
		return "/var/lib/warpath", nil
	}
	base, err := userDataDir()
	if err != nil {
		return "", fmt.Errorf("there is no default data folder, so name one with --data-dir: %w", err)
	}
	return filepath.Join(base, "warpath"), nil
}

func userDataDir() (string, error) {
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%, which does not roam
	case "darwin":
		return os.UserConfigDir() // ~/Library/Application Support
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

func resolve(dir string) (string, error) {
	if dir == "" {
		return DefaultDir()
	}
	return filepath.Abs(dir)
}

func (db *DB) path(file string) string { return filepath.Join(db.Dir, file) }

func (db *DB) cluster() string { return db.path("postgres") }

func (db *DB) pidFile() string { return filepath.Join(db.cluster(), "postmaster.pid") }

// claim makes the data folder and locks it.
func (db *DB) claim() (err error) {
	if db.account, err = findAccount(db.cluster()); err != nil {
		return err
	}
	if err := db.account.makeDataDir(db.Dir); err != nil {
		return err
	}
	// One folder has one name, by which its server and its socket are recognised.
	if db.Dir, err = filepath.EvalSymlinks(db.Dir); err != nil {
		return err
	}
	db.lock = flock.New(db.path("lock"))
	locked, err := db.lock.TryLock()
	if err != nil {
		return fmt.Errorf("locking the data folder: %w", err)
	}
	if !locked {
		return fmt.Errorf("the data folder %s is in use by another warpath; stop that one, choose another --data-dir, or join it with the URL from 'warpath db-url'", db.Dir)
	}
	return nil
}

// createCluster runs initdb in a side folder, so that a crash never leaves half a cluster.
func (db *DB) createCluster(ctx context.Context) error {
	if entries, _ := os.ReadDir(db.cluster()); len(entries) > 0 {
		return fmt.Errorf("%s is not empty, and is not a Postgres cluster: it has no PG_VERSION", db.cluster())
	}
	db.Log.Info("creating the database", "dir", db.Dir)
	unfinished, _ := filepath.Glob(db.path("initdb-*"))
	for _, dir := range unfinished {
		_ = os.RemoveAll(dir) // litter at worst
	}
	free := freeSpace(db.Dir)
	if free < minimumDisk {
		return fmt.Errorf("a new database needs %d MB, and the disk of %s has %d MB free; make room, or choose another --data-dir",
			minimumDisk/megabyte, db.Dir, free/megabyte)
	}
	side, err := os.MkdirTemp(db.Dir, "initdb-")
	if err != nil {
		return err
	}
	if err := db.account.own(side); err != nil {
		return err
	}
	args := append([]string{"-D", side, "-U", name, "-E", "UTF8", "--locale=C"}, db.endpoint.initdbArgs...)
	if free < smallDisk {
		args = append(args, "--wal-segsize=1")
	}
	if db.NoSync {
		args = append(args, "--no-sync")
	}
	if output, err := db.command(ctx, db.bin, "initdb", args...).CombinedOutput(); err != nil {
		return errors.Join(fmt.Errorf("initdb: %w\n%s", err, output), os.RemoveAll(side))
	}
	_ = os.Remove(db.cluster()) // if it is there, it is empty
	return os.Rename(side, db.cluster())
}
