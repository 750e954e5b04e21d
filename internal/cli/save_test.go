package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/fileset/filetest"
	"warpath/internal/postgres/pgtest"
)

// A deal with two games, of 15 and of 29 rounds.
const shortGame, longGame = "100001010000100\n", "00000000000000000000000000000\n"

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func succeed(t *testing.T, args ...string) result {
	t.Helper()
	got := warpath(t, "", args...)
	require.Zero(t, got.status, got.stderr)
	return got
}

// lengthsIn verifies solutions, and lists their lengths.
func lengthsIn(t *testing.T, deals, path string, flags ...string) (lengths []int) {
	t.Helper()
	succeed(t, append([]string{"verify", deals, path}, flags...)...)
	for _, moves := range regexp.MustCompile(`[01]{12,}`).FindAllString(contentOf(t, path), -1) {
		lengths = append(lengths, len(moves))
	}
	return lengths
}

func TestSolveStartsFromItsOutputInAnyFormatAndNumbering(t *testing.T) {
	t.Parallel()
	deals, best := generated(t, "--cases", "3", "--cards", "200"), filepath.Join(t.TempDir(), "best")
	succeed(t, "solve", deals, "--attempts", "30", "-o", best)
	require.NoError(t, os.Chmod(best, 0o640))
	want := lengthsIn(t, deals, best)
	for _, flags := range [][]string{{"--zero", "a", "--json"}, {"--zero", "low", "--format", "csv"}, {"--zero", "high"}} {
		got := succeed(t, append([]string{"solve", deals, "--time", "0s", "-o", best}, flags...)...)
		require.Contains(t, got.stderr, "Kept 3 games")
		require.Equal(t, want, lengthsIn(t, deals, best, flags[:2]...))
	}

	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	require.Zero(t, run(ctx, []string{"solve", deals, "--time", "1h", "-o", best}, nil, io.Discard, io.Discard))
	require.Equal(t, want, lengthsIn(t, deals, best))
	require.NoFileExists(t, best+"~")
	info, err := os.Stat(best)
	require.NoError(t, err)
	require.EqualValues(t, 0o640, info.Mode())

	require.NotContains(t, succeed(t, "solve", deals, "--time", "0s", "-o", best, "--force").stderr, "Kept")
	require.NotEqual(t, want, lengthsIn(t, deals, best))
}

func TestGamesThatWouldBeLostStayInABackup(t *testing.T) {
	t.Parallel()
	deals := fileHolding(t, "deals.txt", combatDeal+combatDeal)
	for _, old := range []string{shortGame + "0110\n", shortGame + "-\n" + longGame, "number,moves\n1," + shortGame + "2,1.01E+25\n"} {
		best := fileHolding(t, "best.txt", old)
		require.Contains(t, succeed(t, "solve", deals, "-o", best).stderr, "stays as "+best+"~")
		require.Equal(t, old, contentOf(t, best+"~"))
		require.True(t, strings.HasPrefix(contentOf(t, best), shortGame))
	}

	// Another strategy's run is a comparison, and shows its own games.
	large, best := generated(t, "--cases", "1", "--cards", "200"), filepath.Join(t.TempDir(), "best.txt")
	succeed(t, "solve", large, "--time", "0s", "--strategy", "random", "-o", best)
	succeed(t, "solve", large, "--time", "0s", "--strategy", "sweep", "-o", best)
	require.NoFileExists(t, best+"~", "a longer game is no loss")
	good := lengthsIn(t, large, best)
	succeed(t, "solve", large, "--time", "0s", "--strategy", "random", "-o", best)
	require.Greater(t, lengthsIn(t, large, best)[0], good[0])
	require.Equal(t, good, lengthsIn(t, large, best+"~"))
}

