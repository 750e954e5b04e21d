package deploy

import (
	"cmp"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"warpath/api"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/servicetest"
)

func TestMain(m *testing.M) {
	defer servicetest.RemoveBinary()
	m.Run()
}

// load decodes the first document of a YAML file.
func load[T any](t *testing.T, path string) T {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	var value T
	require.NoError(t, yaml.Unmarshal(content, &value), path)
	return value
}

func succeed(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s\n%s", cmd, out)
}

func TestAlertRules(t *testing.T) {
	promtool := servicetest.Tool(t, "promtool")
	succeed(t, exec.Command(promtool, "check", "config", "prometheus/prometheus.yaml"))
	succeed(t, exec.Command(promtool, "test", "rules", "prometheus/alerts_test.yaml"))
}

func TestGrafanaHasNoAdminUnlessItIsGivenAPassword(t *testing.T) {
	compose := servicetest.Tool(t, "docker-compose")
	ini, err := os.ReadFile(services(t)["grafana"].source(t, "/etc/grafana/grafana.ini"))
	require.NoError(t, err)
	// setting gives a key's value as Grafana finds it: a variable wins over the file, unless it is empty.
	setting := func(env map[string]string, section, key string) string {
		inFile := regexp.MustCompile(`\[` + section + `\]\n` + key + ` = (\w+)`).FindSubmatch(ini)
		require.NotNil(t, inFile, key)
		return cmp.Or(env[strings.ToUpper("GF_"+strings.ReplaceAll(section, ".", "_")+"_"+key)], string(inFile[1]))
	}
	for _, password := range []string{"", "a secret"} {
		t.Setenv("GRAFANA_PASSWORD", password)
		out, err := exec.Command(compose, "-f", "compose.yaml", "config").Output()
		require.NoError(t, err)
		var resolved struct {
			Services map[string]struct{ Environment map[string]string }
		}
		require.NoError(t, yaml.Unmarshal(out, &resolved))
		env, closed := resolved.Services["grafana"].Environment, password == ""
		require.Equal(t, password, env["GF_SECURITY_ADMIN_PASSWORD"])
		require.Equal(t, strconv.FormatBool(closed), setting(env, "security", "disable_initial_admin_creation"))
		require.Equal(t, strconv.FormatBool(closed), setting(env, "auth", "disable_login_form"))
		require.Equal(t, strconv.FormatBool(!closed), setting(env, "auth.basic", "enabled"))
		require.Equal(t, "true", setting(env, "auth.anonymous", "enabled"))
	}
}

type service struct {
	Image, Build            string
	Command, Ports, Volumes []string
	Environment             map[string]string
}

func services(t *testing.T) map[string]service {
	t.Helper()
	return load[struct{ Services map[string]service }](t, "compose.yaml").Services
}

// source returns the file here that is mounted at a path of the container.
func (s service) source(t *testing.T, path string) string {
	t.Helper()
	for _, volume := range s.Volumes {
		parts := strings.Split(volume, ":")
		if rest, ok := strings.CutPrefix(path, parts[1]); ok {
			return filepath.Join(parts[0], rest)
		}
	}
	require.FailNow(t, "nothing is mounted at "+path)
	return ""
}

func TestComposePinsImagesAndKeepsToLoopback(t *testing.T) {
	all := services(t)
	require.Len(t, all, 5)
	for name, s := range all {
		if s.Build == "" {
			require.Regexp(t, `:v?\d+\.\d+`, s.Image, name)
		}
		for _, port := range s.Ports {
			require.True(t, strings.HasPrefix(port, "127.0.0.1:"), "%s publishes %s", name, port)
		}
	}
	require.Empty(t, all["worker"].Ports, "replicas cannot share a port of the host")
}

