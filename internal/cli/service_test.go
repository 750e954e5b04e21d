package cli

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/postgres/pgtest"
)

func TestWrongSettingsForSharingStopServe(t *testing.T) {
	t.Parallel()
	serve := func(flags ...string) result {
		return warpath(t, "", append([]string{"serve", "--listen", "127.0.0.1:0", "--database-url", "never opened"}, flags...)...)
	}
	bad := serve("--users-file", fileHolding(t, "users.txt", "ann admin one\nbob sesame write\n"))
	requireRefusal(t, bad, exitFailed, "users.txt: line 2: the second word is the role")
	require.NotContains(t, bad.stderr, "sesame")
	requireRefusal(t, serve("--users-file", "missing.txt"), exitFailed, "missing.txt")
	requireRefusal(t, serve("--users-file", fileHolding(t, "users.txt", "ann read one"), "--token", "one"), exitFailed, "the server's own token")
	requireRefusal(t, serve("--default-time-limit", "2h", "--max-time-limit", "1h"), exitUsage, "at most --max-time-limit")
	requireRefusal(t, serve("--max-time-limit", "60"), exitUsage, "10m")
}

func TestServeSetsTimeLimits(t *testing.T) {
	t.Parallel()
	s := startService(t, "serve", "--database-url", pgtest.URL(t), "--workers", "0", "--default-time-limit", "2 min", "--max-time-limit", "1d")
	require.Equal(t, "2m0s", jobIn(t, s.ask(t, clientDeals, "submit", "-", "--json")).TimeLimit.String())
	requireRefusal(t, s.try(t, clientDeals, "submit", "-", "--time-limit", "none"), exitFailed, "at most 24h0m0s")
}

func TestAClientsTokenInTheEnvironmentIsExplained(t *testing.T) {
	t.Setenv("WARPATH_TOKEN_FILE", fileHolding(t, "token", "sesame\n"))
	flags := []string{"--database-url", pgtest.URL(t), "--workers", "0", "--users-file", fileHolding(t, "users.txt", "ann read sesame\n")}
	refused := warpath(t, "", append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...)
	requireRefusal(t, refused, exitFailed, `WARPATH_TOKEN_FILE; if a variable is set for the client commands, add --token=""`)
	require.NotContains(t, refused.stderr, "sesame")

	s := startService(t, "serve", append(flags, "--token=")...)
	s.ask(t, "", "jobs")
	requireRefusal(t, s.try(t, clientDeals, "submit", "-"), exitFailed, "role")
}
