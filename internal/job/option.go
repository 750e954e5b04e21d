package job

import (
	"cmp"
	"strings"
)

// Option is a row of the table of options.
type Option struct {
	Name    string   // in a query, a form and JSON; its flag has hyphens for underscores
	Usage   string   // a flag's help, with the name of its value in back quotes
	Choices []string // all its values, if they are few
	Switch  bool     // it is true or false

	// Set parses text into the option's field, or returns an Invalid error.
	Set func(o *Options, text string) error

	// Text is the field as Set takes it, or "" if it was not given.
	Text func(o Options) string

	uses     Use
	fallBack func(o, others *Options)
}

func newOption[T comparable](name string, uses Use, usage string, field func(*Options) *T, parse func(string) (T, error)) Option {
	_, isSwitch := any(field(new(Options))).(**bool)
	return Option{
		Name: name, Usage: usage, Switch: isSwitch, uses: uses,
		Set: func(o *Options, text string) error {
			value, err := parse(text)
			if err != nil {
				return Explain(name, text, err)
			}
			*field(o) = value
			return nil
		},
		Text:     func(o Options) string { return format(*field(&o)) },
		fallBack: func(o, others *Options) { *field(o) = cmp.Or(*field(o), *field(others)) },
	}
}

func newChoice[T ~string](name string, uses Use, usage string, field func(*Options) *T, choices []T) Option {
	option := newOption(name, uses, usage+": "+strings.Join(namesOf(choices), ", "), field, OneOf(choices...))
	option.Choices = namesOf(choices)
	return option
}