func TestGrafanaIsWiredToTheDashboardAndPrometheus(t *testing.T) {
	grafana := services(t)["grafana"]
	home := grafana.source(t, grafana.Environment["GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH"])
	require.Equal(t, filepath.FromSlash(dashboardFile), home)

	providers := load[struct {
		Providers []struct{ Options struct{ Path string } }
	}](t, grafana.source(t, "/etc/grafana/provisioning/dashboards/warpath.yaml")).Providers
	require.Equal(t, filepath.Dir(home), grafana.source(t, providers[0].Options.Path))

	source := load[struct {
		Datasources []struct {
			Type     string
			JSONData struct {
				TimeInterval string `yaml:"timeInterval"`
			} `yaml:"jsonData"`
		}
	}](t, grafana.source(t, "/etc/grafana/provisioning/datasources/prometheus.yaml")).Datasources[0]
	require.Equal(t, source.Type, *board(t).Templating.List[0].Query.String)
	require.Equal(t, load[prometheusConfig](t, prometheusFile).Global.ScrapeInterval, source.JSONData.TimeInterval)
}

func TestKubernetesContainersStartAndPassTheirProbes(t *testing.T) {
	const token = "a-token-for-the-test"
	type probe struct {
		HTTPGet struct{ Path string } `yaml:"httpGet"`
	}
	type container struct {
		Args      []string
		Startup   *probe `yaml:"startupProbe"`
		Liveness  *probe `yaml:"livenessProbe"`
		Readiness *probe `yaml:"readinessProbe"`
	}
	type deployment struct {
		Spec struct {
			Template struct {
				Spec struct{ Containers []container }
			}
		}
	}
	database := pgtest.URL(t)
	poolSize := regexp.MustCompile(`pool_max_conns=\d+`).FindString(docBlock(t, "sh", "kubectl create secret"))
	require.NotEmpty(t, poolSize)
	secret := []string{"WARPATH_DATABASE_URL=" + database + "&" + poolSize, "WARPATH_TOKEN=" + token}
	var urls, probes []string
	for _, file := range []string{"kubernetes/api.yaml", "kubernetes/worker.yaml"} {
		c := load[deployment](t, file).Spec.Template.Spec.Containers[0]
		require.NotNil(t, c.Liveness, file)
		url := servicetest.Start(t, secret, c.Args...).URL
		urls = append(urls, url)
		for _, p := range []*probe{c.Startup, c.Liveness, c.Readiness} {
			if p != nil {
				probes = append(probes, url+p.HTTPGet.Path)
			}
		}
	}
	client, err := api.NewClient(urls[0], api.WithToken(token))
	require.NoError(t, err)
	job, err := client.SubmitSet(t.Context(), api.TestSet{Generate: &api.Recipe{Cases: 5, Cards: 6}}, api.SubmitOptions{})
	require.NoError(t, err)
	require.Eventually(t, func() bool {
		job, err := client.Job(t.Context(), job.ID)
		return err == nil && job.Worst != nil
	}, servicetest.Patience, servicetest.Tick, "the job is not solved with %s", poolSize)

	t.Log("With the database away the pods stay in the Service, to answer 503.")
	config, err := pgconn.ParseConfig(database)
	require.NoError(t, err)
	pgtest.Exec(t, pgtest.URL(t), "ALTER DATABASE "+config.Database+" ALLOW_CONNECTIONS false")
	require.Eventually(t, func() bool { return client.Ready(t.Context()) != nil }, servicetest.Patience, servicetest.Tick)
	for _, url := range probes {
		reply, err := http.Get(url)
		require.NoError(t, err)
		require.NoError(t, reply.Body.Close())
		require.Equal(t, http.StatusOK, reply.StatusCode, url)
	}
}

// docBlock returns the block of code in docs/deployment.md that is in a language and has some text.
func docBlock(t *testing.T, language, text string) string {
	t.Helper()
	page, err := os.ReadFile("../docs/deployment.md")
	require.NoError(t, err)
	for _, block := range strings.Split(string(page), "```") {
		if code, ok := strings.CutPrefix(block, language+"\n"); ok && strings.Contains(code, text) {
			return code
		}
	}
	require.FailNow(t, "docs/deployment.md has no block with "+text)
	return ""
}
