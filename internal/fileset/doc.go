// Package fileset lists the files that a user gives, whether singly, in folders or in
// zips, and puts them in order. It reads from the disk and never writes to it.
package fileset
