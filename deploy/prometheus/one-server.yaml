global:
  scrape_interval: 5s
  evaluation_interval: 15s

# Beside this file: warpath config alerts > alerts.yaml
rule_files:
  - alerts.yaml

scrape_configs:
  - job_name: warpath-api # the alert WarpathAPIDown looks for this name
    scheme: "http"
    metrics_path: "/metrics"
    # authorization: {credentials_file: "/etc/prometheus/warpath-token"}
    static_configs:
      - targets: ["127.0.0.1:8080"]
