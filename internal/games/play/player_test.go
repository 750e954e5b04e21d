package play

import (
	"context"
	"encoding/json"
	"math"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

var (
	rules   = []Rule{WinnerFirst, LoserFirst, Recursive}
	ample   = Limits{Work: math.MaxInt64, Depth: 64}
	example = war.Deal{A: []war.Card{9, 2, 6, 3, 1}, B: []war.Card{5, 8, 4, 7, 10}}
	looping = war.Deal{A: []war.Card{43, 19}, B: []war.Card{2, 29, 14}}
)

func mustPlay(t require.TestingT, p *Player, deal war.Deal) Result {
	result, err := p.Play(context.Background(), deal)
	require.NoError(t, err)
	return result
}

func TestPublishedExamples(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		rule Rule
		deal war.Deal
		want Result
	}{
		"Combat":           {WinnerFirst, example, Result{Outcome: Ended, Winner: war.B, Rounds: 29, Score: 306}},
		"Recursive Combat": {Recursive, example, Result{Outcome: Ended, Winner: war.B, Rounds: 17, Score: 291}},
		"Combat's loop":    {WinnerFirst, looping, Result{Outcome: Endless, Cycle: 6}},
		"won by repeating": {Recursive, looping, Result{Outcome: Ended, Winner: war.A, Rounds: 6, Score: 43*2 + 19}},
		"546C, ending": {
			LoserFirst, war.Deal{A: []war.Card{1, 3}, B: []war.Card{4, 2}},
			Result{Outcome: Ended, Winner: war.B, Rounds: 6, Score: 1*4 + 3*3 + 2*2 + 4},
		},
		"546C, endless": {LoserFirst, war.Deal{A: []war.Card{2}, B: []war.Card{1, 3}}, Result{Outcome: Endless, Cycle: 2}},
	} {
		require.Equal(t, test.want, mustPlay(t, NewPlayer(test.rule, ample), test.deal), name)
	}
}

func TestAgreesWithNaivePlay(t *testing.T) {
	t.Parallel()
	for _, rule := range rules {
		t.Run(string(rule), func(t *testing.T) {
			t.Parallel()
			player := NewPlayer(rule, ample) // shared, so that stale scratch memory would show
			wartest.Check(t, func(t *rapid.T) {
				deal := wartest.Deals(2, 24).Draw(t, "deal")
				require.Equal(t, naive(rule, deal), mustPlay(t, player, deal))
			})
		})
	}
}

// Consecutive cards start the most sub-games, and odd counts repeat the most.
func TestRecursiveAgreesWithNaivePlayWhenGamesRepeat(t *testing.T) {
	t.Parallel()
	player := NewPlayer(Recursive, ample)
	upsets := 0
	for cards := 5; cards <= 17; cards += 2 {
		for deal := range (war.Recipe{Cases: 100, Cards: cards, Seed: 1}).Deals() {
			result := mustPlay(t, player, deal)
			require.Equal(t, naive(Recursive, deal), result, "%v", deal)
			if result.Winner != deal.Winner() {
				upsets++
			}
		}
	}
	require.Positive(t, upsets, "no game was won by repetition against the highest card")
}

func TestEqualScoresAreNotARepeat(t *testing.T) {
	t.Parallel()
	var p, q position
	p.deal(war.Deal{A: []war.Card{2, 3, 1}, B: []war.Card{4}})
	q.deal(war.Deal{A: []war.Card{3, 1, 2}, B: []war.Card{4}})
	require.Equal(t, p[sideA].score, q[sideA].score)
	require.False(t, p.equal(&q))
}

func TestScoreOfTheLargestDeal(t *testing.T) {
	t.Parallel()
	cards := make([]war.Card, war.MaxCards)
	for i := range cards {
		cards[i] = war.Card(war.MaxCard - i)
	}
	deal := war.Deal{A: cards[:len(cards)-1], B: cards[len(cards)-1:]}
	result := mustPlay(t, NewPlayer(WinnerFirst, ample), deal)
	require.Equal(t, naive(WinnerFirst, deal), result)
	require.Greater(t, result.Score, int64(1)<<59)
}

func TestWorkLimitIsExact(t *testing.T) {
	t.Parallel()
	require.Equal(t, Ended, mustPlay(t, NewPlayer(WinnerFirst, Limits{Work: 29}), example).Outcome)
	require.Equal(t, Result{Outcome: Unknown, Limit: LimitWork}, mustPlay(t, NewPlayer(WinnerFirst, Limits{Work: 28}), example))
}

