package cli

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/postgres/pgtest"
)

func TestRecordsOutliveJobsUntilAnAdminPrunesThem(t *testing.T) {
	t.Parallel()
	users := fileHolding(t, "users.txt", "ann write a\nbob write b\n")
	s := startService(t, "serve", "--database-url", pgtest.URL(t), "--workers", "0", "--users-file", users, "--token", "root")
	s.submit(t, combatDeal, "--name", "season", "--paused", "--token", "a")
	s.ask(t, longGame, "import", "season", "-", "--token", "a")
	s.submit(t, combatDeal, "--name", "trial", "--token", "b")
	s.ask(t, shortGame, "import", "trial", "-", "--source", "laptop", "--token", "b")
	s.ask(t, "", "delete", "trial", "--token", "b")

	own := s.try(t, "", "solutions", "season", "--token", "a")
	require.Equal(t, longGame, own.stdout)
	require.Contains(t, own.stderr, "beaten in 1 case")
	require.Regexp(t, `LENGTH +RECORD .*\n1 +29 +15 `, s.ask(t, "", "cases", "season", "--token", "a"))
	require.Equal(t, result{stdout: shortGame}, s.try(t, "", "records", "season", "--token", "a"))
	for _, format := range []string{"json", "csv"} {
		best := fileHolding(t, "best", longGame)
		s.ask(t, "", "records", "season", "--format", format, "-o", best, "--token", "a")
		require.Regexp(t, `100001010000100.*laptop.*bob.*20\d\d-`, contentOf(t, best))
		require.Equal(t, s.ask(t, "", "records", "season", "--format", format, "--token", "a"), contentOf(t, best))
	}

	prune := []string{"prune", "--records", "--older-than", "0s", "--token"}
	requireRefusal(t, s.try(t, "", append(prune, "a")...), exitFailed, "admin")
	require.Equal(t, "Deleted 0 records.\n", s.ask(t, "", append(prune, "root")...), "a job has the deal")
	s.ask(t, "", "delete", "season", "--token", "a")
	require.JSONEq(t, `{"records": 1, "dry_run": true}`, s.ask(t, "", append(prune, "root", "--dry-run", "--json")...))
	require.Equal(t, "Deleted 1 record.\n", s.ask(t, "", append(prune, "root")...))
	require.Nil(t, jobIn(t, s.ask(t, combatDeal, "submit", "-", "--json", "--token", "a")).Worst)
}

func TestTwoMachinesAreMergedByAPausedJobAndAnImport(t *testing.T) {
	t.Parallel()
	s, in := idleService(t), folderHolding(t, map[string]string{"1.txt": combatDeal, "2.txt": combatDeal})
	j := jobIn(t, s.ask(t, "", "submit", in, "--paused", "--json"))
	require.Equal(t, api.StateStopped, j.State)
	laptop := folderHolding(t, map[string]string{"1.txt": shortGame, "2.txt": longGame})
	desk := folderHolding(t, map[string]string{"1.txt": longGame, "2.txt": shortGame})
	require.Equal(t, "2 improved, 0 unchanged\n", s.ask(t, "", "import", j.ID, laptop, desk))
	require.Equal(t, result{stdout: shortGame + shortGame}, s.try(t, "", "solutions", j.ID))

	other := s.submit(t, combatDeal+combatDeal, "--paused", "--reuse=false")
	s.ask(t, "", "import", other, fileHolding(t, "a.txt", shortGame+longGame), fileHolding(t, "b.txt", "-\n"+shortGame))
	require.Equal(t, shortGame+shortGame, s.ask(t, "", "solutions", other))
	requireRefusal(t, s.try(t, shortGame+shortGame, "import", other, "-", "--source", "exact"), exitFailed, "strategy")
}
