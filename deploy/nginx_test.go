package deploy

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/servicetest"
)

// startNginx serves some locations on a socket, and returns a client that reaches it by any host name.
func startNginx(t *testing.T, program, locations string) *http.Client {
	t.Helper()
	dir := pgtest.Dir(t)
	socket, file := filepath.Join(dir, "socket"), filepath.Join(dir, "nginx.conf")
	config := "daemon off; master_process off; pid nginx.pid; error_log stderr; events {} http { access_log off;"
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		config += fmt.Sprintf(" %s_temp_path %[1]s;", kind)
	}
	require.NoError(t, os.WriteFile(file, fmt.Appendf(nil, "%s server { listen unix:%s; %s } }", config, socket, locations), 0o600))
	servicetest.Run(t, nil, program, "-p", dir, "-c", file)

	dial := func(context.Context, string, string) (net.Conn, error) { return net.Dial("unix", socket) }
	require.Eventually(t, func() bool {
		conn, err := dial(t.Context(), "", "")
		return err == nil && conn.Close() == nil
	}, servicetest.Patience, servicetest.Tick, "nginx did not start")
	return &http.Client{Transport: &http.Transport{DialContext: dial}, Timeout: servicetest.Patience}
}

func TestTheNginxBlockServesASubPath(t *testing.T) {
	const site = "http://war.example:8443"
	nginx := servicetest.Tool(t, "nginx", "/usr/sbin/nginx")
	upstream := servicetest.Start(t, nil, "serve", "--workers=0", "--allow-host=war.example", "--database-url", pgtest.URL(t)).URL
	browser := startNginx(t, nginx, strings.Replace(docBlock(t, "nginx", "proxy_pass"), "http://127.0.0.1:8080", upstream, 1)+
		"location /defaults/ { proxy_pass "+upstream+"/; }")
	send := func(method, path, body string, status int) (http.Header, io.Reader) {
		t.Helper()
		request, err := http.NewRequest(method, site+path, strings.NewReader(body))
		require.NoError(t, err)
		if method == http.MethodPost {
			request.Header.Set("Origin", site)
		}
		reply, err := browser.Do(request)
		require.NoError(t, err)
		t.Cleanup(func() { reply.Body.Close() })
		require.Equal(t, status, reply.StatusCode, path)
		return reply.Header, reply.Body
	}
	text := func(_ http.Header, reply io.Reader) string {
		body, err := io.ReadAll(reply)
		require.NoError(t, err)
		return string(body)
	}

	page := text(send(http.MethodGet, "/warpath/", "", http.StatusOK))
	require.NotRegexp(t, `(src|href)="/`, page)
	send(http.MethodGet, "/warpath/static/main.js", "", http.StatusOK)

	deals := strings.Repeat("9 2 6 3 1\n5 8 4 7 10\n", 1000)
	created, _ := send(http.MethodPost, "/warpath/v1/jobs", deals+strings.Repeat("\n", 2<<20), http.StatusCreated)
	location := created.Get("Location")
	require.Regexp(t, `^/warpath/v1/jobs/[\w-]+$`, location)
	require.Equal(t, deals, text(send(http.MethodGet, location+"/deals", "", http.StatusOK)))

	_, stream := send(http.MethodGet, location+"/events", "", http.StatusOK)
	events := bufio.NewReader(stream)
	for line := ""; !strings.HasPrefix(line, "data:"); {
		var err error
		line, err = events.ReadString('\n')
		require.NoError(t, err)
	}

	client, err := api.NewClient(site+"/warpath", api.WithHTTPClient(browser))
	require.NoError(t, err)
	_, err = client.Job(t.Context(), filepath.Base(location))
	require.NoError(t, err)

	t.Log("With nginx's defaults a download has a length, so that a part cannot pass for the whole.")
	header, plain := send(http.MethodGet, strings.Replace(location, "/warpath/", "/defaults/", 1)+"/deals", "", http.StatusOK)
	require.Equal(t, fmt.Sprint(len(deals)), header.Get("Content-Length"))
	require.Equal(t, deals, text(header, plain))
}
