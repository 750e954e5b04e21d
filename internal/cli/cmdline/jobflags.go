package cmdline

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"warpath/internal/job"
)

// AddJobOptions adds a flag for each of the named options of a job.
func AddJobOptions(cmd *cobra.Command, options *job.Options, names ...string) {
	for _, option := range job.OptionsOf(job.Submit) {
		if !slices.Contains(names, option.Name) {
			continue
		}
		flag := cmd.Flags().VarPF(optionFlag{option, options}, strings.ReplaceAll(option.Name, "_", "-"), "", option.Usage)
		if option.Switch {
			flag.NoOptDefVal = "true"
		}
		cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(option.Choices, cobra.ShellCompDirectiveNoFileComp)))
	}
}

// optionFlag is the value of a flag that sets one of a job's options.
type optionFlag struct {
	option  job.Option
	options *job.Options
}

func (f optionFlag) String() string { return f.option.Text(*f.options) }

func (f optionFlag) Set(text string) error { return f.option.Set(f.options, text) }

func (f optionFlag) Type() string {
	if f.option.Switch {
		return "bool"
	}
	return "name"
}
