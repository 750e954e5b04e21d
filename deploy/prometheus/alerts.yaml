# docs/operations.md says what to do for each alert.
groups:
  - name: warpath
    rules:
      - alert: WarpathNoWorkers
        expr: (sum(warpath_workers) or vector(0)) == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: No process has workers, so no job can make progress.

      # The median is not moved by the extra processes of a rolling update.
      - alert: WarpathWorkersLost
        expr: sum(warpath_workers) > 0 < quantile_over_time(0.5, sum(warpath_workers)[4h:1m])
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Only {{ $value }} workers are left, fewer than in the last hours.

      # A job that was resumed gets a day from then.
      - alert: WarpathJobStalled
        expr: >
          time() - max by (job_id) (warpath_job_last_improvement_timestamp_seconds) > 86400
          and on (job_id) time() - warpath_job_started_timestamp_seconds > 86400
          and on (job_id) warpath_job_running == 1
        labels:
          severity: warning
        annotations:
          summary: Job {{ $labels.job_id }} has run for a day without improving.

      - alert: WarpathJobNotWorkedOn
        expr: >
          max by (job_id) (increase(warpath_job_attempts_total[5m])) == 0
          and on (job_id) warpath_job_running == 1
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: Job {{ $labels.job_id }} is running but gets no attempts.

      - alert: WarpathDatabaseAway
        expr: count(warpath_database_up == 0)
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: The database is away or read-only for {{ $value }} of the processes.

      # Probes and scrapes are left out: they would drown the errors of a quiet API.
      - alert: WarpathServerErrors
        expr: >
          sum(rate(warpath_http_requests_total{route=~"/v1/.*", code=~"5.."}[5m]))
          / sum(rate(warpath_http_requests_total{route=~"/v1/.*"}[5m])) > 0.05
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $value | humanizePercentage }} of API requests get a server error."

      # The job series come from the API, so without it the alert on jobs is blind.
      - alert: WarpathAPIDown
        expr: absent(up{job="warpath-api"} == 1)
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: No API process answers Prometheus.

      - alert: WarpathStrategyFault
        expr: sum by (strategy, outcome) (increase(warpath_attempts_total{outcome=~"invalid|panicked"}[15m])) > 0
        labels:
          severity: warning
        annotations:
          summary: An attempt by strategy {{ $labels.strategy }} ended as {{ $labels.outcome }}, and was discarded.
