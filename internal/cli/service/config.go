package service

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"go.yaml.in/yaml/v3"

	"warpath/deploy"
	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
)

func newConfigCommand() *cobra.Command {
	var server, tokenFile string
	cmd := &cobra.Command{
		Use:   "config dashboard|alerts|prometheus|systemd",
		Short: "Print a file for Grafana, Prometheus or systemd",
		Long: `Print a file for Grafana, Prometheus or systemd.

  dashboard    The Grafana dashboard, to import.
  alerts       The alert rules for Prometheus.
  prometheus   A configuration that scrapes --server, and reads alerts.yaml beside it.
  systemd      A unit that runs 'warpath serve'. Its first lines say how to install it.

With --json the first three are the same document in JSON, and the unit is {"unit": TEXT}.`,
		Example: `  warpath config dashboard > warpath.json
  warpath config alerts > alerts.yaml
  warpath config prometheus > prometheus.yaml`,
		ValidArgs: []string{"dashboard", "alerts", "prometheus", "systemd"},
		Args:      cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] != "prometheus" && (cmd.Flags().Changed("server") || tokenFile != "") {
				return cmdline.UsageError{Err: errors.New("--server and --token-file are only for 'config prometheus'")}
			}
			switch args[0] {
			case "dashboard":
				return view.Result(cmd, json.RawMessage(deploy.Dashboard), deploy.Dashboard)
			case "alerts":
				return printYAML(cmd, deploy.Alerts)
			case "prometheus":
				if err := cmdline.FromEnv(cmd, "server"); err != nil {
					return err
				}
				config, err := scrapeConfig(server, tokenFile)
				if err != nil {
					return err
				}
				return printYAML(cmd, config)
			case "systemd":
				return view.Result(cmd, struct {
					Unit string `json:"unit"`
				}{deploy.Unit}, deploy.Unit)
			}
			return cmdline.UsageError{Err: fmt.Errorf("there is no file %q; choose one of %s", args[0], strings.Join(cmd.ValidArgs, ", "))}
		},
	}
	cmd.Flags().StringVar(&server, "server", cmdline.DefaultServer, "the `URL` for Prometheus to scrape (or WARPATH_SERVER)")
	cmd.Flags().StringVar(&tokenFile, "token-file", "", "the `file` in which Prometheus finds its token, if the server needs one")
	view.AddJSONFlag(cmd)
	return cmd
}

func printYAML(cmd *cobra.Command, text string) error {
	var document any
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return err
	}
	return view.Result(cmd, document, text)
}

// scrapeConfig is deploy.Prometheus for a server, and for a token unless tokenFile is empty.
func scrapeConfig(server, tokenFile string) (string, error) {
	if !strings.Contains(server, "://") {
		server = "http://" + server
	}
	target, err := url.Parse(server)
	if err != nil || target.Host == "" || target.Scheme != "http" && target.Scheme != "https" {
		return "", cmdline.UsageError{Err: errors.New("--server must be a URL, such as " + cmdline.DefaultServer)}
	}
	changes := []string{
		`"http"`, strconv.Quote(target.Scheme),
		`"/metrics"`, strconv.Quote(path.Join("/", target.Path, "metrics")),
		`"127.0.0.1:8080"`, strconv.Quote(target.Host),
	}
	if tokenFile != "" {
		// Prometheus would look for a relative path beside its configuration.
		if tokenFile, err = filepath.Abs(tokenFile); err != nil {
			return "", err
		}
		changes = append(changes, "# authorization", "authorization", `"/etc/prometheus/warpath-token"`, strconv.Quote(tokenFile))
	}
	return strings.NewReplacer(changes...).Replace(deploy.Prometheus), nil
}
