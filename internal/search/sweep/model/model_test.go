package model

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAModelSurvivesEncoding(t *testing.T) {
	text, err := Fitted().Encode()
	require.NoError(t, err)
	require.JSONEq(t, string(modelJSON), string(text))
	require.Len(t, policyInputs(), len(PolicyFeatures{}))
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

func TestTrainingCanGoOnWithANewParameter(t *testing.T) {
	older := labelled(Fitted())
	older.PolicyOutputs = older.PolicyOutputs[:len(older.PolicyOutputs)-1]
	text, err := json.Marshal(older)
	require.NoError(t, err)
	_, err = Decode(text)
	require.ErrorContains(t, err, "its policy_outputs are")
	_, err = decodeFile(text, firstNames)
	require.NoError(t, err)

	_, err = decodeFile([]byte(strings.Replace(string(text), `"steepness",`, ``, 1)), firstNames)
	require.ErrorContains(t, err, "its policy_outputs are", "only the end of the list may be missing")
}
