package exact

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/search"
	"warpath/internal/search/searchtest"
	"warpath/internal/search/sweep"
	"warpath/internal/war"
)

// A search that misses one shortest game usually finds another, and a bound can be
// right by luck. So these tests check each step of a proof against games that exist.

// follower takes a tree's position along a game that is known to end within the limit.
type follower struct {
	searchtest.Game
	*tree
}

func (f follower) card(c cell) war.Card { return war.Card([2][]uint16{f.W, f.L}[c.deck()][c.round()]) }

func (f follower) winner(r int) deck { return deck(bit(f.L[r] > f.W[r])) }

func (f follower) move(r int) war.Move {
	round := f.position.rounds[r]
	return war.Move(bit(f.gameCard(round.pair) != f.card(round.winner)))
}

// gameCard is card for a cell that a round has filled, which lies further back in the
// game if the position has left some of W's dealt cards out.
func (f follower) gameCard(c cell) war.Card {
	if _, won := f.position.won(c); won && c.deck() == deckW {
		c += cellAt(len(f.Deal.A)-len(f.position.dealt[deckW]), deckW)
	}
	return f.card(c)
}

// follow plays the game's winners, and decides some of its moves at random.
func (f follower) follow(rng *rand.Rand) error {
	p := &f.position
	if !p.open(f.Deal, f.Rounds()) {
		return fmt.Errorf("the opening of %d rounds is refuted", p.opening)
	}
	f.witness.open(p)
	for decisions := rng.IntN(4); !p.over(); {
		for range decisions {
			if r := rng.IntN(p.now); p.rounds[r].moves == eitherMove && !p.decide(r, f.move(r)) {
				return fmt.Errorf("the move of round %d is refuted", r)
			}
		}
		if !p.aligned || !p.midBlock() {
			if fault := f.fault(); fault != "" {
				return fmt.Errorf("at round %d, %s", p.now, fault)
			}
		}
		if !p.play(f.winner(p.now)) {
			return fmt.Errorf("the winner of round %d is refuted", p.now)
		}
	}
	if f.witness.find(p) == solved {
		return war.Replay(f.Deal, f.solution())
	}
	return nil
}

// fault says what the tree claims of the position that is not true of the game.
func (f follower) fault() string {
	p := &f.position
	for d, end := range p.end {
		for r := range end {
			if c := cellAt(r, deck(d)); p.domains[c]&p.only(f.gameCard(c)) == 0 {
				return "a card is outside its cell's domain"
			}
		}
	}
	if f.witness.find(p) == refuted {
		return "there is no witness"
	}
	if f.prover.refute(p, p.limit) {
		return "the bound refutes it"
	}
	forced, _ := f.prover.hunt()
	end := p.end[deckL]
	for r := p.now; r < p.limit; r++ {
		if end < f.prover.least[r] || end > f.prover.most[r] {
			return "L's end is outside the horizon"
		}
		if r == p.known() && end+2*forced > p.limit {
			return "too many wins are forced"
		}
		if (r-p.now)%f.prover.step == 0 && f.prover.laps[r] < min(f.laps(r), 7) {
			return "W has more laps than were counted"
		}
		end += 2 * int(f.winner(r))
	}
	return ""
}

// laps returns the laps that W has left from a round of the game.
func (f follower) laps(from int) (laps int) {
	end := len(f.Deal.A)
	for r := range f.Rounds() {
		if r == from {
			laps, from = laps+1, end
		}
		end += 2 * int(1-f.winner(r))
	}
	return laps
}

func requireFollowed(t *testing.T, e *Exact, game searchtest.Game, rng *rand.Rand) {
	t.Helper()
	if game.Rounds() <= MaxRounds {
		if err := (follower{game, &e.tree}).follow(rng); err != nil {
			t.Fatalf("%v has a game of %d rounds: %v", game.Deal, game.Rounds(), err)
		}
	}
}

func TestEveryStepHoldsAlongGamesOfQuickCaptures(t *testing.T) {
	t.Parallel()
	e, rng := New(), rand.New(rand.NewPCG(1, 1))
	for game := range searchtest.Games(4, 30, searchtest.Scale(5000, 1_000_000)) {
		requireFollowed(t, e, game, rng)
	}
	for game := range searchtest.Games(31, 2*setBits+2, searchtest.Scale(60, 10_000)) {
		requireFollowed(t, e, game, rng)
	}
}

