// Package local holds the commands that work on files, with no service or database.
package local

import "github.com/spf13/cobra"

// Commands returns the package's commands.
func Commands() []*cobra.Command {
	return []*cobra.Command{
		newCheckCommand(),
		newSolveCommand(),
		newVerifyCommand(),
		newCNFCommand(),
		newGenerateCommand(),
		newBenchCommand(),
	}
}
