// Package migrations holds the database's schema as numbered SQL files, which
// package postgres applies in order. A released file never changes: add another.
package migrations

import (
	"embed"

	"github.com/pressly/goose/v3"
)

// Version is the schema that this program works with.
const Version = 3

// Files are the migrations, in goose's format.
//
//go:embed *.sql
var Files embed.FS

// Options are what a goose provider needs beside Files: one file runs from Go.
func Options() []goose.ProviderOption {
	return []goose.ProviderOption{
		goose.WithDisableGlobalRegistry(true),
		goose.WithExcludeNames([]string{schema3File}),
		goose.WithGoMigrations(goose.NewGoMigration(3, &goose.GoFunc{RunTx: toSchema3}, nil)),
	}
}
