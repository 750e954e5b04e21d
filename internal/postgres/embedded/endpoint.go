package embedded

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5/pgconn"
)

const connectTimeout = 5 * time.Second

// endpoint is how the server is reached, and by whom.
type endpoint struct {
	initdbArgs, serverArgs []string

	authority string
	query     string
	socketDir string
}

func (e endpoint) url(database string) string {
	return "postgres://" + e.authority + "/" + database + "?" + e.query
}

// URL is where the server takes connections, from this user and root only.
// Outside Windows it is the same at every start.
func (db *DB) URL() string { return db.endpoint.url(name) }

// URL returns the URL of the server that some process is running in a data
// folder. An empty dir means DefaultDir. Like Start, it removes the PG* variables.
func URL(ctx context.Context, dir string) (string, error) {
	forgetOtherServers()
	dir, err := resolve(dir)
	if err != nil {
		return "", err
	}
	// The process that runs the server holds the lock. Nothing is created here, so asking leaves no trace.
	lock := flock.New(filepath.Join(dir, "lock"), flock.SetFlag(os.O_RDONLY))
	text, err := os.ReadFile(filepath.Join(dir, "url"))
	url := strings.TrimSpace(string(text))
	switch {
	case errors.Is(err, os.ErrPermission):
		return "", fmt.Errorf("the database in %s belongs to another user: %w", dir, err)
	case errors.Is(err, os.ErrNotExist):
		err = errors.New("it is still starting or stopping")
	case err != nil:
		return "", err
	default:
		if err = reach(ctx, url); err == nil {
			return url, nil
		}
	}
	if free, lockErr := lock.TryRLock(); free || errors.Is(lockErr, os.ErrNotExist) {
		return "", errors.Join(fmt.Errorf("no database is running in %s; start one with 'warpath serve'", dir), lock.Unlock())
	}
	return "", fmt.Errorf("warpath is running in %s, but its database takes no connection: %w%s", dir, err, lastFatalIn(filepath.Join(dir, "postgres.log")))
}

// forgetOtherServers removes libpq's variables, such as PGSERVICE and PGOPTIONS. They are
// meant for some other server, and the driver has no way to be told to ignore them.
func forgetOtherServers() {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "PG") {
			os.Unsetenv(name)
		}
	}
}

// reach makes a new connection, and closes it.
func reach(ctx context.Context, url string) error {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	conn, err := pgconn.Connect(ctx, url)
	if err == nil {
		_ = conn.Close(ctx) // it has shown all that it can
	}
	return err
}

// lastFatalIn quotes a log's last FATAL or PANIC line as the end of a message, or returns "".
func lastFatalIn(path string) (quote string) {
	text, _ := os.ReadFile(path)
	for line := range strings.Lines(string(text)) {
		if fatal := fatalIn(line); fatal != "" {
			quote = "; the last failure in " + path + " is: " + fatal
		}
	}
	return quote
}
