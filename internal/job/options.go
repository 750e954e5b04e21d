package job

import (
	"slices"
	"strings"
	"time"

	"warpath/internal/war"
)

// Options are the choices that a user makes for a job. A field with its zero
// value was not given. Each has a row in the table of options, which is all that
// the server, the commands and JSON test sets know of it.
type Options struct {
	Name      string
	Strategy  string
	Objective Objective
	Priority  int // running jobs share the search time in proportion to it
	Suits     war.Suits
	Limits

	// Reuse asks for Job.Reuse. For a new job, nil means true with the default
	// strategy, and false with the others, which are mostly run to be compared.
	Reuse *bool

	// Paused stores a new job as stopped.
	Paused *bool
}

// Limits say when a job finishes. A job has zero for a limit that it lacks.
type Limits struct {
	TimeLimit  time.Duration // finish after running this long
	StallLimit time.Duration // finish when the objective has not improved for this long
	Target     int           // finish when the objective reaches this
}

// NoLimit is a limit that was given as "none". Unlike one that was not given, it
// takes the place of a default or of an earlier value.
const NoLimit = -1

// The defaults, and the highest priority.
const (
	DefaultStrategy = StrategyAuto
	DefaultPriority = 10
	MaxPriority     = 100
)

// Use is a set of the requests that take an option.
type Use uint8

// The requests.
const (
	Submit Use = 1 << iota
	Resume
	Edit
)

var table = []Option{
	newOption("name", Submit|Edit, "the job's `name`",
		func(o *Options) *string { return &o.Name }, parseName),
	newChoice("strategy", Submit|Resume, "how to search",
		func(o *Options) *string { return &o.Strategy }, Strategies()),
	newChoice("objective", Submit|Resume, "what to spend the time on",
		func(o *Options) *Objective { return &o.Objective }, Objectives()),
	newOption("priority", Submit|Resume|Edit, "the job's `share` of the search time, from 1 to 100 (a new job's is 10)",
		func(o *Options) *int { return &o.Priority }, FromOneTo(MaxPriority)),
	newOption("time_limit", Submit|Resume, "finish after running for this `duration`, or none",
		func(o *Options) *time.Duration { return &o.TimeLimit }, parseTimeLimit),
	newOption("stall_limit", Submit|Resume, "finish when the objective has not improved for this `duration`, or none",
		func(o *Options) *time.Duration { return &o.StallLimit }, parseTimeLimit),
	newOption("target", Submit|Resume, "finish when the objective reaches this `number` of rounds or proofs, or none",
		func(o *Options) *int { return &o.Target }, parseTarget),
	newOption("reuse", Submit|Resume, "take the deals' records where they are better (a new job's default: only with the strategy auto)",
		func(o *Options) **bool { return &o.Reuse }, parseSwitch),
	newOption("paused", Submit, "store the job as stopped, and search only once it is resumed",
		func(o *Options) **bool { return &o.Paused }, parseSwitch),
	newOption("suits", Submit, "read playing cards, with the suits in this `order` from the lowest, such as CDHS",
		func(o *Options) *war.Suits { return &o.Suits }, war.ParseSuits),
}

// OptionsOf lists the options that a request takes.
func OptionsOf(use Use) []Option {
	return slices.DeleteFunc(slices.Clone(table), func(o Option) bool { return o.uses&use == 0 })
}

// OptionNames lists the names of the options that a request takes.
func OptionNames(use Use) []string {
	var names []string
	for _, option := range OptionsOf(use) {
		names = append(names, option.Name)
	}
	return names
}

// Fill sets an option from text, unless it has been given already or the text is
// empty. So the sources of options are read from the strongest to the weakest.
// An unknown name or a wrong value is an Invalid error.
func (o *Options) Fill(name, text string) error {
	i := slices.IndexFunc(table, func(option Option) bool { return option.Name == name })
	switch {
	case i < 0:
		return Errorf(Invalid, "unknown option %.40q; a job takes %s", name, strings.Join(OptionNames(Submit), ", "))
	case text == "" || table[i].Text(*o) != "":
		return nil
	}
	return table[i].Set(o, text)
}

// Or returns the options, with those that were not given taken from others.
func (o Options) Or(others Options) Options {
	for _, option := range table {
		option.fallBack(&o, &others)
	}
	return o
}

// WithDefaults returns the options as a job keeps them: with the defaults filled
// in, and zero for NoLimit.
func (o Options) WithDefaults() Options {
	o = o.Or(Options{Strategy: DefaultStrategy, Objective: Worst, Priority: DefaultPriority})
	o.Limits = Limits{max(o.TimeLimit, 0), max(o.StallLimit, 0), max(o.Target, 0)}
	return o
}

// Validate returns an Invalid error that names the first wrong option. It is for
// options that are complete, since a target must fit the objective.
func (o Options) Validate() error {
	for _, option := range table {
		if err := new(Options).Fill(option.Name, option.Text(o)); err != nil {
			return err
		}
	}
	if unit, most := o.Objective.targets(); int64(o.Target) > most {
		return Errorf(Invalid, "target is %d, and must be a number of %s up to %d", o.Target, unit, most)
	}
	return nil
}

// Fit returns an Invalid error if a test set of so many cases could never meet the target.
func (o Options) Fit(cases int) error {
	if o.Objective == Proofs && o.Target > cases {
		return Errorf(Invalid, "target is %d proofs, and must be at most the number of cases, which is %d", o.Target, cases)
	}
	return nil
}
