// Package service runs the service: serve, worker, and the commands that ask about them.
package service

import "github.com/spf13/cobra"

// Commands returns the package's commands.
func Commands() []*cobra.Command {
	return []*cobra.Command{
		newServeCommand(),
		newWorkerCommand(),
		newDBURLCommand(),
		newHealthCommand(),
		newConfigCommand(),
		newVersionCommand(),
	}
}
