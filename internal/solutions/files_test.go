package solutions_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/deals"
	"warpath/internal/fileset"
	"warpath/internal/fileset/filetest"
	"warpath/internal/job"
	"warpath/internal/solutions"
	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

func TestEachFileOfSolutionsIsForTheCasesOfItsName(t *testing.T) {
	t.Parallel()
	names := []job.NamedDeal{
		{Name: "2.txt#1", File: "2.txt"}, {Name: "2.txt#2", File: "2.txt"}, {Name: "10.txt", File: "10.txt"}, {Name: "more/10.txt", File: "more/10.txt"},
	}
	for want, list := range map[string][]fileset.File{
		"1=0 2=00 3=000 4=1": filetest.Files("out/10.txt=000", "out/2.txt=0\n00", "out/more/10.txt=1"),
		"2=11":               filetest.InFolder(t, "2.txt=number,moves\n2,11\n"),
		"2=10 4=1":           filetest.Files("=" + filetest.Zipped(t, "2.txt=name,moves\n2.txt#2,10\n", "more/10.txt=1")),
		"1=0 4=1":            filetest.InFolder(t, "all.txt=0\n-\n-\n1\n"),
		"3=0":                filetest.Files("2.txt=number,moves\n3,0\n"),
		"1=0 2=00 3=1":       filetest.Files("out/2.out=0\n00", "out/answer10.txt=1"),
		"1=1 2=11":           filetest.Files("out/2.ans=1\n11"),
		"4=11":               filetest.Files("more/10.txt=11"),
		"1=0 2=1 3=11":       filetest.InFolder(t, "2.txt=4 3\n1 2", "2.out=0\n1", "10.a=11", "10.a~=00", "README.md=Hello"),
		"3=1 3=0":            filetest.Files("a.log=-\n-\n1\n-", "b.csv=number,name,moves\n1,10.txt,0"),
		"9.txt: no case came from a file of this name": filetest.Files("2.txt=0\n00", "9.txt=number,moves\n1,0"),

		"3.txt: no case came from a file of this name": filetest.Files("2.txt=0\n00", "3.txt=0"),
		"4=0 1=0 2=00": filetest.Files("=" + filetest.Zipped(t, "1.txt=-\n-\n-\n0", "2.txt=0\n00")),
		"0.txt: no case came from a file of this name": filetest.Files("=" + filetest.Zipped(t, "0.txt=0", "2.txt=0\n00")),
		"3=0 3=1":                        filetest.Files("a/10.txt=0", "b/10.txt=1"),
		"2.txt: 3 solutions for 2 cases": filetest.Files("2.txt=0\n0\n0", "10.txt=0"),
		"10.txt: line 1, case 3: move 2 is '2', not 0 or 1 (3)": filetest.Files("2.txt=-\n-", "10.txt=02"),
	} {
		var got []string
		for solution, err := range solutions.Read(list, names) {
			if got = append(got, fmt.Sprintf("%d=%s", solution.Number, solution.Moves)); err != nil {
				got = []string{fmt.Sprintf("%v (%d)", err, solution.Number)}
			}
		}
		if strings.Contains(want, ":") {
			require.Contains(t, got[0], want)
		} else {
			require.Equal(t, want, strings.Join(got, " "))
		}
	}
}

func TestVerifyAdvisesAZeroOnlyIfAllWouldPass(t *testing.T) {
	t.Parallel()
	const deal, low, high = "3 1 4\n2 5\n", "0111000\n", "1000100\n"
	set, err := deals.Read(filetest.Files("="+deal+deal), deals.Detect, job.Options{})
	require.NoError(t, err)
	for list, want := range map[string]string{
		low + low: "they all pass with zero=low", low + "-": "they all pass with zero=low",
		high + high: "", low + high: "", low + "0": "", low + "01x": "",
	} {
		verdict, err := solutions.Verify(t.Context(), filetest.Files("="+list), set.Cases, war.ZeroHigh)
		require.NoError(t, err)
		require.Equal(t, want, verdict.Advice, list)
	}
}

func TestVerifyScoresEachFileByTheShortestSolutions(t *testing.T) {
	t.Parallel()
	deal := wartest.Deal(12, 1)
	short, long := wartest.Solution(deal, 1), wartest.Solution(deal, 2)
	if short.Len() > long.Len() {
		short, long = long, short
	}
	require.Less(t, short.Len(), long.Len())
	cases := []job.NamedDeal{{File: "1.in", Deal: deal}, {File: "2.in", Deal: deal}, {File: "2.in", Deal: deal}}
	verdict, err := solutions.Verify(t.Context(), filetest.Files(
		"a/1.out="+short.String(), "b/1.out="+long.String(), "a/2.out="+long.String()+"\n"+long.String(), "b/2.out="+short.String()+"\n-",
	), cases, war.ZeroHigh)
	require.NoError(t, err)
	require.Equal(t, []solutions.FileScore{
		{File: "1.in", Score: job.Score{Cases: 1, Solved: 1, Worst: short.Len(), WorstCase: 1, TotalRounds: int64(short.Len())}},
		{File: "2.in", Score: job.Score{Cases: 2, Solved: 2, Worst: long.Len(), WorstCase: 3, TotalRounds: int64(short.Len() + long.Len())}},
	}, verdict.Files)
}
