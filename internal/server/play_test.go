package server

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/store/storetest"
)

func TestPlay(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	require.JSONEq(t, `{"cases": [
		{"outcome": "ended", "winner": "b", "rounds": 29, "score": 306, "cycle": null},
		{"outcome": "endless", "winner": null, "rounds": null, "score": null, "cycle": 6}]}`,
		s.do("POST /v1/play", "9 2 6 3 1\n5 8 4 7 10\n43 19\n2 29 14\n").is(http.StatusOK).body)

	result, err := s.client.Play(t.Context(), strings.NewReader(twoDeals), api.PlayOptions{Rule: api.RuleRecursive})
	require.NoError(t, err)
	require.Equal(t, api.Game{Outcome: api.OutcomeEnded, Winner: new(api.SideB), Rounds: new(int64(17)), Score: new(int64(291))}, result.Cases[0])

	s.do("POST /v1/play?rule=chess", twoDeals).refuses(http.StatusUnprocessableEntity, "chess")
	s.do("POST /v1/play?rule=recursive", "1 4\n2 3\n0 3\n1 2\n").refuses(http.StatusUnprocessableEntity, "case 2: card 0")
	s.requireNoJobs()
}

func TestPlayStopsWhenItsClientLeaves(t *testing.T) {
	t.Parallel()
	s := newSite(t, withAccess(Access{NoAuth: true})) // a closed connection has no owner
	const long = `{"generate": {"cases": 100, "cards": 10000}}`
	conn := s.startUpload("POST /v1/play", len(long))
	_, err := io.WriteString(conn, long)
	require.NoError(t, err)
	require.NoError(t, conn.Close())

	// Had the games been played to their end, the request would be counted as a 200.
	const counted = `,method="POST",route="/v1/play"}` // after the code, which the durations lack
	var metrics string
	for start := time.Now(); !strings.Contains(metrics, counted); time.Sleep(10 * time.Millisecond) {
		require.Less(t, time.Since(start), storetest.Patience)
		metrics = s.do("GET /metrics", "").body
	}
	require.Contains(t, metrics, `{code="499"`+counted)
}
