package postgres_test

import (
	"log/slog"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"warpath/internal/job"
	"warpath/internal/postgres"
	"warpath/internal/postgres/pgtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m, pgtest.IgnoreServer...) }

// open opens the database at a URL until the test ends.
func open(t *testing.T, url string) *postgres.DB {
	t.Helper()
	db, err := postgres.Config{URL: url, Log: slog.New(slog.DiscardHandler)}.Open(t.Context())
	require.NoError(t, err)
	t.Cleanup(db.Close)
	return db
}

// tryOpen opens the database at a URL, and closes it again.
func tryOpen(t *testing.T, url string) error {
	db, err := postgres.Config{URL: url, Log: slog.New(slog.DiscardHandler)}.Open(t.Context())
	if err == nil {
		db.Close()
	}
	return err
}

// write needs a session that may write, and changes nothing.
func write(t *testing.T, db *postgres.DB) error {
	_, err := db.Pool().Exec(t.Context(), `DELETE FROM jobs WHERE name = $1`, "none")
	return postgres.Classify(err)
}

func requireCode(t *testing.T, err error, code job.Code, text string) {
	t.Helper()
	require.ErrorContains(t, err, text)
	require.Equal(t, code, job.CodeOf(err), "%v", err)
}
