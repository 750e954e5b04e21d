package server

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func withAccess(access Access) func(*Config, *limits) {
	return func(config *Config, _ *limits) { config.Access = access }
}

func TestTokenGuardsEveryRouteThatIsNotPublic(t *testing.T) {
	t.Parallel()
	const token = "open-sesame"
	s := newSite(t, withAccess(Access{Token: token}))
	var public []string
	for path, item := range loadContract().Paths.Map() {
		for method, operation := range item.Operations() {
			line := method + " " + path
			if operation.Security != nil {
				s.do(line, "").is(http.StatusOK)
				public = append(public, path)
				continue
			}
			got := s.do(line, "")
			got.refuses(http.StatusUnauthorized, "needs a token")
			require.Contains(t, got.header.Get("WWW-Authenticate"), "Bearer")
			for _, wrong := range []string{"Bearer " + token + "x", "Bearer " + token[:4], "Bearer", "Basic " + token, token} {
				require.NotContains(t, s.do(line, "", "Authorization: "+wrong).is(http.StatusUnauthorized).body, token[:4])
			}
			require.NotEqual(t, http.StatusUnauthorized, s.do(line, "", "Authorization: bearer "+token).status, line)
		}
	}
	require.ElementsMatch(t, []string{"/", "/healthz", "/readyz", "/openapi.yaml"}, public)

	// With a token, a proxy may give the server any name.
	s.do("POST /v1/jobs", twoDeals, "Authorization: Bearer "+token, "Host: warpath.example").is(http.StatusCreated)
	require.Contains(t, s.log.String(), "job submitted")
	require.NotContains(t, s.log.String(), token)
}

func TestOtherSitesAreRefusedWithoutAToken(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const link = "Sec-Fetch-Site: cross-site,Sec-Fetch-Mode: navigate,Sec-Fetch-Dest: document"
	for _, headers := range []string{
		"Origin: https://other.example",
		"Origin: null",
		"Origin: http://127.0.0.1:1",
		"Sec-Fetch-Site: cross-site",
		"Sec-Fetch-Site: same-site",
		"Sec-Fetch-Site: cross-site,Sec-Fetch-Mode: navigate,Sec-Fetch-Dest: iframe",
		"Host: other.example",
		"Host: localhost.other.example:8080",
		"Host: 192.0.2.1:8080",
		"Host: other.example,Origin: http://other.example,Sec-Fetch-Site: same-origin",
	} {
		s.do("POST /v1/jobs", twoDeals, strings.Split(headers, ",")...).refuses(http.StatusForbidden, "token")
		s.do("GET /v1/jobs", "", strings.Split(headers, ",")...).refuses(http.StatusForbidden, "token")
	}
	s.do("POST /v1/jobs", twoDeals, strings.Split(link, ",")...).is(http.StatusForbidden)
	s.requireNoJobs()

	s.do("GET /", "", strings.Split(link, ",")...).is(http.StatusOK)
	for _, header := range []string{"Origin: http://" + s.address, "Sec-Fetch-Site: same-origin", "Sec-Fetch-Site: none", "Host: LOCALHOST:9", "Host: [::1]:9"} {
		s.do("GET /v1/jobs", "", header).is(http.StatusOK)
	}
}

func TestMoreHostsCanBeAllowed(t *testing.T) {
	t.Parallel()
	s := newSite(t, withAccess(Access{Hosts: []string{"api"}, NoAuth: true}))
	s.do("GET /metrics", "", "Host: api:8080").is(http.StatusOK)
	s.do("GET /metrics", "", "Host: 192.0.2.1:8080").is(http.StatusOK)
	s.do("GET /metrics", "", "Host: other.example").is(http.StatusForbidden)
	s.do("GET /metrics", "", "Host: api", "Origin: http://other.example").is(http.StatusForbidden)
	require.True(t, Access{Hosts: []string{"*"}}.allows("other.example"))
}

func TestNamesStayText(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	got := s.do("POST /v1/jobs?name=%3Cscript%3E%0D%0AX-Forged:%20yes%1B[2J", twoDeals).is(http.StatusCreated)
	require.NotContains(t, got.body, "<script>")
	require.Empty(t, got.header.Get("X-Forged"))
	require.Equal(t, "nosniff", got.header.Get("X-Content-Type-Options"))
	require.Contains(t, got.header.Get("Content-Security-Policy"), "default-src 'none'")
	require.Contains(t, s.log.String(), `name="<script>\r\nX-Forged: yes\x1b[2J"`)
	require.Contains(t, s.do("GET /", "").header.Get("Content-Security-Policy"), "script-src 'self'")
}

func TestWorkersServeOnlyHealthAndMetrics(t *testing.T) {
	t.Parallel()
	s := newSite(t, func(config *Config, _ *limits) { config.MonitorOnly = true })
	s.do("GET /readyz", "").is(http.StatusOK)
	require.Contains(t, s.do("GET /metrics", "").body, `route="/readyz"`)
	s.do("GET /v1/jobs", "").is(http.StatusNotFound)
}
