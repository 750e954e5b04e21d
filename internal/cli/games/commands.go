// Package games holds the commands that play and analyse games, which the optimiser does not use.
package games

import "github.com/spf13/cobra"

// Commands returns the package's commands.
func Commands() []*cobra.Command {
	return []*cobra.Command{
		newPlayCommand(),
		newAnalyzeCommand(),
		newPuzzleCommand(),
	}
}
