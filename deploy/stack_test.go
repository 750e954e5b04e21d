package deploy

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/grafana/grafana-foundation-sdk/go/cog/plugins"
	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
	promquery "github.com/grafana/grafana-foundation-sdk/go/prometheus"
	promapi "github.com/prometheus/client_golang/api"
	promv1 "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/prometheus/common/model"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"warpath/api"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/servicetest"
)

const (
	dashboardFile  = "grafana/dashboards/warpath.json"
	prometheusFile = "prometheus/prometheus.yaml"
)

// TestStack runs the Compose file's commands as plain processes, with a real job
// and a real Prometheus, and asks Prometheus all that Grafana and the alerts would.
func TestStack(t *testing.T) {
	prometheusPath, promtool := servicetest.Tool(t, "prometheus"), servicetest.Tool(t, "promtool")
	env := []string{"WARPATH_DATABASE_URL=" + pgtest.URL(t)}
	urls := map[string]string{
		"api":    servicetest.Start(t, env, services(t)["api"].Command...).URL,
		"worker": servicetest.Start(t, env, append(services(t)["worker"].Command, "--workers=1")...).URL,
	}
	prom := startPrometheus(t, prometheusPath, urls)
	client, err := api.NewClient(urls["api"])
	require.NoError(t, err)
	set := api.TestSet{Generate: &api.Recipe{Cases: 20, Cards: 200}}
	job, err := client.SubmitSet(t.Context(), set, api.SubmitOptions{Name: "the\n\"finals\""})
	require.NoError(t, err)

	variables := strings.NewReplacer("$job", job.ID, "$__rate_interval", "20s", "$__range", "30m")
	query := func(c require.TestingT, expr string) model.Vector {
		value, warnings, _, err := prom.Query(t.Context(), variables.Replace(expr), time.Time{})
		require.NoError(c, err, expr)
		require.Empty(c, warnings, expr)
		return value.(model.Vector)
	}
	eventually := func(t *testing.T, check func(*assert.CollectT)) {
		t.Helper()
		require.EventuallyWithT(t, check, servicetest.Patience, 5*servicetest.Tick)
	}

	t.Run("every panel has data", func(t *testing.T) {
		all := panels(t)
		eventually(t, func(c *assert.CollectT) {
			_, err := client.Job(t.Context(), job.ID) // traffic for the API's panels
			require.NoError(c, err)
			for _, panel := range all {
				require.NotEmpty(c, panel.Targets, *panel.Title)
				for _, target := range panel.Targets {
					expr := target.(*promquery.Dataquery).Expr
					samples := query(c, expr)
					require.NotEmpty(c, samples, "%s: %s", *panel.Title, expr)
					for _, sample := range samples {
						value := float64(sample.Value)
						require.True(c, value >= 0 && !math.IsInf(value, 0), "%s: %s gives %v", *panel.Title, expr, value)
					}
				}
			}
		})
	})

	// A query that ends in "or vector(0)", and a quiet alert, would hide a wrong name.
	t.Run("every metric that is named exists", func(t *testing.T) {
		for _, file := range []string{dashboardFile, "prometheus/alerts.yaml", "../docs/monitoring.md"} {
			names := metricNames(t, file)
			require.NotEmpty(t, names, file)
			for _, name := range names {
				require.NotEmpty(t, query(t, fmt.Sprintf(`{__name__=~"%s(_count)?"}`, name)), "%s in %s", name, file)
			}
		}
	})

	t.Run("promtool passes the metrics", func(t *testing.T) {
		for _, url := range urls {
			reply, err := http.Get(url + "/metrics")
			require.NoError(t, err)
			require.Equal(t, http.StatusOK, reply.StatusCode)
			check := exec.Command(promtool, "check", "metrics")
			check.Stdin = reply.Body
			succeed(t, check)
			require.NoError(t, reply.Body.Close())
		}
	})

	t.Run("the selector lists the newest job first", func(t *testing.T) {
		unnamed, err := client.SubmitSet(t.Context(), api.TestSet{Generate: &api.Recipe{Cases: 1, Cards: 4}}, api.SubmitOptions{})
		require.NoError(t, err)
		selector := board(t).Templating.List[0]
		expr := strings.TrimSuffix(strings.TrimPrefix(*selector.Query.String, "query_result("), ")")
		pattern := regexp.MustCompile(strings.Trim(*selector.Regex, "/"))
		eventually(t, func(c *assert.CollectT) {
			var options [][]string
			for _, sample := range query(c, expr) {
				// The text that Grafana makes of a result, and applies the pattern to.
				text := fmt.Sprintf(`{job_id="%s", title="%s"} %v 0`, sample.Metric["job_id"], sample.Metric["title"], sample.Value)
				match := pattern.FindStringSubmatch(text)
				require.NotNil(c, match, text)
				options = append(options, match[1:])
			}
			require.Equal(c, [][]string{
				{unnamed.ID, "(" + unnamed.ID[28:] + ")"},
				{job.ID, "the\n\"finals\" (" + job.ID[28:] + ")"},
			}, options)
		})
	})

	t.Run("the top row agrees with the API, and empties when the job is deleted", func(t *testing.T) {
		_, err := client.Stop(t.Context(), job.ID)
		require.NoError(t, err)
		lines := panels(t)[0].Targets
		eventually(t, func(c *assert.CollectT) {
			stopped, err := client.Job(t.Context(), job.ID)
			require.NoError(c, err)
			for i, want := range []float64{float64(*stopped.Worst), *stopped.Mean, float64(stopped.LowerBound)} {
				samples := query(c, lines[i].(*promquery.Dataquery).Expr)
				require.Len(c, samples, 1)
				require.InDelta(c, want, float64(samples[0].Value), 0.051)
			}
		})
		require.NoError(t, client.Delete(t.Context(), job.ID))
		eventually(t, func(c *assert.CollectT) { require.Empty(c, query(c, `{job_id="$job"}`)) })
	})
}

