//go:build unix

package embedded

import (
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

// fakePrograms makes a folder, private to its owner, whose postgres is a script.
func fakePrograms(t *testing.T, dir, script string) string {
	t.Helper()
	require.NoError(t, os.MkdirAll(dir, 0o700))
	for _, program := range []string{"initdb", "postgres"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, program), []byte("#!/bin/sh\n"+script), 0o700))
	}
	return dir
}

const needsGlibc = `echo "postgres: version GLIBC_2.34 not found" >&2; exit 1`

func TestADownloadIsOpenedUpAndTried(t *testing.T) {
	db := &DB{Config: Config{Dir: t.TempDir()}}
	good := fakePrograms(t, db.path("binaries/good/bin"), `echo "postgres (PostgreSQL) 17.2"`)
	require.NoError(t, db.adopt(t.Context(), good))
	for _, path := range []string{db.path("binaries"), good, filepath.Join(good, "initdb")} {
		info, err := os.Stat(path)
		require.NoError(t, err)
		require.Equal(t, os.FileMode(0o755), info.Mode().Perm(), path)
	}
	require.ErrorContains(t, db.adopt(t.Context(), fakePrograms(t, db.path("binaries/new/bin"), needsGlibc)), "GLIBC_2.34 not found")
}

func TestUnfitInstallationsAreNamed(t *testing.T) {
	db := withoutPostgres(t, http.NotFoundHandler())
	old, broken := fakePrograms(t, t.TempDir(), `echo "postgres (PostgreSQL) 11.4"`), fakePrograms(t, t.TempDir(), needsGlibc)
	installFolders = []string{old, broken}

	_, err := db.findBinaries(t.Context(), "")
	for _, want := range []string{"Postgres 14 or later is needed", old + " is version 11", broken + " does not run", "GLIBC_2.34", "HTTP 404", "install a later version"} {
		require.ErrorContains(t, err, want)
	}
}

func TestADownloadMayBeSlowButNotSilent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const pieces = 30
		ours, mirror := net.Pipe()
		defer mirror.Close()
		go func() {
			for range pieces {
				time.Sleep(downloadPatience - time.Second)
				_, _ = mirror.Write([]byte{0})
			}
		}()
		got, err := io.ReadAll(patientConn{ours})
		require.ErrorIs(t, err, os.ErrDeadlineExceeded)
		require.Len(t, got, pieces)
	})
}
