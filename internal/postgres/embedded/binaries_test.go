package embedded

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAWrongDownloadIsRefusedWithAnInstallCommand(t *testing.T) {
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "not Postgres") }))
	defer mirror.Close()
	t.Setenv("WARPATH_POSTGRES_MIRROR", mirror.URL)
	t.Setenv("PATH", t.TempDir())
	defer func(folders []string) { installFolders = folders }(installFolders)
	installFolders = nil

	db := &DB{Config: Config{Dir: t.TempDir(), Log: slog.New(slog.DiscardHandler)}}
	_, err := db.findBinaries(t.Context(), "")
	require.ErrorContains(t, err, "no Postgres is installed")
	require.ErrorContains(t, err, "SHA-256 mismatch")
	require.ErrorContains(t, err, installCommand())
}

func TestAFolderWhosePostgresIsGoneAsksForThatVersion(t *testing.T) {
	asked := make(chan string, 100)
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked <- r.URL.Path
		http.NotFound(w, r)
	}))
	defer mirror.Close()
	t.Setenv("WARPATH_POSTGRES_MIRROR", mirror.URL)
	t.Setenv("PATH", t.TempDir())
	defer func(folders []string) { installFolders = folders }(installFolders)
	installFolders = nil

	db := &DB{Config: Config{Dir: t.TempDir(), Log: slog.New(slog.DiscardHandler)}}
	_, err := db.findBinaries(t.Context(), "16")
	require.ErrorContains(t, err, "needs Postgres 16, which is not installed; a download failed too")
	require.ErrorContains(t, err, "nothing was changed; install that version from")
	require.Contains(t, <-asked, "16.")
}
