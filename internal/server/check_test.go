package server

import (
	"archive/zip"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/fileset"
)

const asForm = "Content-Type: multipart/form-data; boundary=edge"

// zipOf makes a zip, with no compression, of files such as "1.txt=content".
func zipOf(t *testing.T, files ...string) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	for _, file := range files {
		name, content, _ := strings.Cut(file, "=")
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		require.NoError(t, err)
		_, err = io.WriteString(w, content)
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return out.String()
}

func TestCheckSaysWhatWasReadAndStoresNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	require.JSONEq(t, `{"layout": "lines", "cases": 2, "cards": {"least": 6, "most": 10}, "skipped": [{"line": 1, "text": "Finals"}],
		"left_out": [], "first": {"a": [9, 2, 6, 3, 1], "b": [5, 8, 4, 7, 10]}}`, s.do("POST /v1/check", "Finals\n"+twoDeals).is(http.StatusOK).body)

	const pack = "QD 5H 7D\nJD 8H 3S\n"
	s.do("POST /v1/check", pack).refuses(http.StatusUnprocessableEntity, "set suits")
	require.Equal(t, &api.Deal{A: []int32{42, 15, 22}, B: []int32{38, 27, 8}},
		decode[api.CheckResult](s.do("POST /v1/check?suits=CDHS", pack).is(http.StatusOK)).First)

	s.do("POST /v1/check", zipOf(t, "1.txt=3 4\n5 3\n")).refuses(http.StatusUnprocessableEntity, "1.txt: line 2")
	s.do("POST /v1/check", zipOf(t, "1.txt=1\n2\n")[:50]).refuses(http.StatusBadRequest, "malformed zip")
	parts := make([]string, fileset.MaxFiles+1)
	for i := range parts {
		parts[i] = fmt.Sprintf("file@%d=", i)
	}
	s.do("POST /v1/check", form(t, parts...), asForm).refuses(http.StatusRequestEntityTooLarge, "20000 files")
	s.requireNoJobs()
}

func TestSeveralFilesOrAZipMakeOneJobAndTakeSolutions(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ten, two := "t/10.txt=6 5 4\n1 2 3\n", "t/2.txt=2\n1\n4 3\n1 2\n"
	for _, created := range []answer{
		s.do("POST /v1/jobs?reuse=false", form(t, "file@"+ten, "file@"+two), asForm),
		s.do("POST /v1/jobs?reuse=false", zipOf(t, ten, two)),
	} {
		path := "/v1/jobs/" + decode[api.Job](created.is(http.StatusCreated)).ID + "/solutions"
		s.do("PUT "+path, zipOf(t, "2.txt=1\n02\n")).refuses(http.StatusUnprocessableEntity, "case 2: 2.txt: line 2")
		s.do("PUT "+path, form(t, "file@2.txt=1\n-\n", "file@10.txt=010"), asForm).is(http.StatusOK)
		s.do("PUT "+path, "name,moves\n2.txt#2,11\n").is(http.StatusOK)
		require.Equal(t, "number,name,length,moves\n1,\"2.txt#1\",1,1\n2,\"2.txt#2\",2,11\n3,10.txt,3,010\n", s.do("GET "+path+"?format=csv", "").body)
	}
}

func TestCheckNamesTheFilesThatAreReadAndLeftOut(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	files := []api.File{fileOf("t/1.in", twoDeals), fileOf("t/1.out", "15\n3\n"), fileOf("t/2.in", "2\n1\n"), fileOf("t/2.out", "1\n")}
	checked, err := s.client.CheckFiles(t.Context(), files, api.CheckOptions{})
	require.NoError(t, err)
	require.Equal(t, []api.CheckedFile{{Name: "1.in", Cases: 2}, {Name: "2.in", Cases: 1}}, checked.Files)
	require.Equal(t, []string{"1.out", "2.out"}, checked.LeftOut)

	j, err := s.client.SubmitFiles(t.Context(), files, api.SubmitOptions{})
	require.NoError(t, err)
	cases := decode[api.CasePage](s.do("GET /v1/jobs/"+j.ID+"/cases", "")).Cases
	require.Equal(t, []string{"1.in", "1.in", "2.in"}, wireAll(cases, func(c api.CaseSummary) string { return *c.File }))
	s.do("PUT /v1/jobs/"+j.ID+"/solutions", form(t, "file@2.out=0\n"), asForm).is(http.StatusOK)
	require.Equal(t, new(1), decode[api.Case](s.do("GET /v1/jobs/"+j.ID+"/cases/3", "")).Length)
}
