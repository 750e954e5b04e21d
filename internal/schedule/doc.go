// Package schedule runs the loop of package optimize for the jobs in the store.
//
// # The slice chain
//
// A job may run for months, should use every core of a fleet when it is alone,
// and must share them when it is not. River, the queue, knows only tasks that
// start and end. So jobs are worked in slices, River tasks of about a second,
// under one rule: while any job runs, one slice is waiting. A slot that takes it
// chooses a job and enqueues the next. Work therefore spreads until no slot is
// idle, with no count of the workers kept anywhere.
//
// A slice picks its cases by a query and keeps its results by a write that never
// makes a case worse. So slices need no retries, and one that is lost with its
// process loses only what it had not yet recorded.
//
// A process that dies between taking a slice and enqueuing the next breaks the
// chain. Every process therefore tends the jobs twice a second, and enqueues a
// slice if none is waiting. The same beat finishes jobs whose time is up, and
// interrupts slices whose job has ended.
//
// # Which job
//
// This is weighted fair queuing. A job's virtual time is its search time divided
// by its priority, and a slot takes the job with the least. With A at priority 30
// and B at 10, and virtual times in thirtieths of a second:
//
//	slice     1  2  3  4  5  6  7  8
//	A before  0  1  1  2  3  4  4  5
//	B before  0  0  3  3  3  3  6  6
//	goes to   A  B  A  A  A  B  A  A
//
// A new job starts at the mean of the others, which among thousands is a long
// wait. So it first gets an urgent turn, out of order, that lasts only until
// each of its cases has a solution. A job whose time limit has passed while cases
// are unsolved is urgent too. Urgent turns are charged like any other, and take at
// most three quarters of a process's time, so no stream of new jobs starves the old.
//
// One attempt on a large deal can take ten seconds. When it outlasts its turn it is
// paused: its goroutine waits, the slot goes to the next job, and the job's next
// turn in this process wakes it.
//
// # Keeping many slots busy
//
// A link of the chain takes a few round trips to the database, so a fleet starts
// at most some hundred slices a second. If slices always ended after a second,
// that would also be the most slots it could fill. But a slice ends only to give
// its slot to another, which is pointless while other slots stand idle. So then
// it goes on, and slices become as long as the chain needs them to be.
//
// Within a slice the loop records and picks again after each batch. Short
// batches show progress sooner and let workers build on each other's results;
// long ones cost the database less. A batch is made some forty times as long as
// the database has lately taken between batches, so it grows under load, and
// past a second the slice grows with it.
package schedule
