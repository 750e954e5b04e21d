package job

import (
	"fmt"
	"slices"
	"strings"

	"warpath/internal/war"
)

// Import says how to take in solutions from elsewhere. Its zero value has the defaults.
type Import struct {
	Zero    war.Zero // how their moves are numbered
	Source  string   // becomes the FoundBy of those that are kept; empty is FromImport
	Partial bool     // keep the right ones even if some are wrong
	User    string   // who imports them, and so sets any record among them
}

// Validate returns an Invalid error if the source could not be stored, or would
// pass the games off as the work of a search.
func (i Import) Validate() error {
	if err := ValidateName(i.Source); err != nil {
		return Errorf(Invalid, "the source's %w", err)
	}
	if name := strings.ToLower(strings.TrimSpace(i.Source)); name == FromReuse || slices.Contains(Strategies(), name) {
		return Errorf(Invalid, "source is %q, which is the name of a strategy; name the program or the machine that the games come from", i.Source)
	}
	return nil
}

// Imported is the outcome of an import.
type Imported struct {
	Improved  int // shorter than the stored one, and kept
	Unchanged int // right, but no shorter

	// Only a partial import gets this far with wrong solutions.
	Faults []Fault
	Advice string // on the zero with which they would be right, if there is one
}

// Fault is what is wrong with one solution of an import.
type Fault struct {
	Number int // the case
	Detail string
}

// MaxFaults is the most faults that an ImportError lists.
const MaxFaults = 100

// ImportError lists the wrong solutions of an import. It comes wrapped in an
// error of the code Invalid.
type ImportError struct {
	Faults []Fault // the first MaxFaults of them
	Total  int
	Advice string // as in Imported
}

// Error names the first few faults.
func (e *ImportError) Error() string {
	const named = 5
	var parts []string
	for _, fault := range e.Faults[:min(named, len(e.Faults))] {
		parts = append(parts, fmt.Sprintf("case %d: %s", fault.Number, fault.Detail))
	}
	if e.Total > named {
		parts = append(parts, fmt.Sprintf("and %d more", e.Total-named))
	}
	if e.Advice != "" {
		parts = append(parts, e.Advice)
	}
	return strings.Join(parts, "; ")
}
