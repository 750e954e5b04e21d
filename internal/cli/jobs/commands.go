// Package jobs holds the commands that use a running service, through the api client alone.
package jobs

import "github.com/spf13/cobra"

// Commands returns the package's commands.
func Commands() []*cobra.Command {
	return []*cobra.Command{
		newSubmitCommand(),
		newJobsCommand(),
		newStatusCommand(),
		newCasesCommand(),
		newDealsCommand(),
		newSolutionsCommand(),
		newRecordsCommand(),
		newImportCommand(),
		newStopCommand(),
		newResumeCommand(),
		newDeleteCommand(),
		newEditCommand(),
		newPruneCommand(),
		newCompareCommand(),
		newWorkersCommand(),
		newShowCommand(),
	}
}
