package deploy

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/common/model"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warpath/internal/postgres/pgtest"
	"warpath/internal/servicetest"
)

// printed returns the path of warpath, and what its command config prints.
func printed(t *testing.T, args ...string) (binary, text string) {
	t.Helper()
	binary, err := servicetest.Binary()
	require.NoError(t, err)
	out, err := exec.Command(binary, append([]string{"config"}, args...)...).Output()
	require.NoError(t, err)
	return binary, string(out)
}

func save(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

func TestSystemdAcceptsTheUnit(t *testing.T) {
	analyze := servicetest.Tool(t, "systemd-analyze")
	binary, unit := printed(t, "systemd")
	file := save(t, t.TempDir(), "warpath.service", strings.Replace(unit, "=/usr/local/bin/warpath ", "="+binary+" ", 1))
	out, err := exec.Command(analyze, "verify", file).CombinedOutput()
	require.NoError(t, err, "%s", out)
	require.NotContains(t, string(out), "warpath", "a setting that systemd does not know is only a warning")
}

func TestPrometheusRunsOnThePrintedFiles(t *testing.T) {
	const token = "a-token-for-the-test"
	program, dir := servicetest.Tool(t, "prometheus"), t.TempDir()
	server := servicetest.Start(t, []string{"WARPATH_TOKEN=" + token}, "serve", "--workers=0", "--database-url", pgtest.URL(t))
	_, alerts := printed(t, "alerts")
	_, config := printed(t, "prometheus", "--server", server.URL, "--token-file", save(t, dir, "token", token+"\n"))
	save(t, dir, "alerts.yaml", alerts)
	prom := runPrometheus(t, program, save(t, dir, "prometheus.yaml", config))

	require.EventuallyWithT(t, func(c *assert.CollectT) {
		up, _, _, err := prom.Query(t.Context(), `warpath_database_up{job="warpath-api"} == 1`, time.Time{})
		require.NoError(c, err)
		require.Len(c, up.(model.Vector), 1)
	}, servicetest.Patience, servicetest.Tick)
	rules, err := prom.Rules(t.Context(), nil)
	require.NoError(t, err)
	require.Len(t, rules.Groups, 1)
}
