# ARCHIVE=/srv/reports ADMIN_PASSWORD=... docker compose up
# With a Dask cluster, also: DASK=tcp://scheduler:8786 docker compose --profile dask up --scale worker=3
x-outcrop: &outcrop
  build: .
  image: outcrop
  init: true
  restart: unless-stopped
  environment: &settings
    OUTCROP_OPENSEARCH_URL: http://opensearch:9200
    OUTCROP_TIKA_URL: http://tika:9998
    OUTCROP_DASK__SCHEDULER: ${DASK:-}
  volumes:
    - data:/data
    - cache:/cache
    - ${ARCHIVE:?Set ARCHIVE to the folder of reports}:/archive:ro
  depends_on:
    opensearch: {condition: service_healthy}
    tika: {condition: service_healthy}

services:
  opensearch:
    image: opensearchproject/opensearch:3.5.0
    restart: unless-stopped
    environment:
      discovery.type: single-node
      DISABLE_SECURITY_PLUGIN: "true"
      DISABLE_INSTALL_DEMO_CONFIG: "true"
      OPENSEARCH_JAVA_OPTS: -Xms1g -Xmx1g
    volumes: [index:/usr/share/opensearch/data]
    healthcheck:
      test: [CMD, curl, -fs, "http://localhost:9200/_cluster/health?wait_for_status=yellow"]
      start_period: 90s

  tika:
    image: apache/tika:3.3.2.0
    restart: unless-stopped
    healthcheck:
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/localhost/9998"]
      start_period: 30s

  ingest:
    <<: *outcrop
    command: [watch, /archive]
    healthcheck:
      test: [CMD-SHELL, "outcrop status --json | grep -q '\"running\": true'"]
      start_period: 15m

  ui:
    <<: *outcrop
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    environment:
      <<: *settings
      OUTCROP_WEB__FIRST_ADMIN_PASSWORD: ${ADMIN_PASSWORD:?Set ADMIN_PASSWORD for the account admin}
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://localhost:8000/healthz')"]
      start_period: 15m

  scheduler:
    build: .
    image: outcrop
    profiles: [dask]
    restart: unless-stopped
    entrypoint: [dask]
    command: [scheduler, --host, 0.0.0.0, --port, "8786", --no-dashboard]

  worker:
    <<: *outcrop
    profiles: [dask]
    command: [worker, "tcp://scheduler:8786"]

volumes:
  index:
  data:
  cache:
