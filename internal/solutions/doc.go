// Package solutions reads and writes files of solutions, finds the case that each
// solution is for, and verifies them. It touches only the files that it is given.
package solutions
