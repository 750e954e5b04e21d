// Package model holds the sweep's fitted numbers, and works out their inputs from a
// position. Its value net estimates the length of a good game through the position, and
// its policy picks the parameters of a beam search from there. tools/train makes them.
package model

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"warpath/internal/search/sweep/beam"
)

// Model is all of the sweep's fitted numbers.
type Model struct {
	// First changes the settings of a case's first beam search, in the form that they are set.
	First string `json:"first"`

	// Value turns a position's Features into the time from the next play of
	// W's highest card to the end of the game, in units of all the pairs.
	Value *Net `json:"value"`

	Policy *Policy `json:"policy"`
}

// After any change to the features or the parameters, make this again with: go run ./tools/train
//
//go:embed model.json
var modelJSON []byte

// Fitted returns the model that is built in.
var Fitted = sync.OnceValue(func() Model {
	model, err := Decode(modelJSON)
	if err != nil {
		panic("model.json: " + err.Error())
	}
	return model
})

// file is a model with the names of what its numbers were fitted to, in their order.
type file struct {
	ValueInputs   []string `json:"value_inputs"`
	PolicyInputs  []string `json:"policy_inputs"`
	PolicyOutputs []string `json:"policy_outputs"`
	Model
}

// labelled returns a model with the names that this program uses.
func labelled(model Model) file {
	f := file{ValueInputs: valueInputs(), PolicyInputs: PolicyInputs(), Model: model}
	for _, param := range new(beam.Params).List() {
		f.PolicyOutputs = append(f.PolicyOutputs, param.Name)
	}
	return f
}

// Encode returns the model as JSON.
func (m Model) Encode() ([]byte, error) { return json.Marshal(labelled(m)) }

// Decode reads what Encode wrote. It refuses a model that was fitted to other inputs or outputs.
func Decode(text []byte) (Model, error) {
	var got file
	want := labelled(Model{})
	err := cmp.Or(json.Unmarshal(text, &got), sameNames("value_inputs", got.ValueInputs, want.ValueInputs),
		sameNames("policy_inputs", got.PolicyInputs, want.PolicyInputs), sameNames("policy_outputs", got.PolicyOutputs, want.PolicyOutputs))
	if err == nil && (got.Policy == nil || got.Value == nil || len(got.Value.Inputs) != len(want.ValueInputs)) {
		err = fmt.Errorf("it needs a policy, and a value net with %d inputs", len(want.ValueInputs))
	}
	return got.Model, err
}

func sameNames(list string, got, want []string) error {
	if slices.Equal(got, want) {
		return nil
	}
	return fmt.Errorf("its %s are %q, but the program's are %q; fit it again", list, got, want)
}
