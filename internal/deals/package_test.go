package deals_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/deals"
	"warpath/internal/fileset"
	"warpath/internal/fileset/filetest"
	"warpath/internal/job"
)

func TestAPackageGivesItsInputsAndNamesTheRest(t *testing.T) {
	t.Parallel()
	const deal, lengths, moves = "=" + twoRounds, "=20\n22\n", "=0110\n101\n"
	for name, c := range map[string]struct {
		files          []string
		cases, leftOut string
	}{
		"lengths":             {[]string{"1.in" + deal, "1.out" + lengths, "2.in" + deal, "3.out" + lengths}, "1.in 2.in", "1.out 3.out"},
		"one file of answers": {[]string{"1.txt" + deal, "answers.txt=20 22\n18 30", "ans-all.txt" + lengths, "1.txt.~1~" + deal}, "1.txt", "1.txt.~1~ ans-all.txt answers.txt"},
		"any ending":          {[]string{"1.txt" + deal, "1.best" + lengths}, "1.txt", "1.best"},
		"Polygon": {
			[]string{"tests/01" + deal, "tests/01.a" + lengths, "tests/02" + deal, "problem.xml=<a/>", "files/gen=x", "statements/en/example.01" + deal, "statements/en/example.01.a" + lengths},
			"01 02", "files/gen problem.xml statements/en/example.01 statements/en/example.01.a tests/01.a",
		},
		"Kattis": {
			[]string{"data/sample/1.in" + deal, "data/sample/1.ans" + moves, "data/secret/1.in" + deal, "data/secret/1.desc=big", "problem.yaml=name: War"},
			"sample/1.in secret/1.in", "data/sample/1.ans data/secret/1.desc problem.yaml",
		},
		"Polygon with no answers, and the tests of its programs": {
			[]string{
				"tests/01" + deal, "problem.xml=<a/>", "solutions/wa.dpr=begin", "files/tests/validator-tests/01" + deal,
				"files/tests/checker-tests/01" + deal, "files/tests/checker-tests/01.a" + lengths,
			},
			"01", "files/tests/checker-tests/01 files/tests/checker-tests/01.a files/tests/validator-tests/01 problem.xml solutions/wa.dpr",
		},
		"Kattis with inputs that are no tests": {
			[]string{
				"data/secret/big.in" + deal, "data/secret/big.ans" + lengths, "data/secret/big-answer.in" + deal, "data/secret/big-answer.ans" + lengths,
				"data/invalid_input/1.in" + deal, "input_format_validators/t/1.in" + deal, "generators/big.in" + deal,
			},
			"big-answer.in big.in",
			"data/invalid_input/1.in data/secret/big-answer.ans data/secret/big.ans generators/big.in input_format_validators/t/1.in",
		},
		"psytester before a run": {[]string{"tests/1.in" + deal, "tester.cfg=[general]", "main=\x7FELF\x00", "todo.txt=1\n2\n"}, "1.in", "main tester.cfg todo.txt"},
		"no manifest":            {[]string{"tests/1" + deal, "train/1" + deal, "README=Hello"}, "tests/1 train/1", "README"},
		"two folders":            {[]string{"in/0.txt" + deal, "out/0.txt=20 22", "seeds.txt" + lengths}, "0.txt", "out/0.txt seeds.txt"},
		"words":                  {[]string{"input1.txt" + deal, "output1.txt=20 22", "input2.txt" + deal}, "input1.txt input2.txt", "output1.txt"},
		"no answers": {
			[]string{"1.txt" + deal, "1.txt~" + deal, "time-out.csv=a,b\n2,1", "README=Hello", "rules.docx=" + filetest.Zipped(t, "[Content_Types].xml=<a/>"), ".draft" + deal, ".DS_Store=x"},
			"1.txt time-out.csv", "1.txt~ README rules.docx .draft",
		},
		"our own output": {
			[]string{"1.txt" + deal, "2.txt=1\n0\n", "best/1.txt" + moves, "best/2.txt=-\n", `all.json={"solutions":[]}`, "all.csv=number,name,length,moves\n"},
			"1.txt 2.txt", "all.csv all.json best/1.txt best/2.txt",
		},
		"a generator's output": {[]string{"1.out" + deal, "2.out" + deal}, "1.out 2.out", ""},
	} {
		folder := filetest.InFolder(t, c.files...)
		for way, list := range map[string][]fileset.File{"folder": folder, "zip": filetest.Files("p.zip=" + filetest.Zipped(t, c.files...))} {
			set, err := readFiles(list)
			require.NoError(t, err, "%s as a %s", name, way)
			require.Equal(t, c.cases, strings.Join(names(set), " "), "%s as a %s", name, way)
			require.Equal(t, c.leftOut, strings.Join(set.Summary().LeftOut, " "), "%s as a %s", name, way)
		}
		p, err := fileset.Open(folder)
		require.NoError(t, err, name)
		inputs, _ := p.Inputs()
		sent, err := readFiles(inputs)
		require.NoError(t, err, name)
		require.Equal(t, c.cases, strings.Join(names(sent), " "), "%s without the files that were left out", name)
	}

	_, err := readFiles(filetest.InFolder(t, "1.out"+lengths, "2.txt"+moves))
	require.ErrorContains(t, err, "no deals found; the files, such as 1.out,")
}

