package api_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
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

// calls makes one request of each kind, and returns their errors by name.
func calls(ctx context.Context, c *api.Client) map[string]error {
	errs := map[string]error{"health": c.Health(ctx), "ready": c.Ready(ctx), "delete": c.Delete(ctx, "id")}
	_, errs["submit"] = c.Submit(ctx, strings.NewReader("1\n2\n"), api.SubmitOptions{})
	_, errs["import"] = c.ImportFiles(ctx, "id", []api.File{fileOf("a", "0\n")}, api.ImportOptions{})
	_, errs["job"] = c.Job(ctx, "id")
	_, errs["solutions"] = c.Solutions(ctx, "id", api.SolutionOptions{})
	_, errs["records"] = c.Records(ctx, "id", api.SolutionOptions{})
	_, errs["deals"] = c.Deals(ctx, "id", "")
	for _, errs["events"] = range c.Watch(ctx, "id") {
		break
	}
	return errs
}

func fileOf(name, content string) api.File {
	return api.File{Name: name, Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }}
}

func TestARedirectIsRefusedAndNamed(t *testing.T) {
	t.Parallel()
	for _, status := range []int{301, 302, 303, 307, 308} {
		client := clientOf(t, "", func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/sign-in" {
				t.Error("the client followed a redirect")
				return
			}
			http.Redirect(w, r, "/sign-in", status)
		})
		for name, err := range calls(t.Context(), client) {
			require.Error(t, err, name)
			require.Regexp(t, `a redirect to "http://[\d.:]+/sign-in"`, err.Error(), name)
		}
	}
}

func TestAReplyThatIsNotWarpathsIsRefused(t *testing.T) {
	t.Parallel()
	for body, status := range map[string]int{
		"<h1>Sign in</h1>": 200, "ok\n": 200, "data: {}\n\n": 200, "{}": 201, "": 204, `{"detail": "Not Found"}`: 404,
	} {
		client := clientOf(t, "", func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(status)
			fmt.Fprint(w, body)
		})
		for name, err := range calls(t.Context(), client) {
			require.ErrorContains(t, err, "not Warpath's", "%s, answered by %q", name, body)
		}
	}
}

func TestNoErrorShowsTheURLsPassword(t *testing.T) {
	t.Parallel()
	for _, server := range []string{
		"ftp://ann:sesame@host", "http://ann:sesame@bad host", "http://ann:sesame%@host", "ann:sesame @host", "http://:sesame@",
		"http://ann:1/sesame@host", "http://ann:#sesame@host", "http://ann:p@host?sesame@host", "http:/ann:sesame@host",
	} {
		_, err := api.NewClient(server)
		require.Error(t, err, server)
		require.NotContains(t, err.Error(), "sesame")
	}
	for name, handler := range map[string]http.HandlerFunc{
		"a redirect":     func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/new", http.StatusFound) },
		"a foreign page": func(http.ResponseWriter, *http.Request) {},
		"no reply":       func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		server := httptest.NewServer(handler)
		t.Cleanup(server.Close)
		client, err := api.NewClient("ann:open@sesame@" + server.Listener.Addr().String())
		require.NoError(t, err)
		for _, err := range calls(t.Context(), client) {
			require.Error(t, err, name)
			require.NotContains(t, err.Error(), "sesame", name)
		}
	}
}

func TestRedactHidesOnlyThePassword(t *testing.T) {
	t.Parallel()
	for server, want := range map[string]string{
		"https://ann:p@ss@host:1/war": "https://ann:xxxxx@host:1/war",
		"ann:pass@host":               "ann:xxxxx@host",
		"http://ann@host:1":           "http://ann@host:1",
		"http://host/@ann":            "http://host/@ann",
		"[::1]:8080":                  "[::1]:8080",
		"":                            "",
	} {
		require.Equal(t, want, api.Redact(server))
	}
}
