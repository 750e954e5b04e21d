package deals

import (
	"strconv"

	"warpath/internal/job"
)

// Part is the cases that came from one file.
type Part struct {
	File         string // empty if the test set is a single file
	First, Cases int    // First counts from 0
}

// Parts splits cases into their files.
func Parts(cases []job.NamedDeal) (parts []Part) {
	for i, c := range cases {
		if i == 0 || c.File != cases[i-1].File {
			parts = append(parts, Part{File: c.File, First: i})
		}
		parts[len(parts)-1].Cases++
	}
	return parts
}

// nameCases names the cases of a file after it.
func nameCases(cases []job.NamedDeal, file string) error {
	for i := range cases {
		if cases[i].File, cases[i].Name = file, file; len(cases) > 1 && file != "" {
			cases[i].Name += "#" + strconv.Itoa(i+1)
		}
	}
	return job.ValidateName(cases[len(cases)-1].Name) // which is the longest
}
