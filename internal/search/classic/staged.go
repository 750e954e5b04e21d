package classic

import "context"

// leastTries is the fewest random games in a stage. A case's first run has no more.
const leastTries = 32

// staged makes one run from some point of the best game. A stage ends when W
// captures the highest card that L then holds, which never goes back.
func (s *Strategy) staged(ctx context.Context) {
	here := &s.levels[0].here
	s.resume(here)
	tries := leastTries
	if !s.best.empty() {
		// Each try of every stage costs about as much as the rest of the game, and the
		// first few far more. The run gets a quarter to a sixteenth of the work left.
		tries = max(tries, s.work/(s.best.rounds-here.round)/4>>s.rng.IntN(3))
	}
	for !here.over() {
		if !s.stage(ctx, here, tries) {
			return
		}
	}
	s.best.offer(here.moves, here.round)
}

// stage moves a board on by the quickest of some random ways to capture L's
// highest card. It reports false if none of them could lead to a shorter game.
func (s *Strategy) stage(ctx context.Context, here *board, tries int) bool {
	quickest, b, target := &s.levels[0].line, &s.trial, here.highest()
	quickest.reset(s.best.rounds)
	for ; tries > 0 && s.goOn(ctx); tries-- {
		s.copy(b, here)
		for captured := false; !captured && b.round+1 < quickest.rounds && b.endL < s.best.rounds && !s.task.Interrupted(ctx); {
			captured = b.play(s.source.Uint64(), min(b.room(), quickest.rounds-1-b.round), target)
			if captured && b.endL < s.best.rounds {
				quickest.offer(b.moves, b.round)
			}
		}
		s.played(b, here.round)
	}
	if quickest.empty() {
		return false
	}
	here.follow(quickest, quickest.rounds)
	return true
}
