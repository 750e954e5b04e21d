package cli

import (
	"archive/zip"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/postgres/pgtest"
)

// contest is a package of two tests with their answers and a statement.
var contest = map[string]string{
	"1.in": clientDeals, "1.ans": "3\n3\n", "2.in": combatDeal + combatDeal, "2.ans": "15\n15\n", "statement.tex": "Play War.\n",
}

func TestAPackageIsSolvedInPlaceAndWhatIsLeftOutIsNamed(t *testing.T) {
	t.Parallel()
	in := folderHolding(t, contest)
	first := succeed(t, "solve", in, "-o", in+"out/")
	require.Contains(t, first.stderr, "Left out 3 files: 1.ans, 2.ans, statement.tex\n")
	require.Contains(t, first.stderr, "--each")
	again := succeed(t, "solve", in, "-o", in+"out/", "--each")
	require.Regexp(t, `Read 4 cases (?s:.*)Kept 4 games (?s:.*)\n1.in: worst 3 .*\n2.in: worst 15 .*\n$`, again.stderr)
	require.NotContains(t, again.stderr, "--each")

	checked := succeed(t, "check", in, "--json")
	require.Regexp(t, `"left_out": \[\s*"1.ans",`, checked.stdout)
	require.Contains(t, checked.stderr, "out/2.in")
	require.Regexp(t, `"file": "2.in",\s*"cases": 2,\s*"solved": 2,\s*"worst": 15,`, succeed(t, "verify", in, in+"out", "--json").stdout)
}

func TestSolveEachGivesASmallerFileItsShare(t *testing.T) {
	t.Parallel()
	deals := func(cards string) string { return succeed(t, "generate", "--cases", "2", "--cards", cards).stdout }
	in := folderHolding(t, map[string]string{"large": deals("1000"), "small": deals("400")})
	attemptsOnSmall := func(flags ...string) (sum int) {
		report := succeed(t, append([]string{"solve", in, "--workers", "1", "-o", os.DevNull, "--report", "-"}, flags...)...).stdout
		for _, row := range regexp.MustCompile(`small.*,(\d+)\n`).FindAllStringSubmatch(report, -1) {
			attempts, err := strconv.Atoi(row[1])
			require.NoError(t, err)
			sum += attempts
		}
		return sum
	}
	require.Equal(t, 2, attemptsOnSmall("--attempts", "16"))
	require.Equal(t, 8, attemptsOnSmall("--attempts", "16", "--each"))
	require.GreaterOrEqual(t, attemptsOnSmall("--time", "50ms", "--each"), 2)
}

func TestSubmitEachMakesAJobOfEachFile(t *testing.T) {
	t.Parallel()
	s, in, out := startService(t, "serve", "--database-url", pgtest.URL(t), "--workers", "1"), folderHolding(t, contest), t.TempDir()+"/"
	submit := []string{"submit", in, "--each", "--idempotency-key", "k"}
	got := s.try(t, "", submit...)
	ids := strings.Fields(got.stdout)
	require.Len(t, ids, 2, got.stderr)
	require.True(t, strings.HasSuffix(got.stderr, "\n2.in: 2 cases in job "+shortID(ids[1])+"\n"), got.stderr)
	require.Equal(t, ids[0], jobIn(t, s.ask(t, "", "status", "1.in", "--json")).ID)

	got = s.try(t, "", append(submit, "--wait", "-o", out)...)
	require.Regexp(t, `^`+ids[0]+`\n`+ids[1]+`\n(?s:.*)\n1.in: finished \(optimal\): worst 3 .*\n2.in: finished \(optimal\): worst 15 .*\n$`, got.stderr)
	succeed(t, "verify", in, out)
	require.Zero(t, warpath(t, s.ask(t, "", append(submit, "--wait")...), "verify", in, "-").status)
}

func TestAZipHoldsWhatAFolderWould(t *testing.T) {
	t.Parallel()
	s, in := idleService(t), folderHolding(t, map[string]string{"1.in": combatDeal, "more/2.in": combatDeal + combatDeal})
	id, dir := strings.TrimSpace(s.ask(t, "", "submit", in)), t.TempDir()+"/"
	unzipped := func(name string) map[string]string {
		archive, err := zip.OpenReader(dir + name)
		require.NoError(t, err)
		defer archive.Close()
		folder := t.TempDir()
		require.NoError(t, os.CopyFS(folder, archive))
		return contentsOf(t, folder)
	}
	s.ask(t, longGame+longGame+shortGame, "import", id, "-")
	s.ask(t, "", "solutions", id, "-o", dir+"best.zip")
	require.Equal(t, map[string]string{"1.in": longGame, "more/2.in": longGame + shortGame}, unzipped("best.zip"))
	require.Contains(t, succeed(t, "solve", in, "-o", dir+"best.zip").stderr, "Kept 1 game ")
	require.Contains(t, s.try(t, "", "solutions", id, "-o", dir+"best.zip").stderr, "Kept 2 games ")
	require.Contains(t, succeed(t, "verify", in, dir+"best.zip").stdout, "3 of 3 cases solved: worst 15")

	s.ask(t, "", "deals", id, "-o", dir+"deals.zip")
	require.Equal(t, contentsOf(t, in), unzipped("deals.zip"))
	requireRefusal(t, warpath(t, "", "solve", dir+"deals.zip", "-o", dir+"deals.zip", "--force"), exitFailed, "it is an input")
	requireRefusal(t, s.try(t, "", "solutions", id, "-o", dir+"deals.zip"), exitFailed, "other than solutions")
	requireRefusal(t, s.try(t, "", "deals", id, "-o", dir+"best.zip"), exitFailed, "it holds solutions")
	require.Equal(t, "deals.zip", *jobIn(t, s.ask(t, "", "submit", dir+"deals.zip", "--json")).Name)

	for range 2 {
		s.ask(t, "", "deals", id, "-o", dir+"again/")
		require.Equal(t, contentsOf(t, in), contentsOf(t, dir+"again"))
	}
	requireRefusal(t, s.try(t, "", "deals", id, "-o", folderHolding(t, map[string]string{"1.in": "mine"})), exitFailed, "something else")
}
