package api_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/api"
)

// These tests cover what a real service never sends. The server's own tests use the client too.

func clientOf(t *testing.T, path string, handler http.HandlerFunc) *api.Client {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client, err := api.NewClient(server.URL+path, api.WithToken("secret"))
	require.NoError(t, err)
	return client
}

func TestNewClientRefusesWhatIsNotAServer(t *testing.T) {
	t.Parallel()
	for _, server := range []string{"", "http://", "ftp://host", "http://bad host"} {
		_, err := api.NewClient(server)
		require.ErrorContains(t, err, "not a server's URL", server)
	}
}

func TestClientWorksBelowAPathAndIgnoresNewFields(t *testing.T) {
	t.Parallel()
	client := clientOf(t, "/warpath/", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(api.HeaderAPI, "1")
		fmt.Fprintf(w, `{"id": %q, "name": %q, "novelty": 1}`, r.URL.EscapedPath(), r.Header.Get("Authorization"))
	})
	job, err := client.Job(t.Context(), "a/b?c")
	require.NoError(t, err)
	require.Equal(t, api.Job{ID: "/warpath/v1/jobs/a%2Fb%3Fc", Name: new("Bearer secret")}, job)
}

func TestProxysErrorPageBecomesAProblem(t *testing.T) {
	t.Parallel()
	client := clientOf(t, "", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "<h1>Oops</h1>", http.StatusBadGateway)
	})
	var problem *api.Problem
	require.ErrorAs(t, client.Ready(t.Context()), &problem)
	require.Equal(t, http.StatusBadGateway, problem.Status)
	require.ErrorContains(t, problem, "answered 502 Bad Gateway")
}

func TestWatchReportsAStreamThatEndsEarly(t *testing.T) {
	t.Parallel()
	client := clientOf(t, "", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set(api.HeaderAPI, "1")
		fmt.Fprint(w, ":\r\n\r\ndata: {\"state\": \"running\"}\r\n\r\n")
	})
	var errs []error
	for _, err := range client.Watch(t.Context(), "id") {
		errs = append(errs, err)
	}
	require.Len(t, errs, 2)
	require.NoError(t, errs[0])
	require.ErrorIs(t, errs[1], io.ErrUnexpectedEOF)
}
