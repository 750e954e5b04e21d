package server

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/api"
)

const namedDeals = "name,a,b\n=long,9 2 6 3 1,5 8 4 7 10\nshort,6 5 4,1 2 3\n"

func TestASourceBecomesFoundByAndSurvivesReuse(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path, id := s.submit(namedDeals)
	s.do("PUT "+path+"/solutions?source=%00", "-\n000\n").refuses(http.StatusUnprocessableEntity, "source")
	s.do("PUT "+path+"/solutions", longMoves+"\n000\n").is(http.StatusOK)
	byName := `{"solutions": [{"name": "short", "moves": "111"}, {"name": "=long", "moves": "` + shortMoves + `"}]}`
	result, err := s.client.Import(t.Context(), id, strings.NewReader(byName), api.ImportOptions{Source: "@ann, 2"})
	require.NoError(t, err)
	require.Equal(t, api.ImportResult{Improved: 1, Unchanged: 1}, result)

	reused := s.do("POST /v1/jobs", namedDeals).header.Get("Location")
	for path, strategy := range map[string]string{path: "import", reused: "reuse"} {
		cases := decode[api.CasePage](s.do("GET "+path+"/cases", "")).Cases
		require.Equal(t, []string{strategy, "@ann, 2", "import"}, []string{*cases[0].Strategy, *cases[0].FoundBy, *cases[1].FoundBy})
		require.Equal(t, new("@ann, 2"), decode[api.SolutionList](s.do("GET "+path+"/solutions?format=json", "")).Solutions[0].FoundBy)
		require.Equal(t, fmt.Sprintf("number,name,cards,winner,length,lower_bound,optimal,found_by,attempts\n"+
			"1,'=long,10,b,15,%d,%t,\"'@ann, 2\",0\n2,short,6,a,3,3,true,import,0\n", cases[0].LowerBound, cases[0].Optimal),
			s.do("GET "+path+"/cases?format=csv", "").body)
	}
}

func TestAPartialImportKeepsWhatIsRightAndListsTheRest(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const cases = 150
	path, _ := s.submit(strings.Repeat("6 5 4\n1 2 3\n", cases))
	file := "000\n0x0\n" + strings.Repeat("00\n", cases-3) + "111\n"
	require.Len(t, s.do("PUT "+path+"/solutions", file).refuses(http.StatusUnprocessableEntity, "143 more").Faults, 100)
	require.Zero(t, decode[api.Job](s.do("GET "+path, "")).Solved)

	result := decode[api.ImportResult](s.do("PUT "+path+"/solutions?partial=true", file).is(http.StatusOK))
	require.Equal(t, 2, result.Improved)
	require.Len(t, result.Faults, cases-2)
	for i, fault := range result.Faults {
		require.Equal(t, i+2, fault.Number)
	}
	require.Equal(t, 2, decode[api.Job](s.do("GET "+path, "")).Solved)
	require.JSONEq(t, `{"improved": 0, "unchanged": 1, "faults": []}`, s.do("PUT "+path+"/solutions?partial=true", "number,moves\n1,000\n").body)
	s.do("PUT "+path+"/solutions?partial=true", `{"solutions": [{"number": 2, "moves": "000"}, `).is(http.StatusBadRequest)
	require.Equal(t, 2, decode[api.Job](s.do("GET "+path, "")).Solved)
}

func TestAFailedImportNamesTheZeroThatWouldPass(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path, _ := s.submit(twoDeals)
	low := strings.NewReplacer("0", "1", "1", "0").Replace(shortMoves)
	s.do("PUT "+path+"/solutions", low+"\n000\n").refuses(http.StatusUnprocessableEntity, "they all pass with zero=low")
	for _, second := range []string{"00", "0x0"} {
		problem := s.do("PUT "+path+"/solutions", low+"\n"+second+"\n").refuses(http.StatusUnprocessableEntity, "case 2")
		require.NotContains(t, problem.Detail, "zero")
	}
	require.Contains(t, decode[api.ImportResult](s.do("PUT "+path+"/solutions?partial=true", low+"\n000\n")).Advice, "zero=low")
}