// The bound is at its tightest on shortest games, and near the end of good ones.
func TestEveryStepHoldsAlongShortGames(t *testing.T) {
	t.Parallel()
	e, rng, other := New(), rand.New(rand.NewPCG(1, 1)), sweep.New()
	for seed := range searchtest.Scale(300, 30_000) {
		n := 13 + seed%60
		deal := searchtest.Hard(n, []int{n / 2, n / 2, 1 + seed%(n-1)}[seed%11%3], seed%7, uint64(seed))
		task := search.Task{Deal: deal, Seed: 1}
		task.Best = other.Improve(t.Context(), task).Moves
		requireFollowed(t, e, searchtest.Played(deal, task.Best), rng)
		if shortest := e.Improve(t.Context(), task).Moves; shortest.Len() > 0 {
			requireFollowed(t, e, searchtest.Played(deal, shortest), rng)
		}
	}
}

// outcomes adds the winners of every way to play the next rounds by the plain rules.
func outcomes(found map[string]bool, deal war.Deal, winners string, rounds int) {
	if found[winners] = true; rounds == 0 || len(deal.B) == 0 {
		return
	}
	for _, move := range []war.Move{war.WinnerFirst, war.LoserFirst} {
		game := war.NewGame(deal)
		taker := game.Taker()
		game.Play(move)
		outcomes(found, game.Position(), winners+string(taker), rounds-1)
	}
}

func TestAWitnessExistsJustForTheWinnersOfSomeGame(t *testing.T) {
	t.Parallel()
	const rounds = 11
	e, unseen := New(), 0
	p, w := &e.tree.position, &e.tree.witness
	for deal := range searchtest.Shapes(5, 8, searchtest.Scale(2, 100)) {
		possible := map[string]bool{}
		outcomes(possible, deal, "", rounds)

		var walk func(winners string)
		walk = func(winners string) {
			for d, side := range []war.Side{war.A, war.B} {
				if p.over() || p.now == rounds {
					return
				}
				before, next := p.mark(), winners+string(side)
				consistent := p.play(deck(d))
				found := consistent && w.find(p) == solved
				require.Equal(t, possible[next], found, "%v with the winners %s", deal, next)
				if unseen += int(bit(consistent && !found)); found {
					walk(next)
				}
				p.undo(before)
			}
		}
		require.True(t, p.open(deal, 100+len(deal.B)))
		w.open(p)
		opening := ""
		for _, round := range p.rounds[:p.now] {
			opening += string([]war.Side{war.A, war.B}[round.winner.deck()])
		}
		walk(opening)
	}
	require.Positive(t, unseen, "some winners should get past propagation")
}

func TestCardsThatShareABitMayBeatEachOther(t *testing.T) {
	t.Parallel()
	for _, n := range []int{2, setBits, setBits + 1, 2 * MaxRounds} {
		var r ranking
		deal := searchtest.Hard(n, n/2, 0, 1)
		r.reset(deal.A, deal.B)
		for high := range war.Card(n) {
			for low := range high {
				if r.above(r.only(low))&r.only(high) == 0 || r.below(r.only(high))&r.only(low) == 0 {
					t.Fatalf("of %d cards, %d cannot beat %d", n, high, low)
				}
			}
			if rank := n - 1 - int(high); rank < ownBits || n <= setBits {
				require.Equal(t, set(1)<<(setBits-1-rank), r.only(high))
				require.Zero(t, (r.above(r.only(high))|r.below(r.only(high)))&r.only(high))
			}
		}
	}
}

func TestOnlyABlockOfTwoPairsHasAMirrorImage(t *testing.T) {
	t.Parallel()
	var p position
	// After the opening W shows its dealt 1 and 7, and L the pair {6 0}.
	require.True(t, p.open(war.Deal{A: cards{0, 1, 7, 3, 4, 5, 2}, B: cards{6}}, 21))
	require.True(t, p.answer(nextWinner, uint8(deckL)))
	require.False(t, p.mirrored(deckW))

	// Here W shows {7 0} and L {6 1}.
	require.True(t, p.open(war.Deal{A: cards{7, 1}, B: cards{0, 6}}, 20))
	require.True(t, p.answer(nextWinner, uint8(deckL)))
	require.True(t, p.mirrored(deckW))
	require.False(t, p.mirrored(deckL))
}

// A top card of W that meets higher prey may come back by another way, so the proof
// counts its laps from there. Without that, this limit is refuted: rightly, but by luck.
func TestACardThatMayBeLostKeepsItsLaterLaps(t *testing.T) {
	t.Parallel()
	var tree tree
	require.True(t, tree.position.open(war.Deal{A: cards{1, 2, 7, 3, 5, 8}, B: cards{6, 4, 0}}, 9))
	require.False(t, tree.prover.refute(&tree.position, 9))
}
