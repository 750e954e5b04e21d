package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/search/sweep/model"
)

func TestAPolicyIsReadByTheNamesOfItsRowsAndColumns(t *testing.T) {
	got, err := readPolicy("input,scarcity,steepness\ngrowth,1,2\nphase,3,4\nphase,5,6\n")
	require.NoError(t, err)
	var want model.Policy
	growth := slices.Index(model.PolicyInputs(), "growth")
	want[growth][1], want[growth][0], want[0][1], want[0][0], want[1][1], want[1][0] = 1, 2, 3, 4, 5, 6
	require.Equal(t, want, *got)

	_, err = readPolicy(startPolicy)
	require.NoError(t, err)
	for _, gone := range []string{"growth", "scarcity"} {
		_, err = readPolicy(strings.Replace(startPolicy, gone, "other", 1))
		require.ErrorContains(t, err, `"other"`)
	}
}
