package deploy

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"os"
	"os/exec"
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
	job, err := client.SubmitSet(t.Context(), set, api.SubmitOptions{Name: "heats"})
	require.NoError(t, err)

	ask := func(c require.TestingT, expr string, variables ...string) model.Vector {
		expr = strings.NewReplacer(append(variables, "$job", ".+", "$detail", job.ID, "$__range", "30m")...).Replace(expr)
		value, warnings, _, err := prom.Query(t.Context(), expr, time.Time{})
		require.NoError(c, err, expr)
		require.Empty(c, warnings, expr)
		return value.(model.Vector)
	}
	eventually := func(t *testing.T, check func(*assert.CollectT)) {
		t.Helper()
		require.EventuallyWithT(t, check, servicetest.Patience, 5*servicetest.Tick)
	}

	t.Run("every panel has data at Prometheus's default scrape", func(t *testing.T) {
		all := panels(t)
		eventually(t, func(c *assert.CollectT) {
			_, err := client.Job(t.Context(), job.ID) // traffic for the API's panels
			require.NoError(c, err)
			for _, panel := range all {
				require.NotEmpty(c, panel.Targets, *panel.Title)
				for _, target := range panel.Targets {
					expr := target.(*promquery.Dataquery).Expr
					samples := ask(c, expr, "$__rate_interval", rateInterval(c, target.(*promquery.Dataquery)))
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
				require.NotEmpty(t, ask(t, fmt.Sprintf(`{__name__=~"%s(_count)?"}`, name)), "%s in %s", name, file)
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

	other, err := client.SubmitSet(t.Context(), api.TestSet{Generate: &api.Recipe{Cases: 3, Cards: 6}}, api.SubmitOptions{Objective: api.ObjectiveProofs})
	require.NoError(t, err)
	_, err = client.Edit(t.Context(), job.ID, api.JobEdit{Name: new("the\n\"finals\"")})
	require.NoError(t, err)
	_, err = client.Stop(t.Context(), job.ID)
	require.NoError(t, err)
	title, otherTitle := "the\n\"finals\" ("+job.ID[28:]+")", " ("+other.ID[28:]+")"

	t.Run("the selectors list the newest job first, and a renamed one once", func(t *testing.T) {
		jobs, detail := board(t).Templating.List[1], board(t).Templating.List[2]
		require.True(t, *jobs.Multi && *jobs.IncludeAll)
		require.Equal(t, []string{"$__all"}, jobs.Current.Value.ArrayOfString)
		options := func(c require.TestingT, selector dashboard.VariableModel, chosen string) (found [][]string) {
			expr := strings.TrimSuffix(strings.TrimPrefix(*selector.Query.String, "query_result("), ")")
			for _, sample := range ask(c, expr, "$job", chosen) {
				// The text that Grafana makes of a result, and applies the pattern to.
				text := fmt.Sprintf(`{job_id="%s", title="%s"} %v 0`, sample.Metric["job_id"], sample.Metric["title"], sample.Value)
				match := regexp.MustCompile(strings.Trim(*selector.Regex, "/")).FindStringSubmatch(text)
				require.NotNil(c, match, text)
				found = append(found, match[1:])
			}
			return found
		}
		both := [][]string{{other.ID, otherTitle[1:]}, {job.ID, title}}
		eventually(t, func(c *assert.CollectT) {
			require.Equal(c, both, options(c, jobs, job.ID))
			require.Equal(c, both, options(c, detail, *jobs.AllValue))
			require.Equal(c, both, options(c, detail, "("+job.ID+"|"+other.ID+")"))
			require.Equal(c, both[1:], options(c, detail, job.ID))
		})
	})

	t.Run("the top panels agree with the API, whatever the objective", func(t *testing.T) {
		eventually(t, func(c *assert.CollectT) {
			want, rows := map[string][]int{}, map[string][]int{}
			for id, name := range map[string]string{job.ID: title, other.ID: otherTitle} {
				j, err := client.Job(t.Context(), id)
				require.NoError(c, err)
				require.NotNil(c, j.Worst)
				want[name] = []int{*j.Worst, j.LowerBound, *j.Worst - j.LowerBound, j.Optimal, j.Cases}
			}
			for _, target := range panels(t)[1].Targets {
				for _, sample := range ask(c, target.(*promquery.Dataquery).Expr) {
					name := string(sample.Metric["title"])
					rows[name] = append(rows[name], int(sample.Value))
				}
			}
			require.Equal(c, want, rows)

			expr := strings.NewReplacer("$job", ".+", "$__range", "30m").Replace(panels(t)[0].Targets[0].(*promquery.Dataquery).Expr)
			now := time.Now()
			lines, _, _, err := prom.QueryRange(t.Context(), expr, promv1.Range{Start: now.Add(-30 * time.Minute), End: now, Step: time.Second})
			require.NoError(c, err)
			require.Len(c, lines, 2, "a renamed job has one line")
			for _, line := range lines.(model.Matrix) {
				require.Contains(c, want, string(line.Metric["title"]))
				require.EqualValues(c, want[string(line.Metric["title"])][0], line.Values[len(line.Values)-1].Value)
			}
		})
	})

	t.Run("a deleted job's series go", func(t *testing.T) {
		require.NoError(t, client.Delete(t.Context(), job.ID))
		eventually(t, func(c *assert.CollectT) { require.Empty(c, ask(c, `{job_id="$detail"}`)) })
	})
}

// rateInterval is the least $__rate_interval that Grafana gives a query, from a data source with its
// default settings. A second here stands for a minute, since that is how often the test scrapes.
func rateInterval(t require.TestingT, query *promquery.Dataquery) string {
	step, err := time.ParseDuration(*cmp.Or(query.Interval, new("15s")))
	require.NoError(t, err)
	return model.Duration(4 * step / 60).String()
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
	return runPrometheus(t, path, save(t, t.TempDir(), "prometheus.yaml", string(content)))
}

func runPrometheus(t *testing.T, path, config string) promv1.API {
	t.Helper()
	process := servicetest.Run(t, nil, path, "--config.file="+config, "--storage.tsdb.path="+t.TempDir(), "--web.listen-address=127.0.0.1:0")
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
