// Package sweep is the main search: many short beam searches, restarted from an archive
// of checkpoints in the manner of Go-Explore. A value net ranks the checkpoints, and a
// policy sets the heuristic parameters of each beam search. Both are fitted by self-play.
//
//	sweep   the archive, and where each beam search starts
//	beam    one beam search: its lanes, costs and kernels, and hill climbing; read its essay first
//	model   the features, the planner, the value net and the policy
//
// # The archive
//
// The longest games are those in which L holds the cards just below the highest.
// Only W's highest card, the king, can capture them, and it comes round once in a
// lap of W's deck. Its captives help, but each needs a lap to part from its captor:
//
//	lap                            1  2  3  4  5
//	most captures in it            1  1  2  3  5
//
// Such a game is five or six laps, each of which needs luck to be short and to capture
// the right card. A whole beam search is rarely lucky in all of them. So beam searches
// are short, and leave checkpoints in an archive, sorted into stages by their round. An
// attempt is a tour: one beam search from the best checkpoint of each stage in turn, so
// that luck adds up from lap to lap. Each visit counts against a checkpoint, so the search
// widens as it goes on.
//
// A beam search leaves two sorts of checkpoint: its cheapest state now and then, and
// after each play of the king a state for every capture that the king could make next.
// So the archive branches where a game's schedule is decided; see sampler.go.
//
// The cost of a beam search is too short-sighted to compare checkpoints. They are judged by
// their value: an estimate of the length of a good game through them, made by a
// small net that was fitted to finished games. Among its inputs is a plan of the captures
// that are still needed, from where the victims lie; see model/plan.go.
//
// Before its first visit, a checkpoint is improved by hill climbing on the moves that lead
// to it. Every round keeps its winner, and L is left with weaker cards; see beam/climb.go.
//
// # Parameters
//
// A beam search's weights and prices are its parameters. What suits the first lap,
// where a large L is welcome because it shortens W's laps, is wrong for the last. So a
// fitted policy picks the parameters from a few features about the checkpoint; see
// model/policy.go.
//
// Beam searches from one checkpoint must differ, or the archive soon runs dry. Each strays at
// random from the policy's parameters, and is steered a little off the cheapest path. It
// also brings close victims together, to be captured in one lap; see steering.go.
//
// # Large deals
//
// A beam search of 96 sizes covers a fifth of a deal of 1,000 cards, and so meets most of the
// captures that are in reach. On a larger deal it must aim for them; see beam/aim.go. Its
// width then matters little, so it stays narrow, and the archive sees more tours.
//
// # Workers
//
// An archive belongs to one worker and is only a cache. Workers share the best
// game, and each takes checkpoints from it.
//
// # The same games on every processor
//
// The compiler may fuse x*y + z into one operation that rounds once, and does on arm64.
// Writing float32(x*y) + z forbids that, so those conversions are not needless.
// math.Exp and math.Log2 can differ between processors in the last bit of a float64,
// so their results are only used after rounding to far fewer bits.
package sweep
