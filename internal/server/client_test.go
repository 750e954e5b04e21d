package server

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/postgres/pgtest"
)

func fileOf(name, content string) api.File {
	return api.File{Name: name, Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }}
}

func TestAJobIsNamedAfterItsFileOrFolder(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for _, c := range []struct {
		paths, folder string
		want          *string
	}{
		{"sets/finals/1.in", "", new("1.in")},
		{"sets/finals/a/1.in sets/finals/b/1.in sets/finals/a/2.in", "", new("finals")},
		{`C:\finals\1.in C:\finals\2.in`, "", new("finals")},
		{"finals/1.in finals2/1.in", "", nil},
		{"../1.in ../2.in", "", nil},
		{"1.in 2.in", "here", new("here")},
	} {
		files := wireAll(strings.Fields(c.paths), func(path string) api.File { return fileOf(path, twoDeals) })
		j, err := s.client.SubmitFiles(t.Context(), files, api.SubmitOptions{Folder: c.folder})
		require.NoError(t, err)
		require.Equal(t, c.want, j.Name, c.paths)
	}
}

func TestTheOnlyFileOfAFolderNamesItsCases(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const odd = "a\n\x1b\"é\".in"
	j, err := s.client.SubmitFiles(t.Context(), []api.File{fileOf("finals/"+odd, "2\n1\n")}, api.SubmitOptions{Folder: "finals"})
	require.NoError(t, err)
	c, err := s.client.Case(t.Context(), j.ID, 1, "")
	require.NoError(t, err)
	require.Equal(t, new(odd), c.Name)
}

func TestTheClientSendsSeveralFilesAndEveryOption(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	files := func() []api.File {
		return []api.File{
			fileOf("10.txt", "AS 2C\n3D 4H\n"),
			fileOf(`2 "é".txt`, "KS\n2S\n"),
		}
	}
	checked, err := s.client.CheckFiles(t.Context(), files(), api.CheckOptions{Suits: "CDHS"})
	require.NoError(t, err)
	require.Equal(t, api.CardRange{Least: 2, Most: 4}, checked.Cards)
	require.Equal(t, &api.Deal{Name: `2 "é".txt`, A: []int32{48}, B: []int32{4}}, checked.First)
	_, err = s.client.Check(t.Context(), strings.NewReader(twoDeals), api.CheckOptions{Layout: api.LayoutJSON})
	require.Error(t, err)
	s.requireNoJobs()

	j, err := s.client.SubmitFiles(t.Context(), files(), api.SubmitOptions{Suits: "CDHS", Objective: api.ObjectiveProofs, Priority: 7})
	require.NoError(t, err)
	require.Equal(t, []any{2, new("CDHS"), api.ObjectiveProofs, 7}, []any{j.Cases, j.Suits, j.Objective, j.Priority})

	set := api.TestSet{Generate: &api.Recipe{Cases: 1, Cards: 10}, Objective: api.ObjectiveTotal, Priority: 9}
	j, err = s.client.SubmitSet(t.Context(), set, api.SubmitOptions{})
	require.NoError(t, err)
	require.Equal(t, []any{api.ObjectiveTotal, 9}, []any{j.Objective, j.Priority})
}

func TestAnOldPointOfTheHistoryHasNoCountOfProofs(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path, id := s.submit(twoDeals)
	s.do("PUT "+path+"/solutions", longMoves+"\n000\n").is(http.StatusOK)
	history, err := s.client.History(t.Context(), id)
	require.NoError(t, err)
	require.Equal(t, []any{int64(32), new(1)}, []any{history.Points[0].Total, history.Points[0].Optimal})
	pgtest.Exec(t, s.dbURL, `UPDATE history SET optimal = NULL`)
	require.Contains(t, s.do("GET "+path+"/history", "").body, `"total":32,"optimal":null`)
}