func TestALimitGivesTheTruthOrUnknown(t *testing.T) {
	t.Parallel()
	wartest.Check(t, func(t *rapid.T) {
		rule := rapid.SampledFrom(rules).Draw(t, "rule")
		deal := wartest.Deal(rapid.IntRange(2, 15).Draw(t, "cards"), rapid.Uint64().Draw(t, "seed"))
		want := naive(rule, deal)
		for work := range int64(400) {
			if got := mustPlay(t, NewPlayer(rule, Limits{Work: work, Depth: int(work % 3)}), deal); got.Outcome != Unknown {
				require.Equal(t, want, got)
			}
		}
	})
}

func TestTotalWorkBoundsManyDeals(t *testing.T) {
	t.Parallel()
	player := NewPlayer(WinnerFirst, Limits{Work: 100, TotalWork: 100 + 2*29})
	var limits []Limit
	for _, deal := range []war.Deal{example, wartest.Deal(1000, 1), example, example, example} {
		limits = append(limits, mustPlay(t, player, deal).Limit)
	}
	require.Equal(t, []Limit{"", LimitWork, "", LimitTotalWork, LimitTotalWork}, limits)
}

// nested returns the largest deal, laid out so that the first round of each game
// opens a sub-game of all its other cards, levels times over.
func nested(levels int) war.Deal {
	const sizeA, sizeB = 15_000, war.MaxCards - 15_000
	deal := war.Deal{A: make([]war.Card, sizeA), B: make([]war.Card, sizeB)}
	for side, cards := range [][]war.Card{deal.A, deal.B} {
		for i := range cards {
			cards[i] = war.Card(100_000*(side+1) + i)
			if i < levels {
				cards[i] = war.Card(len(cards) - 1 - i)
			}
		}
	}
	return deal
}

func TestDepthLimitBoundsMemory(t *testing.T) { // not parallel, since it counts the process's allocations
	const depth = 20
	deal := nested(1000)
	require.NoError(t, deal.Validate())
	player := NewPlayer(Recursive, Limits{Work: 10_000_000, Depth: depth})

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	require.Equal(t, Result{Outcome: Unknown, Limit: LimitDepth}, mustPlay(t, player, deal))
	require.NotEqual(t, LimitDepth, mustPlay(t, player, nested(depth)).Limit)
	runtime.ReadMemStats(&after)
	require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64((depth+2)*512<<10))
}

func TestRoundsDoNotAllocate(t *testing.T) {
	deal := wartest.Deal(30, 1)
	for _, rule := range rules {
		player := NewPlayer(rule, ample)
		require.Zero(t, testing.AllocsPerRun(3, func() { _, _ = player.Play(t.Context(), deal) }), rule)
	}
}

func TestStopsWhenTheContextEnds(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	player := NewPlayer(Recursive, ample)
	for _, deal := range []war.Deal{wartest.Deal(2000, 1), example} {
		_, err := player.Play(ctx, deal)
		require.ErrorIs(t, err, context.DeadlineExceeded)
	}
	require.EqualValues(t, 291, mustPlay(t, player, example).Score)
}

func TestOnlyRecursiveRefusesCardZero(t *testing.T) {
	t.Parallel()
	deal := war.Deal{A: []war.Card{1}, B: []war.Card{0}}
	_, err := NewPlayer(Recursive, ample).Play(t.Context(), deal)
	require.ErrorIs(t, err, ErrZeroCard)
	require.Equal(t, Result{Outcome: Ended, Winner: war.A, Rounds: 1, Score: 2}, mustPlay(t, NewPlayer(WinnerFirst, ample), deal))
}

func TestResultJSON(t *testing.T) {
	t.Parallel()
	text, err := json.Marshal([]Result{
		{Outcome: Ended, Winner: war.B, Rounds: 29, Score: 306},
		{Outcome: Endless, Cycle: 6},
		{Outcome: Unknown, Limit: LimitDepth},
	})
	require.NoError(t, err)
	require.JSONEq(t, `[
		{"outcome": "ended", "winner": "b", "rounds": 29, "score": 306, "cycle": null},
		{"outcome": "endless", "winner": null, "rounds": null, "score": null, "cycle": 6},
		{"outcome": "unknown", "winner": null, "rounds": null, "score": null, "cycle": null, "limit": "depth"}
	]`, string(text))
}

// BenchmarkRecursive50 plays 101 random deals of 50 cards in each iteration.
// Their times differ widely, so the figure to watch is median-ms/deal.
func BenchmarkRecursive50(b *testing.B) {
	deals := slices.Collect(war.Recipe{Cases: 101, Cards: 50, Seed: 1}.Deals())
	var times []time.Duration
	for b.Loop() {
		for _, deal := range deals {
			start := time.Now()
			result := mustPlay(b, NewPlayer(Recursive, ample), deal)
			times = append(times, time.Since(start))
			require.Equal(b, Ended, result.Outcome)
		}
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms/deal")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "max-ms/deal")
}
