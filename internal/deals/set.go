package deals

import (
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