func board(t *testing.T) (d dashboard.Dashboard) { //nolint:staticcheck // the classic schema is the one that is provisioned
	t.Helper()
	plugins.RegisterDefaultPlugins()
	content, err := os.ReadFile(dashboardFile)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(content, &d))
	return d
}

func panels(t *testing.T) []*dashboard.Panel {
	t.Helper()
	var all []*dashboard.Panel
	for _, item := range board(t).Panels {
		if item.Panel != nil {
			all = append(all, item.Panel)
		}
	}
	require.NotEmpty(t, all)
	return all
}

func metricNames(t *testing.T, file string) []string {
	t.Helper()
	content, err := os.ReadFile(file)
	require.NoError(t, err)
	return regexp.MustCompile(`warpath_[a-z_]*[a-z]\b`).FindAllString(string(content), -1)
}

type prometheusConfig struct {
	Global struct {
		ScrapeInterval string `yaml:"scrape_interval"`
	}
	ScrapeConfigs []struct {
		JobName string                       `yaml:"job_name"`
		DNS     []struct{ Names []string }   `yaml:"dns_sd_configs,omitempty"`
		Static  []struct{ Targets []string } `yaml:"static_configs,omitempty"`
	} `yaml:"scrape_configs"`
}

// startPrometheus scrapes as the deployed config does, but more often, and with
// urls in place of Compose's DNS.
func startPrometheus(t *testing.T, path string, urls map[string]string) promv1.API {
	t.Helper()
	config := load[prometheusConfig](t, prometheusFile)
	config.Global.ScrapeInterval = "1s"
	for i := range config.ScrapeConfigs {
		scrape := &config.ScrapeConfigs[i]
		name := scrape.DNS[0].Names[0]
		require.Contains(t, urls, name)
		scrape.DNS, scrape.Static = nil, []struct{ Targets []string }{{[]string{strings.TrimPrefix(urls[name], "http://")}}}
	}
	content, err := yaml.Marshal(config)
	require.NoError(t, err)
	dir := t.TempDir()
	file := filepath.Join(dir, "prometheus.yaml")
	require.NoError(t, os.WriteFile(file, content, 0o600))

	process := servicetest.Run(t, nil, path,
		"--config.file="+file, "--storage.tsdb.path="+filepath.Join(dir, "data"), "--web.listen-address=127.0.0.1:0")
	listening := regexp.MustCompile(`msg="Listening on".* address=(\S+)`)
	var address []string
	require.Eventually(t, func() bool {
		address = listening.FindStringSubmatch(process.Output())
		return address != nil
	}, servicetest.Patience, servicetest.Tick, "Prometheus did not start")
	client, err := promapi.NewClient(promapi.Config{Address: "http://" + address[1]})
	require.NoError(t, err)
	return promv1.NewAPI(client)
}
