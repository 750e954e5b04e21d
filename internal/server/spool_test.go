//go:build linux

package server

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/postgres/pgtest"
)

func TestAnUploadThatCannotBeKeptIsA503WithTheCause(t *testing.T) {
	s := newSite(t)
	large := twoDeals + strings.Repeat("\n", 3<<20)
	refusedIn := func(dir, cause string) {
		t.Setenv("TMPDIR", dir)
		got := s.do("POST /v1/jobs", large)
		require.NotContains(t, got.refuses(http.StatusServiceUnavailable, "(TMPDIR): "+cause).Detail, dir)
		require.Equal(t, retryAfter, got.header.Get("Retry-After"))
	}
	temporary := pgtest.Dir(t)
	refusedIn(filepath.Join(temporary, "gone"), "no such file or directory")
	t.Setenv("TMPDIR", temporary)
	refusedIn(pgtest.SmallDisk(t, 1), "no space left on device")
}
