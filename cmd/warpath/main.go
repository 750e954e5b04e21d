// Warpath finds short games of the card game War. It runs as an HTTP service
// that keeps its best solutions in Postgres, as a client of that service, and
// as a stand-alone solver.
package main

import (
	"os"

	"warpath/internal/cli"
)

func main() { os.Exit(cli.Main()) }
