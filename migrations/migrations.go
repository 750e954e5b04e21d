// Package migrations holds the database's schema as numbered SQL files, which
// the store applies in order. A released file never changes: add another.
package migrations

import (
	"embed"

	"github.com/pressly/goose/v3"
)

// Version is the schema that this program works with.
const Version = 2

// Files are the migrations, in goose's format.
//
//go:embed *.sql
var Files embed.FS

// Options are what a goose provider needs beside Files.
func Options() []goose.ProviderOption {
	return []goose.ProviderOption{goose.WithDisableGlobalRegistry(true)}
}
