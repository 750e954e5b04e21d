// Package schedule decides which job is next, and runs the loop of package optimize on
// it. It is the only package that knows River. It keeps its accounts in the tables
// schedule_clock and workers, and on each job's row, which it changes through the store.
//
// A slot is one of a process's cores, and a turn is a slot's stay with one job, of
// about a second. A slice is a run of the loop. It lasts for one turn, unless it is paused.
//
// # The chain of slices
//
// A job may run for months, should use every core of a fleet when it is alone, and
// must share them when it is not. River knows only tasks that start and end. So while
// any job runs, one slice is waiting in River. The slot that takes it chooses a job and
// enqueues the next, and work spreads until no slot is idle. A process that dies in
// between breaks the chain, so every process mends it twice a second, on its beat.
//
// A link takes a few round trips, so a fleet makes at most some hundred a second. A
// turn therefore goes on while other slots stand idle, and becomes as long as the chain
// needs. Likewise the loop records after each batch of attempts, and a batch is made
// forty times as long as the database has lately taken between two.
//
// # Which job
//
// This is weighted fair queuing. A job's virtual time is its search time divided
// by its priority, and a slot takes the job with the least. With A at priority 30
// and B at 10, and virtual times in thirtieths of a second:
//
//	turn      1  2  3  4  5  6  7  8
//	A before  0  1  1  2  3  4  4  5
//	B before  0  0  3  3  3  3  6  6
//	goes to   A  B  A  A  A  B  A  A
//
// A new or resumed job starts at the mean of the others, which among thousands is a long
// wait. So it first gets an urgent turn, which lasts only until each of its cases has
// a solution. A job whose time limit has passed while cases are unsolved is urgent too.
// Urgent turns are charged like any other, and take at most three quarters of a
// process's time, so no stream of new jobs starves the old.
//
// One attempt on a large deal can take ten seconds. When it outlasts its turn its slice
// is paused, and the job's next turn in this process wakes it.
//
// # Limits
//
// Time limits are measured on the work clock, which moves only while there is a worker.
// The beat moves it, finishes the jobs whose time is up, and interrupts their slices.
// Slices end their attempts just before a time limit, so that the job has all their finds.
//
// # Results
//
// A write never makes a case worse, so slices need no retries. Nor does a slice wait long
// for the database. Results that meet a lock or an outage are set aside, and the beat or
// the end of the process records them. If the embedded database has stopped by then, they
// wait in a file for the next start. What comes after its job has ended goes to the
// records alone. Only a process that is killed loses what it has not yet recorded.
package schedule
