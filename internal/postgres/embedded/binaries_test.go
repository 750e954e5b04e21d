package embedded

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"
)

// withoutPostgres hides every installed Postgres until the test ends, and downloads from a mirror.
func withoutPostgres(t *testing.T, mirror http.Handler) *DB {
	server, folders := httptest.NewServer(mirror), installFolders
	t.Cleanup(func() {
		server.Close()
		installFolders = folders
	})
	t.Setenv("WARPATH_POSTGRES_MIRROR", server.URL)
	t.Setenv("PATH", t.TempDir())
	installFolders = nil
	return &DB{Config: Config{Dir: t.TempDir(), Log: slog.New(slog.DiscardHandler)}}
}

func TestAWrongDownloadIsRefusedWithAnInstallCommand(t *testing.T) {
	db := withoutPostgres(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "not Postgres") }))
	_, err := db.findBinaries(t.Context(), "")
	require.ErrorContains(t, err, "no Postgres is installed")
	require.ErrorContains(t, err, "SHA-256 mismatch")
	require.ErrorContains(t, err, installCommand())
}

func TestAFolderWhosePostgresIsGoneAsksForThatVersion(t *testing.T) {
	asked := make(chan string, 100)
	db := withoutPostgres(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked <- r.URL.Path
		http.NotFound(w, r)
	}))
	_, err := db.findBinaries(t.Context(), "16")
	require.ErrorContains(t, err, "needs Postgres 16, which is not installed; a download failed too")
	require.ErrorContains(t, err, "nothing was changed; install that version from")
	require.Contains(t, <-asked, "16.")
}
