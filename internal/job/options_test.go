package job_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/internal/job"
	"warpath/internal/search/portfolio"
)

func TestEveryOptionIsParsedAndWrittenBack(t *testing.T) {
	texts := map[string]string{
		"name": "finals", "strategy": "exact", "objective": "proofs", "priority": "30", "time_limit": "1m30s",
		"stall_limit": "none", "target": "12", "reuse": "false", "paused": "true", "suits": "SHDC",
	}
	var options job.Options
	for _, option := range job.OptionsOf(job.Submit) {
		require.NoError(t, options.Fill(option.Name, texts[option.Name]))
		require.NoError(t, options.Fill(option.Name, "a weaker source"))
		require.Equal(t, texts[option.Name], option.Text(options))
	}
	want := job.Options{
		Name: "finals", Strategy: "exact", Objective: job.Proofs, Priority: 30, Suits: "SHDC", Reuse: new(false), Paused: new(true),
		Limits: job.Limits{TimeLimit: 90 * time.Second, StallLimit: job.NoLimit, Target: 12},
	}
	require.Equal(t, want, options)
	require.Equal(t, want, job.Options{}.Or(options))
	require.NoError(t, options.Validate())
}

func TestAWrongOptionIsNamed(t *testing.T) {
	for _, c := range [][3]string{
		{"objective", "best", `objective is "best", and must be one of worst, total, proofs`},
		{"priority", "0", "from 1 to 100"},
		{"priority", "101", "from 1 to 100"},
		{"stall_limit", "banana", `stall_limit is "banana"`},
		{"time_limit", "90", "such as 90s"},
		{"time_limit", "-1s", "positive"},
		{"target", "-1", "positive"},
		{"suits", "CDHH", "C, D, H and S"},
		{"name", "caf\xe9", "UTF-8"},
		{"colour", "", `unknown option "colour"`},
	} {
		err := new(job.Options).Fill(c[0], c[1])
		require.ErrorContains(t, err, c[2])
		require.Equal(t, job.Invalid, job.CodeOf(err))
	}
}

func TestATargetMustFitTheObjective(t *testing.T) {
	total := job.Job{Options: job.Options{Objective: job.Total, Limits: job.Limits{Target: 2_000_000_000}}.WithDefaults(), Score: job.Score{Cases: 5}}
	require.NoError(t, total.Validate())
	_, err := total.Changed(job.Options{Objective: job.Proofs, Limits: total.Limits})
	require.ErrorContains(t, err, "a number of cases up to 100000")
	_, err = total.Changed(job.Options{Objective: job.Proofs, Limits: job.Limits{Target: 6}})
	require.ErrorContains(t, err, "at most the number of cases, which is 5")
	_, err = total.Changed(job.Options{Objective: job.Proofs, Limits: job.Limits{Target: 5}})
	require.NoError(t, err)

	kept, err := total.Changed(job.Options{Objective: job.Total, Priority: 3})
	require.NoError(t, err)
	require.Equal(t, total.Target, kept.Target)
	changed, err := total.Changed(job.Options{Objective: job.Worst})
	require.NoError(t, err)
	require.Zero(t, changed.Target)
}

func TestDurationsAsPeopleTypeThem(t *testing.T) {
	const day = 24 * time.Hour
	for text, want := range map[string]time.Duration{
		"1h30m": 90 * time.Minute, "7d": 7 * day, "2 min": 2 * time.Minute, "5 s": 5 * time.Second,
		"1.5 Hours": 90 * time.Minute, " 1d 12h ": 36 * time.Hour, "2w": 14 * day, "250 ms": time.Second / 4,
	} {
		got, err := job.ParseDuration(text)
		require.NoError(t, err, text)
		require.Equal(t, want, got, text)
	}
	for _, text := range []string{"", "30", "1M", "1,5h", "1h 30", "2 months", "99999999d", "1:30", "d"} {
		_, err := job.ParseDuration(text)
		require.ErrorContains(t, err, "such as 90s", text)
	}
	var options job.Options
	require.NoError(t, options.Fill("time_limit", "None"))
	require.EqualValues(t, job.NoLimit, options.TimeLimit)
}

func TestAnyFileGivesAValidName(t *testing.T) {
	require.Equal(t, "caf\uFFFD.txt", job.NameOfFile("caf\xe9.txt"))
	require.NoError(t, job.ValidateName(job.NameOfFile(strings.Repeat("é\x00", 300))))
}

func TestEveryStrategyExists(t *testing.T) {
	for _, name := range job.Strategies() {
		_, err := portfolio.New(name)
		require.NoError(t, err)
	}
}
