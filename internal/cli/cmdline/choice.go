package cmdline

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// choice is the value of a flag that takes one of a few names.
type choice[T ~string] struct {
	value *T
	parse func(string) (T, error)
}

func (c choice[T]) String() string { return string(*c.value) }

func (c choice[T]) Type() string { return "name" }

func (c choice[T]) Set(name string) (err error) {
	*c.value, err = c.parse(name)
	return err
}

func AddChoice[T ~string](cmd *cobra.Command, flag string, value *T, parse func(string) (T, error), names []T, usage string) {
	cmd.Flags().Var(choice[T]{value, parse}, flag, usage)
	completions := make([]cobra.Completion, len(names))
	for i, name := range names {
		completions[i] = string(name)
	}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(completions, cobra.ShellCompDirectiveNoFileComp)))
}

// AddOneOf adds a flag that takes one of the names.
func AddOneOf[T ~string](cmd *cobra.Command, flag string, value *T, names []T, usage string) {
	var list []string
	for _, name := range names {
		list = append(list, string(name))
	}
	parse := func(name string) (T, error) {
		if !slices.Contains(list, name) {
			return "", errors.New("must be one of " + strings.Join(list, ", "))
		}
		return T(name), nil
	}
	AddChoice(cmd, flag, value, parse, names, usage+": "+strings.Join(list, ", "))
}
