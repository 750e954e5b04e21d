package deals

import "warpath/internal/war"

// Summary says what was read. Its JSON is the result of check, on the command line and over HTTP.
type Summary struct {
	Layout Layout `json:"layout"`
	Cases  int    `json:"cases"`
	Cards  struct {
		Least int `json:"least"`
		Most  int `json:"most"`
	} `json:"cards"`
	First struct {
		Name string     `json:"name,omitempty"`
		A    []war.Card `json:"a"`
		B    []war.Card `json:"b"`
	} `json:"first"`
	Skipped []Skipped     `json:"skipped"`
	LeftOut []string      `json:"left_out"`
	Files   []FileSummary `json:"files,omitempty"` // none for a file that is alone
}

// FileSummary is one of a test set's files.
type FileSummary struct {
	Name  string `json:"name"`
	Cases int    `json:"cases"`
}

// Summary sums up the test set.
func (s Set) Summary() Summary {
	summary := Summary{Layout: s.Layouts[0], Cases: len(s.Cases), Skipped: append([]Skipped{}, s.Skipped...)}
	summary.Cards.Least, summary.Cards.Most, _ = s.Cards()
	summary.First.Name, summary.First.A, summary.First.B = s.Cases[0].Name, s.Cases[0].Deal.A, s.Cases[0].Deal.B
	summary.LeftOut = append([]string{}, s.LeftOut...)
	for _, part := range Parts(s.Cases) {
		if part.File != "" {
			summary.Files = append(summary.Files, FileSummary{part.File, part.Cases})
		}
	}
	return summary
}
