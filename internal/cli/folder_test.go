package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// folderDeals are files of deals in which deck A takes every round.
var folderDeals = map[string]string{"2.txt": "2\n1\n4 3\n1 2\n", "10.txt": "6 5 4\n1 2 3\n", "more/1.txt": "2\n1\n"}

func folderHolding(t *testing.T, files map[string]string) string {
	dir := filepath.Join(t.TempDir(), "tests")
	for name, content := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	return dir + "/"
}

func contentsOf(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var content []byte
			content, err = os.ReadFile(filepath.Join(dir, name))
			files[name] = string(content)
		}
		return err
	}))
	return files
}

func TestSolveWritesAFileForEachInputAndAReport(t *testing.T) {
	t.Parallel()
	in, out, report := folderHolding(t, folderDeals), t.TempDir()+"/new/", filepath.Join(t.TempDir(), "cases.csv")
	for _, format := range []string{"text", "csv", "json"} { // each replaces the one before
		got := warpath(t, "", "solve", in, "-o", out, "--format", format, "--strategy", "exact", "--report", report)
		require.Zero(t, got.status, got.stderr)
		require.Contains(t, got.stderr, "Read 4 cases of 2 to 6 cards from 3 files")
		require.Equal(t, result{stdout: "2.txt: 2 of 2 cases solved: worst 2 (case 2), mean 1.5\n10.txt: 1 of 1 cases solved: worst 3 (case 3), mean 3.0\n" +
			"more/1.txt: 1 of 1 cases solved: worst 1 (case 4), mean 1.0\n4 of 4 cases solved: worst 3 (case 3), mean 1.8\n"}, warpath(t, "", "verify", in, out))
		require.Zero(t, warpath(t, "", "verify", in+"10.txt", out+"10.txt").status)
	}
	require.Regexp(t, `"number":1,"name":"10.txt","length":3,"moves":"[01]{3}","found_by":"\w+","lower_bound":3,"optimal":true`, contentsOf(t, out)["10.txt"])
	require.Regexp(t, `^number,name,cards,winner,length,lower_bound,optimal,found_by,attempts\n1,"2.txt#1",2,a,1,1,true,\w+,\d+\n(.*\n){3}$`,
		contentsOf(t, filepath.Dir(report))["cases.csv"])

	single := t.TempDir() + "/"
	require.Zero(t, warpath(t, "", "solve", in+"2.txt", "-o", single).status)
	require.Regexp(t, `^[01]\n[01]{2}\n$`, contentsOf(t, single)["2.txt"])
	require.Zero(t, warpath(t, "", "verify", in+"2.txt", single).status)
}

func TestAnInputIsNeverOverwrittenAndNoLinkLeadsOut(t *testing.T) {
	t.Parallel()
	in := folderHolding(t, folderDeals)
	requireRefusal(t, warpath(t, "", "solve", in, "-o", in), exitFailed, "never overwritten")
	requireRefusal(t, warpath(t, "", "solve", in+"2.txt", "-o", in+"2.txt"), exitFailed, "it is an input")
	requireRefusal(t, warpath(t, "", "solve", in, "--report", in+"10.txt"), exitFailed, "it is an input")
	require.Equal(t, folderDeals, contentsOf(t, in))

	out, elsewhere := t.TempDir()+"/", t.TempDir()
	require.NoError(t, os.Symlink(elsewhere, out+"more"))
	requireRefusal(t, warpath(t, "", "solve", in, "-o", out), exitFailed, "cannot write")
	require.Empty(t, contentsOf(t, elsewhere))
}

func TestAFolderGoesToAJobAndItsSolutionsComeBack(t *testing.T) {
	t.Parallel()
	s, in, out := idleService(t), folderHolding(t, folderDeals), t.TempDir()+"/"
	j := jobIn(t, s.ask(t, "", "submit", in, "--json"))
	require.Equal(t, "tests", *j.Name)

	theirs := folderHolding(t, map[string]string{"2.txt": "1\n0\n", "10.txt": "011\n"})
	requireRefusal(t, s.try(t, "", "import", j.ID, theirs), exitFailed, "case 2: the game goes on")
	require.Equal(t, "case 2: the game goes on after round 1, where the moves end\n2 improved, 0 unchanged\n",
		s.ask(t, "", "import", j.ID, theirs, "--partial", "--source", "team-b"))
	require.Contains(t, s.ask(t, "", "solutions", j.ID, "--json"), `"moves":"011","found_by":"team-b"`)

	s.ask(t, "", "solutions", j.ID, "-o", out)
	require.Equal(t, map[string]string{"2.txt": "1\n-\n", "10.txt": "011\n", "more/1.txt": "-\n"}, contentsOf(t, out))
	requireRefusal(t, s.try(t, "", "solutions", j.ID, "-o", in), exitFailed, "other than solutions")
	require.Equal(t, folderDeals, contentsOf(t, in))

	s.ask(t, "", "solutions", strings.TrimSpace(s.ask(t, "", "submit", in+"more/1.txt")), "-o", out)
	require.FileExists(t, out+"1.txt")
}

func TestTheJobsOfEachFileShareAFolder(t *testing.T) {
	t.Parallel()
	s, out := idleService(t), t.TempDir()+"/"
	s.ask(t, "", "submit", "--each", folderHolding(t, map[string]string{"sample/1.in": "2\n1\n", "secret/1.in": "4 3\n1 2\n"}))
	s.ask(t, "0\n", "import", "sample/1.in", "-")
	s.ask(t, "01\n", "import", "secret/1.in", "-")
	s.ask(t, "", "solutions", "sample/1.in", "-o", out)
	s.ask(t, "", "solutions", "secret/1.in", "-o", out)
	require.Equal(t, map[string]string{"sample/1.in": "0\n", "secret/1.in": "01\n"}, contentsOf(t, out))
}

func TestAFileThatIsCalledAZipIsOne(t *testing.T) {
	t.Parallel()
	dir := t.TempDir() + "/"
	succeed(t, "generate", "--cases", "2", "--cards", "4", "-o", dir+"d.zip")
	require.Contains(t, succeed(t, "check", dir+"d.zip").stdout, "Case 1, deals.txt#1")
	requireRefusal(t, warpath(t, "", "solve", dir+"d.zip", "--report", dir+"r.zip"), exitFailed, "only deals and solutions go into a zip")
}

func TestShowTakesTheShortestOfSeveralGames(t *testing.T) {
	t.Parallel()
	games := folderHolding(t, map[string]string{"ann.txt": shortGame, "bo.txt": longGame})
	require.Equal(t, 1+15, strings.Count(succeed(t, "show", fileHolding(t, "deals.txt", combatDeal), games).stdout, "\n"))
}

func TestAWholePackageVerifiesItsOwnAnswers(t *testing.T) {
	t.Parallel()
	in := folderHolding(t, map[string]string{
		"tests/1.in": combatDeal, "tests/1.out": shortGame, "tests/1.err": "Score = 15\n", "run.res": "{\"id\":2}\n",
		"statements/example.01": combatDeal, "statements/example.01.a": longGame, "solutions/main.hs": "main =\n  return 0\n",
	})
	require.Contains(t, succeed(t, "verify", in, in).stdout, "1 of 1 cases solved: worst 15")

	in = folderHolding(t, map[string]string{"1.in": combatDeal, "1.out": shortGame, "2.in": combatDeal, "2.out": "Segmentation\nfault\n"})
	got := warpath(t, "", "verify", in, in, "--partial")
	require.Equal(t, exitFailed, got.status, "an input's answer is never passed over")
	require.Contains(t, got.stdout, "2.out: line 2")
}