func TestDownloadsKeepTheShorterGame(t *testing.T) {
	t.Parallel()
	s, in := idleService(t), folderHolding(t, map[string]string{"1.txt": combatDeal + combatDeal, "2.txt": combatDeal})
	id := strings.TrimSpace(s.ask(t, "", "submit", in, "--idempotency-key", "k"))
	s.ask(t, longGame+shortGame+longGame, "import", id, "-")
	s.ask(t, "", "stop", id)
	for _, command := range [][]string{{"solutions", id}, {"submit", in, "--idempotency-key", "k", "--wait"}} {
		best := fileHolding(t, "best.txt", shortGame+longGame+"-\n")
		require.Contains(t, s.try(t, "", append(command, "-o", best)...).stderr, "Kept 1 game ")
		require.Equal(t, shortGame+shortGame+longGame, contentOf(t, best))

		out := folderHolding(t, map[string]string{"2.txt": shortGame})
		s.ask(t, "", append(command, "-o", out, "--zero", "low")...)
		require.Equal(t, "011110101111011\n", contentOf(t, out+"2.txt"))
		s.ask(t, "", append(command, "-o", out, "--force")...)
		require.Equal(t, map[string]string{"1.txt": longGame + shortGame, "2.txt": longGame}, contentsOf(t, out))
	}
}

func TestOnlySolutionsAreReplacedAndNoNameHidesAFile(t *testing.T) {
	t.Parallel()
	database := pgtest.URL(t)
	s := startService(t, "serve", "--database-url", database, "--workers", "0")
	id := strings.TrimSpace(s.ask(t, "", "submit", folderHolding(t, map[string]string{"1": combatDeal, "2": combatDeal})))
	s.ask(t, shortGame+shortGame, "import", id, "-")
	mine := map[string]string{".bashrc": "alias l=ls\n", "notes": "Buy milk\n", "deals.txt": combatDeal + combatDeal}
	home := folderHolding(t, mine)
	for name, cause := range map[string]string{
		".bashrc": "hidden", ".ssh/authorized_keys": "hidden", "a/.git/config": "hidden", "../up": "outside", "/root": "outside",
		"notes": "other than solutions", "deals.txt": "other than solutions",
	} {
		pgtest.Exec(t, database, "UPDATE cases SET file = '"+name+"' WHERE number = 2")
		requireRefusal(t, s.try(t, "", "solutions", id, "-o", home), exitFailed, cause)
	}
	requireRefusal(t, s.try(t, "", "solutions", id, "-o", home+"deals.txt"), exitFailed, "--force")
	require.Equal(t, mine, contentsOf(t, home))

	named := s.submit(t, "name,a,b\n.bashrc,2,1\n.ssh/authorized_keys,2,1\n", "--name", ".profile")
	s.ask(t, "", "solutions", named, "-o", home)
	mine["solutions.txt"] = "-\n-\n"
	require.Equal(t, mine, contentsOf(t, home))
}

func TestOutputsAreComparedAsFiles(t *testing.T) {
	t.Parallel()
	dir := folderHolding(t, map[string]string{"d.txt": combatDeal, "kept.txt": shortGame})
	require.NoError(t, errors.Join(os.Symlink(dir, dir+"here"), os.Link(dir+"d.txt", dir+"hard"), os.Chmod(dir+"kept.txt", 0o400)))
	requireRefusal(t, warpath(t, "", "solve", dir+"d.txt", "-o", dir+"hard", "--force"), exitFailed, "it is an input")
	requireRefusal(t, warpath(t, "", "solve", dir+"d.txt", "-o", dir+"r.txt", "--report", dir+"here/r.txt"), exitUsage, "a file each")
	requireRefusal(t, warpath(t, "", "solve", dir+"d.txt", "-o", dir+"out/", "--report", dir+"out/d.txt"), exitUsage, "a file each")
	requireRefusal(t, warpath(t, "", "solve", dir+"d.txt", "-o", dir+"kept.txt"), exitFailed, "read-only")

	stdin, err := os.Open(dir + "d.txt")
	require.NoError(t, err)
	defer stdin.Close()
	var stderr strings.Builder
	require.Equal(t, exitFailed, run(t.Context(), []string{"solve", "-", "-o", dir + "d.txt", "--force"}, stdin, io.Discard, &stderr))
	require.Contains(t, stderr.String(), "it is an input")
	require.Equal(t, combatDeal, contentOf(t, dir+"d.txt"))
}

