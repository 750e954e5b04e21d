# docker compose -f deploy/compose.yaml up --build --detach
#
# Nothing here asks for a token, so every port is bound to loopback, and the
# database has no port at all. See docs/deployment.md before changing that.
name: warpath

x-warpath: &warpath
  build: ..
  environment:
    WARPATH_DATABASE_URL: postgres://warpath@postgres/warpath?sslmode=disable
    PGPASSWORD: ${POSTGRES_PASSWORD:-warpath}
  depends_on:
    postgres:
      condition: service_healthy
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  restart: unless-stopped

services:
  postgres:
    image: postgres:17.12-alpine
    environment:
      POSTGRES_USER: warpath
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-warpath}
    healthcheck:
      # Over TCP, because the server that sets up a new volume listens on a socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=warpath]
      interval: 2s
      retries: 30
    shm_size: 256mb
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped

  api:
    <<: *warpath
    command: [serve, --workers=0, --no-auth]
    ports:
      - 127.0.0.1:8080:8080

  worker:
    <<: *warpath
    command: [worker, --no-auth]

  prometheus:
    image: prom/prometheus:v3.13.3
    command:
      - --config.file=/etc/prometheus/prometheus.yaml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=30d
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    ports:
      - 127.0.0.1:9090:9090
    restart: unless-stopped

  grafana:
    image: grafana/grafana:13.3.3
    environment:
      # Without GRAFANA_PASSWORD these four are empty, and grafana.ini holds.
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:-}
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: ${GRAFANA_PASSWORD:+false}
      GF_AUTH_DISABLE_LOGIN_FORM: ${GRAFANA_PASSWORD:+false}
      GF_AUTH_BASIC_ENABLED: ${GRAFANA_PASSWORD:+true}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/warpath.json
    volumes:
      - ./grafana/grafana.ini:/etc/grafana/grafana.ini:ro
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    ports:
      - 127.0.0.1:3000:3000
    depends_on: [prometheus]
    restart: unless-stopped

volumes:
  postgres:
  prometheus:
  grafana:
