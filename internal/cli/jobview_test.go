package cli

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheViewsFollowAJobsOptions(t *testing.T) {
	t.Parallel()
	s := idleService(t)
	id := s.submit(t, "9 2 6 3 1\n5 8 4 7 10\n6 5 4\n1 2 3\n", "--objective", "total", "--priority", "30", "--stall-limit", "7d")
	s.ask(t, strings.Repeat("0", 29)+"\n000\n", "import", id, "-")
	require.Regexp(t, `objective +total\nreuse +true\npriority +30\n(?s:.*)total +32\n(?s:.*)stall limit +168h0m0s\n`, s.ask(t, "", "status", id))
	require.Regexp(t, `BOUND +TOTAL +OBJECTIVE +PRIORITY +CREATED +NAME\n.* 32 +total +30 `, s.ask(t, "", "jobs"))
	require.Equal(t, "stopped: total 32, mean 16.0, worst 29 (case 1); 1 of 2 proven optimal\n", s.ask(t, "", "stop", id))
	require.Equal(t, "running: 1 of 2 proven optimal, mean 16.0, worst 29 (case 1)\n", s.ask(t, "", "resume", id, "--objective", "proofs"))
	require.Regexp(t, `^running: worst 29 \(case 1\), mean 16.0, lower bound \d+; 1 of 2 proven optimal\n`,
		s.ask(t, "", "resume", id, "--objective", "worst", "--priority", "10"))
	require.Regexp(t, `^ID +STATE +SOLVED +WORST +MEAN +BOUND +CREATED +NAME\n`, s.ask(t, "", "jobs"))
	requireRefusal(t, s.try(t, "", "resume", id, "--objective", "best"), exitUsage, "worst, total, proofs")

	require.Regexp(t, `name +finals\n(?s:.*)priority +5\n`, s.ask(t, "", "edit", id, "--name", "finals", "--priority", "5"))
	require.Regexp(t, `name +-\n(?s:.*)priority +5\n`, s.ask(t, "", "edit", "finals", "--name", ""))
	requireRefusal(t, s.try(t, "", "edit", id), exitUsage, "name priority")
}