func TestOtherOutputsNeedForceToReplaceSolutions(t *testing.T) {
	t.Parallel()
	s, deals := idleService(t), fileHolding(t, "deals.txt", combatDeal)
	id := s.submit(t, combatDeal)
	for _, command := range [][]string{
		{"generate", "--cases", "1", "-o"}, {"solve", deals, "--report"},
		{"deals", id, "--server", s.url, "-o"}, {"cases", id, "--server", s.url, "-o"}, {"cases", id, "--json", "--server", s.url, "-o"},
	} {
		path := fileHolding(t, "best.txt", shortGame)
		requireRefusal(t, warpath(t, "", append(command, path)...), exitFailed, "it holds solutions")
		require.Equal(t, shortGame, contentOf(t, path))
		succeed(t, append(command, path, "--force")...)
		require.NotEqual(t, shortGame, contentOf(t, path))
		succeed(t, append(command, path)...)
	}
}

func TestGamesAmongOtherThingsAreNotReplaced(t *testing.T) {
	t.Parallel()
	deals, game := fileHolding(t, "deals.txt", combatDeal), strings.Repeat("0110", 10)
	for _, c := range [][2]string{
		{"slip.txt", game + "\n01O1\n"},
		{"cut.json", `{"solutions":[{"moves":"` + game + `"},{"mo`},
		{"readme.zip", filetest.Zipped(t, "README=Ours\nat last", "z.txt="+game)},
		{"hidden.zip", filetest.Zipped(t, ".notes=Ours", "deals.txt="+game)},
	} {
		path := fileHolding(t, c[0], c[1])
		requireRefusal(t, warpath(t, "", "generate", "--cases", "1", "-o", path), exitFailed, "it holds solutions")
		requireRefusal(t, warpath(t, "", "solve", deals, "-o", path), exitFailed, "other than solutions")
		require.Equal(t, c[1], contentOf(t, path))
	}
	succeed(t, "generate", "--cases", "1", "-o", fileHolding(t, "deals.txt", "10 11 100\n1 101 110\n"))
}

func TestSolutionsGoElsewhereIfTheirFolderIsRemoved(t *testing.T) {
	t.Chdir(t.TempDir())
	deals, gone := generated(t, "--cases", "1", "--cards", "200"), t.TempDir()
	solve := inBackground(t, "solve", deals, "--time", "1h", "--workers", "1", "-o", filepath.Join(gone, "best.txt"))
	solve.await(t, "worst")
	require.NoError(t, os.Remove(gone))
	got := solve.stop()
	require.Equal(t, exitFailed, got.status)
	named := regexp.MustCompile(`the solutions are in (\S+) instead`).FindStringSubmatch(got.stderr)
	require.NotNil(t, named, got.stderr)
	succeed(t, "verify", deals, named[1])
}

func TestTwoRunsMayShareAFile(t *testing.T) {
	t.Parallel()
	deals, best := generated(t, "--cases", "1", "--cards", "200"), filepath.Join(t.TempDir(), "best.txt")
	s := idleService(t)
	waiting := inBackground(t, "submit", deals, "--wait", "-o", best, "--server", s.url)
	waiting.await(t, "0 of 1 cases solved")
	succeed(t, "solve", deals, "--time", "0s", "-o", best)
	good := contentOf(t, best)
	s.ask(t, succeed(t, "solve", deals, "--time", "0s", "--strategy", "random").stdout, "import", "deals.txt", "-")
	s.ask(t, "", "stop", "deals.txt")
	<-waiting.done
	require.Contains(t, waiting.result.stderr, "Kept 1 game ")
	require.Equal(t, good, contentOf(t, best))
}
