# Run with: promtool test rules alerts_test.yaml
rule_files:
  - alerts.yaml

tests:
  - name: the last worker goes, and comes back
    interval: 1m
    input_series:
      - series: warpath_workers{instance="api"}
        values: 0x30
      - series: warpath_workers{instance="worker"}
        values: 4x9 stale _x9 4x10
    alert_rule_test:
      - {alertname: WarpathNoWorkers, eval_time: 14m}
      - alertname: WarpathNoWorkers
        eval_time: 15m
        exp_alerts: &no_workers
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "No process has workers, so no job can make progress."}
      - {alertname: WarpathNoWorkers, eval_time: 21m}

  - name: a lost process alerts, and a rolling update does not
    interval: 1m
    input_series:
      - {series: 'warpath_workers{instance="steady"}', values: 4x150}
      - {series: 'warpath_workers{instance="old"}', values: 4x64 stale}
      - {series: 'warpath_workers{instance="new"}', values: _x60 4x59 stale}
    alert_rule_test:
      - {alertname: WarpathWorkersLost, eval_time: 80m}
      - {alertname: WarpathWorkersLost, eval_time: 125m}
      - alertname: WarpathWorkersLost
        eval_time: 131m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "Only 4 workers are left, fewer than in the last hours."}

  - name: only a job that has run for a day without improving alerts
    interval: 5m
    input_series:
      - {series: 'warpath_job_running{job_id="stalled"}', values: 1x300}
      - {series: 'warpath_job_started_timestamp_seconds{job_id="stalled"}', values: 0x300}
      - {series: 'warpath_job_last_improvement_timestamp_seconds{job_id="stalled"}', values: 0x300}
      - {series: 'warpath_job_running{job_id="improving"}', values: 1x300}
      - {series: 'warpath_job_started_timestamp_seconds{job_id="improving"}', values: 0x300}
      - {series: 'warpath_job_last_improvement_timestamp_seconds{job_id="improving"}', values: 0+100x300}
      - {series: 'warpath_job_running{job_id="stopped"}', values: 1x10 0x289}
      - {series: 'warpath_job_started_timestamp_seconds{job_id="stopped"}', values: 0x300}
      - {series: 'warpath_job_last_improvement_timestamp_seconds{job_id="stopped"}', values: 0x300}
      # An old job has no series until it is resumed.
      - {series: 'warpath_job_running{job_id="resumed"}', values: _x290 1x10}
      - {series: 'warpath_job_started_timestamp_seconds{job_id="resumed"}', values: _x290 87000x10}
      - {series: 'warpath_job_last_improvement_timestamp_seconds{job_id="resumed"}', values: _x290 0x10}
    alert_rule_test:
      - {alertname: WarpathJobStalled, eval_time: 23h}
      - alertname: WarpathJobStalled
        eval_time: 24h30m
        exp_alerts:
          - exp_labels: {severity: warning, job_id: stalled}
            exp_annotations: {summary: Job stalled has run for a day without improving.}

  - name: no process is left
    interval: 1m
    input_series:
      - series: up{job="warpath-api", instance="api"}
        values: 0x10
    alert_rule_test:
      - {alertname: WarpathNoWorkers, eval_time: 5m, exp_alerts: *no_workers}
      - alertname: WarpathAPIDown
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: No API process answers Prometheus.}

  - name: one API process of two is enough
    interval: 1m
    input_series:
      - series: up{job="warpath-api", instance="one"}
        values: 0x10
      - series: up{job="warpath-api", instance="two"}
        values: 1x10
    alert_rule_test:
      - {alertname: WarpathAPIDown, eval_time: 10m}

  - name: only a running job without attempts alerts, and only once
    interval: 1m
    input_series:
      - {series: 'warpath_job_running{job_id="starved", instance="one"}', values: 1x20}
      - {series: 'warpath_job_running{job_id="starved", instance="two"}', values: 1x20}
      - {series: 'warpath_job_attempts_total{job_id="starved", instance="one"}', values: 0+10x5 50x14}
      - {series: 'warpath_job_attempts_total{job_id="starved", instance="two"}', values: 0+10x5 50x14}
      - {series: 'warpath_job_running{job_id="busy", instance="one"}', values: 1x20}
      - {series: 'warpath_job_attempts_total{job_id="busy", instance="one"}', values: 0+10x20}
      - {series: 'warpath_job_running{job_id="stopped", instance="one"}', values: 0x20}
      - {series: 'warpath_job_attempts_total{job_id="stopped", instance="one"}', values: 70x20}
    alert_rule_test:
      - {alertname: WarpathJobNotWorkedOn, eval_time: 12m}
      - alertname: WarpathJobNotWorkedOn
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, job_id: starved}
            exp_annotations: {summary: Job starved is running but gets no attempts.}

  - name: a blip of the database passes, and an outage alerts
    interval: 1m
    input_series:
      - {series: 'warpath_database_up{instance="api"}', values: 1 0 1 1 0 0 1}
      - {series: 'warpath_database_up{instance="worker"}', values: 1 0 1 1 0 0 1}
    alert_rule_test:
      - {alertname: WarpathDatabaseAway, eval_time: 1m}
      - alertname: WarpathDatabaseAway
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: The database is away or read-only for 2 of the processes.}
      - {alertname: WarpathDatabaseAway, eval_time: 6m}

  - name: server errors are not hidden by scrapes
    interval: 1m
    input_series:
      - {series: 'warpath_http_requests_total{route="/metrics", code="200"}', values: 0+1000x10}
      - {series: 'warpath_http_requests_total{route="/v1/jobs", code="200"}', values: 0+30x10}
      - {series: 'warpath_http_requests_total{route="/v1/jobs", code="500"}', values: 0+10x10}
    alert_rule_test:
      - {alertname: WarpathServerErrors, eval_time: 4m}
      - alertname: WarpathServerErrors
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: 25% of API requests get a server error.}

  - name: refusals, failed probes and rare errors do not alert
    interval: 1m
    input_series:
      - {series: 'warpath_http_requests_total{route="/readyz", code="503"}', values: 0+100x10}
      - {series: 'warpath_http_requests_total{route="/v1/jobs", code="422"}', values: 0+100x10}
      - {series: 'warpath_http_requests_total{route="/v1/jobs", code="500"}', values: 0+1x10}
    alert_rule_test:
      - {alertname: WarpathServerErrors, eval_time: 10m}

  - name: a single wrong solution alerts for a while
    interval: 1m
    input_series:
      - {series: 'warpath_attempts_total{strategy="sweep", outcome="improved"}', values: 0+50x30}
      - {series: 'warpath_attempts_total{strategy="sweep", outcome="invalid"}', values: 0x4 1x25}
    alert_rule_test:
      - {alertname: WarpathStrategyFault, eval_time: 4m}
      - alertname: WarpathStrategyFault
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: warning, strategy: sweep, outcome: invalid}
            exp_annotations: {summary: "An attempt by strategy sweep ended as invalid, and was discarded."}
      - {alertname: WarpathStrategyFault, eval_time: 25m}
