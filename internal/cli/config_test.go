package cli

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestConfigPrintsTheFilesOfDeploy(t *testing.T) {
	t.Parallel()
	for name, file := range map[string]string{
		"dashboard":  "grafana/dashboards/warpath.json",
		"alerts":     "prometheus/alerts.yaml",
		"prometheus": "prometheus/one-server.yaml",
		"systemd":    "systemd/warpath.service",
	} {
		want, err := os.ReadFile("../../deploy/" + file)
		require.NoError(t, err)
		require.Equal(t, string(want), warpath(t, "", "config", name).stdout)

		inJSON := warpath(t, "", "config", name, "--json").stdout
		require.True(t, json.Valid([]byte(inJSON)), name)
		if name != "systemd" {
			require.YAMLEq(t, string(want), inJSON)
			continue
		}
		var got struct{ Unit string }
		require.NoError(t, json.Unmarshal([]byte(inJSON), &got))
		require.Equal(t, string(want), got.Unit)
	}
}

func TestConfigScrapesTheServerThatItIsGiven(t *testing.T) {
	t.Parallel()
	var got struct {
		Scrapes json.RawMessage `json:"scrape_configs"`
	}
	config := warpath(t, "", "config", "prometheus", "--json", "--server", "https://ann:secret@[::1]:8443/war/", "--token-file", `/etc/a "b": #c`)
	require.NoError(t, json.Unmarshal([]byte(config.stdout), &got))
	require.JSONEq(t, `[{"job_name": "warpath-api", "scheme": "https", "metrics_path": "/war/metrics",
		"authorization": {"credentials_file": "/etc/a \"b\": #c"}, "static_configs": [{"targets": ["[::1]:8443"]}]}]`, string(got.Scrapes))

	requireRefusal(t, warpath(t, "", "config", "grafana"), exitUsage, "dashboard, alerts, prometheus, systemd")
	requireRefusal(t, warpath(t, "", "config", "prometheus", "--server", "ftp://war"), exitUsage, "must be a URL")
	requireRefusal(t, warpath(t, "", "config", "systemd", "--server", "war:80"), exitUsage, "only for 'config prometheus'")
}
