package cmdline

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"warpath/internal/cli/view"
	"warpath/internal/job"
	"warpath/internal/war"
)

// value is a flag's value, with the name that help gives to its type.
type value struct {
	kind string
	text func() string
	set  func(string) error
}

func (v value) Type() string { return v.kind }

func (v value) String() string { return v.text() }

func (v value) Set(text string) error { return v.set(text) }

func complete(cmd *cobra.Command, flag string, choices []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}

// AddChoice adds a flag that takes one of the names. An empty one leaves the default.
func AddChoice[T ~string](cmd *cobra.Command, flag string, chosen *T, names []T, usage string) {
	var choices []string
	for _, name := range names {
		choices = append(choices, string(name))
	}
	set := func(name string) error {
		if name != "" && !slices.Contains(choices, name) {
			return errors.New("must be one of " + strings.Join(choices, ", "))
		}
		*chosen = cmp.Or(T(name), *chosen)
		return nil
	}
	cmd.Flags().Var(value{"name", func() string { return string(*chosen) }, set}, flag, usage+": "+strings.Join(choices, ", "))
	complete(cmd, flag, choices)
}

// AddFormat is AddChoice for the form of a command's output. It also adds --json, which makes that choice.
func AddFormat[T ~string](cmd *cobra.Command, flag string, chosen *T, names []T, usage string) {
	AddChoice(cmd, flag, chosen, names, usage)
	view.AddJSONFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive(flag, "json")
	cmd.PreRun = func(*cobra.Command, []string) {
		if view.WantsJSON(cmd) {
			*chosen = "json"
		}
	}
}

// AddJobOptions adds a flag for each of the named options of a job.
func AddJobOptions(cmd *cobra.Command, options *job.Options, names ...string) {
	for _, option := range job.OptionsOf(job.Submit) {
		if !slices.Contains(names, option.Name) {
			continue
		}
		v := &value{"name", func() string { return option.Text(*options) }, func(text string) error { return option.Set(options, text) }}
		flag := cmd.Flags().VarPF(v, strings.ReplaceAll(option.Name, "_", "-"), "", option.Usage)
		if option.Switch {
			v.kind, flag.NoOptDefVal = "bool", "true"
		}
		complete(cmd, flag.Name, option.Choices)
	}
}

// Duration is a flag that takes a duration as people type it.
func Duration(d *time.Duration) pflag.Value {
	return value{"duration", func() string { return d.String() }, func(text string) (err error) {
		*d, err = job.ParseDuration(text)
		return err
	}}
}

// Limit parses a flag that takes what a job's time limit does, and keeps none as 0.
func Limit(limit *time.Duration) func(string) error {
	return func(text string) error {
		var options job.Options
		if options.Fill("time_limit", text) != nil {
			return errors.New("must be a positive duration such as 10m or 7d, or none")
		}
		*limit = max(0, options.TimeLimit)
		return nil
	}
}

// ParseAge reads how long ago something was. Unlike Go's parser it wants a unit even after 0.
func ParseAge(text string) (time.Duration, error) {
	d, err := job.ParseDuration(text)
	if err != nil || d < 0 || text == "0" {
		return 0, errors.New("must be a duration with its unit, such as 12h or 30d")
	}
	return d, nil
}

// AddZero adds --zero, for a command that reads or writes solutions.
func AddZero(cmd *cobra.Command, zero *war.Zero) {
	*zero = war.ZeroHigh
	AddChoice(cmd, "zero", zero, war.Zeros(), "the card that a move 0 puts under first")
}
