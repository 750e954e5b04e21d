package model

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAModelSurvivesEncoding(t *testing.T) {
	text, err := Fitted().Encode()
	require.NoError(t, err)
	require.JSONEq(t, string(modelJSON), string(text))
	require.Len(t, PolicyInputs(), len(PolicyFeatures{}))
}

func TestAModelForOtherInputsIsRefused(t *testing.T) {
	for _, test := range []struct{ old, new, want string }{
		{`"size","size after"`, `"size after","size"`, "its value_inputs are"},
		{`"size","growth"`, `"growth","size"`, "its policy_inputs are"},
		{`"steepness",`, ``, "its policy_outputs are"},
		{`"inputs":[`, `"inputs":[[1],`, "a value net with"},
		{`"policy":`, `"other":`, "needs a policy"},
	} {
		_, err := Decode([]byte(strings.Replace(string(modelJSON), test.old, test.new, 1)))
		require.ErrorContains(t, err, test.want)
	}
}
