package cli

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestBenchComparesSettings(t *testing.T) {
	t.Parallel()
	small := []string{"bench", "--jobs", "3", "--cards", "200", "--states", "20000"}
	got := warpath(t, "", append(small, "--compare", "width=2")...)
	require.Zero(t, got.status, got.stderr)
	require.Regexp(t, `million  [0-9a-f]{16}  defaults\n`, got.stdout)
	require.Regexp(t, `[+-][\d.]+ ± [\d.]+ .* width=2\n`, got.stdout)
	require.Contains(t, warpath(t, "", append(small, "--json", "--compare", "lap=0")...).stdout, `"standard_error"`)
}

func TestBenchRefusesUnknownAndUnsoundSettings(t *testing.T) {
	t.Parallel()
	for setting, cause := range map[string]string{"luck=1": `"luck" is not a setting`, "width=900": "from 1 to 256", "lap=NaN": "lap is"} {
		got := warpath(t, "", "bench", "--compare", setting)
		require.Equal(t, exitUsage, got.status)
		require.Contains(t, got.stderr, cause)
	}
}

func TestBenchListsItsSettingsOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	require.NotContains(t, warpath(t, "", "bench", "--help").stdout, "steepness")
	got := warpath(t, "", "bench", "--list-settings", "--set", "width=7")
	require.Zero(t, got.status, got.stderr)
	require.Contains(t, got.stdout, "\nwidth=7\n")
	require.Contains(t, got.stdout, "\nsteepness=")
	require.Contains(t, warpath(t, "", "bench", "--list-settings", "--json").stdout, `"steepness"`)
}
