// Package textfile is what files of deals and of solutions have in common: lines of
// text within limits, CSV under a header, JSON, and errors that name a place in a file.
// It touches only the readers and writers that it is given.
package textfile
