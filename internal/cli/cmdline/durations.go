package cmdline

import (
	"errors"
	"time"

	"github.com/spf13/pflag"

	"warpath/internal/job"
)

// durationFlag is the value of a flag that takes a duration as people type it.
type durationFlag struct{ value *time.Duration }

func (f durationFlag) String() string { return f.value.String() }

func (f durationFlag) Type() string { return "duration" }

func (f durationFlag) Set(text string) (err error) {
	*f.value, err = job.ParseDuration(text)
	return err
}

// ParseAge reads how long ago something was. Unlike Go's parser it wants a unit even after 0.
func ParseAge(text string) (time.Duration, error) {
	d, err := job.ParseDuration(text)
	if err != nil || d < 0 || text == "0" {
		return 0, errors.New("must be a duration with its unit, such as 12h or 30d")
	}
	return d, nil
}

// limitFlag is the value of a flag that takes what a job's time limit does. It keeps none as 0.
type limitFlag struct{ limit *time.Duration }

func (f limitFlag) Type() string { return "duration" }

func (f limitFlag) String() string {
	if *f.limit == 0 {
		return ""
	}
	return f.limit.String()
}

func (f limitFlag) Set(text string) error {
	var options job.Options
	if options.Fill("time_limit", text) != nil {
		return errors.New("must be a positive duration such as 10m or 7d, or none")
	}
	*f.limit = max(0, options.TimeLimit)
	return nil
}

// Duration is a flag that takes a duration as people type it.
func Duration(value *time.Duration) pflag.Value { return durationFlag{value} }

// Limit is a flag that takes a time limit, and keeps none as 0.
func Limit(limit *time.Duration) pflag.Value { return limitFlag{limit} }
