// Package deploy holds the files that run and watch Warpath, and embeds those that
// warpath config prints. Its tests check them against the real program, Prometheus,
// Compose and systemd.
package deploy

import _ "embed"

// Dashboard is the Grafana dashboard, in JSON. tools/dashboard generates it.
//
//go:embed grafana/dashboards/warpath.json
var Dashboard string

// Alerts is the alert rules for Prometheus, in YAML.
//
//go:embed prometheus/alerts.yaml
var Alerts string

// Prometheus is a configuration, in YAML, that scrapes one server at the default address.
//
//go:embed prometheus/one-server.yaml
var Prometheus string

// Unit is a systemd unit that runs warpath serve.
//
//go:embed systemd/warpath.service
var Unit string
