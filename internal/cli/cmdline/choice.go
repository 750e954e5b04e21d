package cmdline

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// AddChoice adds a flag that takes one of the names. An empty one leaves the default.
func AddChoice[T ~string](cmd *cobra.Command, flag string, value *T, names []T, usage string) {
	c := choice[T]{value: value}
	for _, name := range names {
		c.names = append(c.names, string(name))
	}
	cmd.Flags().Var(c, flag, usage+": "+strings.Join(c.names, ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(c.names, cobra.ShellCompDirectiveNoFileComp)))
}

type choice[T ~string] struct {
	value *T
	names []string
}

func (c choice[T]) String() string { return string(*c.value) }

func (c choice[T]) Type() string { return "name" }

func (c choice[T]) Set(name string) error {
	if name != "" && !slices.Contains(c.names, name) {
		return errors.New("must be one of " + strings.Join(c.names, ", "))
	}
	*c.value = cmp.Or(T(name), *c.value)
	return nil
}
