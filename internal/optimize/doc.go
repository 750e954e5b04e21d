// Package optimize is the loop that spends a job's time: pick a case, try to
// shorten it or to raise its bound, keep the result, and repeat. The service runs
// it over Postgres and the solve command runs it over Memory. It does no I/O of
// its own, and knows a storage only as Cases.
//
// Unsolved cases always come first. After that there are two ways to pick.
//
// # Worst first
//
// The longest game decides the score of the objective worst, so every worker may
// work on it at once. They choose at random among the cases within 1% of it.
//
// # Visits
//
// For the other objectives each case counts, and the gain from a case dwindles
// with the effort already spent on it. So cases stand in a queue, by the effort
// that their next gain is expected to cost (see placeOf), and a worker claims the
// first and pays it a visit.
//
// A visit lasts until the case's effort reaches the next step of a geometric
// series. Small first steps give every case its easy gains soon. Later ones are
// long enough to pay for the archive or the paused proof that a worker had to
// drop since the last. And since a visit multiplies the case's effort, it sends
// the case back in the queue, so that none can swallow the job.
//
// A case keeps its place until its visit is over. A visit that is cut short, as
// at the end of a slice, is therefore taken up again by the next worker to ask.
//
// The objective worst pays visits too, in the order of total, with a quarter of
// its effort while the worst case is stuck.
package optimize
