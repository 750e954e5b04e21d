package deals

import (
	"strconv"

	"warpath/internal/job"
	"warpath/internal/war"
)

// MaxBytes limits the files of a test set, together and after decompression. The
// limits on cards and cases are in package war.
const MaxBytes = 128 << 20

// Set is a test set as it was read: at least one case, each valid, and all within the limits.
type Set struct {
	Cases   []job.NamedDeal
	Layouts []Layout // each that a file has, the first file's first
	Files   int      // 0 for a file that is alone, whose cases keep their own names
	Skipped []Skipped
	Paths   []string    // the files that were read, as they were given
	LeftOut []string    // the files that were not read
	Folder  string      // the name of the folder or zip that holds all the files, if any
	Options job.Options // those that were given, and where none was, a JSON file's
}

// Skipped is a title or a header that was passed over.
type Skipped struct {
	File string `json:"file,omitempty"` // empty for a file that is alone
	Line int    `json:"line"`
	Text string `json:"text"` // its start, if it is long
}

// Deals lists the deals in the order of the cases.
func (s Set) Deals() []war.Deal {
	deals := make([]war.Deal, len(s.Cases))
	for i, c := range s.Cases {
		deals[i] = c.Deal
	}
	return deals
}

// Cards returns the least and the most cards in a case, and their sum over all cases.
func (s Set) Cards() (least, most, sum int) {
	least = war.MaxCards
	for _, c := range s.Cases {
		least, most, sum = min(least, c.Deal.Size()), max(most, c.Deal.Size()), sum+c.Deal.Size()
	}
	return least, most, sum
}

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
