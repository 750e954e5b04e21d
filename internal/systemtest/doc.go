// Package systemtest has only tests. They build the program, run it as real
// processes against a real Postgres on loopback, and break things, to show the
// service's promise: an accepted job and a reported solution are never lost, a
// stored best never gets worse, and work resumes by itself.
//
// They run on Linux. WARPATH_LONG=1 selects their long forms, which also hold
// recovery to its time limits and so want an idle machine. WARPATH_SOAK=30m
// runs the test that memory, goroutines and tables level off.
//
//	WARPATH_LONG=1 go test ./internal/systemtest -v -timeout 30m
//
// The tests of a full disk mount a small tmpfs, and skip without the right to. The
// test across versions needs Postgres 14 and 18, from Debian's packages or in
// WARPATH_TEST_POSTGRES/14/bin and WARPATH_TEST_POSTGRES/18/bin.
package systemtest
