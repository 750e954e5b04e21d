package main

import (
	_ "embed"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"warpath/internal/search/sweep/beam"
	"warpath/internal/search/sweep/model"
)

// startPolicy is where the fitting of the policy starts, since from nothing it needs many dear steps.
// It has a row for each input and a column for each parameter. One that it lacks starts at zero.
//
//go:embed start.csv
var startPolicy string

// readPolicy reads such a table. The rows of a series share a name, and come in their order.
func readPolicy(table string) (*model.Policy, error) {
	rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	if err != nil {
		return nil, err
	}
	policy, inputs, params := new(model.Policy), model.PolicyInputs(), new(beam.Params).List()
	for _, row := range rows[1:] {
		input := slices.Index(inputs, row[0])
		for i, name := range rows[0][1:] {
			param := slices.IndexFunc(params[:], func(p beam.Param) bool { return p.Name == name })
			offset, err := strconv.ParseFloat(row[i+1], 32)
			if input < 0 || param < 0 || err != nil {
				return nil, fmt.Errorf("row %q and column %q must be an input and a parameter of the policy, with a number", row[0], name)
			}
			policy[input][param] = float32(offset)
		}
		inputs[input] = "" // taken
	}
	return policy, nil
}
