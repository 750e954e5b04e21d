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
	require.ErrorContains(t, err, installCommand(""))
}