func TestEachFileOfAPackageCanBeReadAgainOnItsOwn(t *testing.T) {
	t.Parallel()
	p, err := fileset.Open(filetest.Files("cup.zip=" + filetest.Zipped(t, "1.in="+oneRound+twoRounds, "1.out=0\n00\n", "2.in="+oneRound)))
	require.NoError(t, err)
	defer p.Close()
	whole, err := deals.ReadOpen(p, deals.Detect, job.Options{})
	require.NoError(t, err)
	require.Equal(t, "cup.zip", whole.Folder)
	require.Equal(t, []deals.FileSummary{{Name: "1.in", Cases: 2}, {Name: "2.in", Cases: 1}}, whole.Summary().Files)
	inputs, _ := p.Inputs()
	for i, part := range deals.Parts(whole.Cases) {
		own, err := readFiles(inputs[i : i+1])
		require.NoError(t, err)
		require.Equal(t, whole.Cases[part.First:][:part.Cases], own.Cases)
	}
}

func TestANameInAFileIsNoFile(t *testing.T) {
	t.Parallel()
	set, err := read("name,a,b\nx#1,2,1\ny,2,1\n", deals.Detect)
	require.NoError(t, err)
	require.Equal(t, []deals.Part{{Cases: 2}}, deals.Parts(set.Cases))
}

func TestAZipsOldNamesAreCodePage437(t *testing.T) {
	t.Parallel()
	set, err := readFiles(filetest.Files("=" + filetest.Zipped(t, "\x82t\x82="+oneRound, "łódź="+oneRound)))
	require.NoError(t, err)
	require.Equal(t, []string{"été", "łódź"}, names(set))
}

func TestNoErrorShowsAnEscapeCode(t *testing.T) {
	t.Parallel()
	const name = "\x1B[2J"
	for kind, create := range map[string]func(path string) error{
		"dangling link":    func(path string) error { return os.Symlink("nowhere", path) },
		"link to a folder": func(path string) error { return os.Symlink(".", path) },
		"empty folder":     func(path string) error { return os.Mkdir(path, 0o700) },
		"empty file":       func(path string) error { return os.WriteFile(path, nil, 0o600) },
	} {
		dir := filepath.Join(t.TempDir(), name)
		require.NoError(t, errors.Join(os.Mkdir(dir, 0o700), create(filepath.Join(dir, name))))
		for _, path := range []string{dir, filepath.Join(dir, name)} {
			list, err := fileset.List(path)
			if err == nil {
				_, err = readFiles(list)
			}
			require.ErrorContains(t, err, `\x1b[2J`, kind)
			require.NotContains(t, err.Error(), name, kind)
		}
	}
}
