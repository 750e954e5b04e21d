package cli

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/postgres/pgtest"
)

func TestPruneDeletesOnlyOldJobsThatAreNotRunning(t *testing.T) {
	t.Parallel()
	database := pgtest.URL(t)
	users := fileHolding(t, "users.txt", "\ufeffann write a\r\nbob write b\nrae read r\n")
	s := startService(t, "serve", "--database-url", database, "--workers", "0", "--users-file", users, "--token", "root")
	for name, token := range map[string]string{"old-ann": "a", "old-bob": "b", "old-running": "a", "new": "a"} {
		s.submit(t, clientDeals, "--name", name, "--token", token)
		if name != "old-running" {
			s.ask(t, "", "stop", name, "--token", token)
		}
	}
	pgtest.Exec(t, database, `UPDATE jobs SET created_at = now() - interval '60 days',
		ended_at = ended_at - CASE name WHEN 'new' THEN interval '29 days' ELSE '31 days' END`)
	all := s.ask(t, "", "jobs", "--token", "r")

	for _, age := range []string{"30", "0", "-1h", "none"} {
		requireRefusal(t, s.try(t, "", "prune", "--older-than", age, "--token", "root"), exitUsage, "30d")
	}
	requireRefusal(t, s.try(t, "", "prune", "--token", "root"), exitUsage, "older-than")
	requireRefusal(t, s.try(t, "", "prune", "--older-than", "30d", "--token", "r"), exitFailed, "role read")
	trial := s.try(t, "", "prune", "--older-than", "30d", "--dry-run", "--token", "root")
	require.Equal(t, "Would delete 2 jobs.\n", trial.stderr)
	require.Contains(t, trial.stdout, "old-bob")
	require.Equal(t, all, s.ask(t, "", "jobs", "--token", "r"))

	require.Regexp(t, `^ID .* OWNER .*\n.* ann .* old-ann\n$`, s.ask(t, "", "prune", "--older-than", "30 days", "--token", "a"))
	require.Regexp(t, `^ID .*\n.* old-bob\n$`, s.ask(t, "", "prune", "--older-than", "30d", "--token", "root"))
	require.JSONEq(t, `{"jobs": [], "dry_run": false}`, s.ask(t, "", "prune", "--older-than", "30d", "--json", "--token", "root"))
	require.Regexp(t, `^ID .*\n(.* (old-running|new)\n){2}$`, s.ask(t, "", "jobs", "--before", "59d", "--token", "r"))
	require.Empty(t, s.ask(t, "", "jobs", "--before", "61d", "--token", "r"))
	require.Regexp(t, `^ID .*\n.* new\n$`, s.ask(t, "", "jobs", "-q", "NE", "--owner", "ann", "--token", "r"))
	require.Equal(t, "No jobs match.\n", s.try(t, "", "jobs", "--owner", "bob", "--token", "r").stderr)
}
