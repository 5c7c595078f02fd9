# The whole stack on one host. docs/deployment.md says how to make the .env file that holds its four secrets.
name: dramatis

x-role: &role
  build: { context: .., dockerfile: docker/Dockerfile }
  init: true
  restart: unless-stopped
  stop_grace_period: 2m
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment: &kafka
    DRAMATIS_KAFKA: kafka:19092
  depends_on:
    kafka: { condition: service_healthy }

x-clickhouse-login: &clickhouse
  DRAMATIS_CLICKHOUSE: http://clickhouse:8123
  DRAMATIS_CLICKHOUSE_USER: dramatis
  DRAMATIS_CLICKHOUSE_PASSWORD: ${CLICKHOUSE_PASSWORD:?set it in docker/.env}

services:
  extract:
    <<: *role
    command: [run, --roles, extract]

  personas:
    <<: *role
    command: [run, --roles, personas]

  relations:
    <<: *role
    command: [run, --roles, relations]
    volumes: ["encoder:/data"]

  sink:
    <<: *role
    command: [run, --roles, sink]
    environment:
      <<: [*kafka, *clickhouse]

  serve:
    <<: *role
    command: [run, --roles, serve]
    environment:
      <<: [*kafka, *clickhouse]
      DRAMATIS_HOST: 0.0.0.0
      DRAMATIS_PORT: 8470
      DRAMATIS_TOKEN: ${DRAMATIS_TOKEN:?set it in docker/.env}
    ports: ["127.0.0.1:8470:8470"]

  kafka:
    image: apache/kafka:4.1.1
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: ROLES
      KAFKA_LISTENERS: ROLES://:19092,HOST://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: ROLES://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: ROLES:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      # A topic that a producer creates by accident is not compacted.
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      # With no replica to fall back on, a record is safe only once it is on disk.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-cluster.sh, cluster-id, --bootstrap-server, "kafka:19092"]
      interval: 30s
      timeout: 20s
      start_period: 90s

  clickhouse:
    image: clickhouse/clickhouse-server:26.8.36.3
    restart: unless-stopped
    environment:
      CLICKHOUSE_DB: dramatis
      CLICKHOUSE_USER: dramatis
      CLICKHOUSE_PASSWORD: ${CLICKHOUSE_PASSWORD:?set it in docker/.env}
      GRAFANA_CLICKHOUSE_PASSWORD: ${GRAFANA_CLICKHOUSE_PASSWORD:?set it in docker/.env}
    ulimits: { nofile: 262144 }
    ports: ["127.0.0.1:8123:8123"]
    volumes:
      - clickhouse:/var/lib/clickhouse
      - ./grafana/clickhouse-user.xml:/etc/clickhouse-server/users.d/grafana.xml:ro
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:8123/ping"]
      interval: 10s
      start_period: 60s

  grafana:
    image: grafana/grafana:12.3.1
    restart: unless-stopped
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_ADMIN_PASSWORD:?set it in docker/.env}
      GF_PLUGINS_PREINSTALL_SYNC: grafana-clickhouse-datasource@4.11.2
      GRAFANA_CLICKHOUSE_PASSWORD: ${GRAFANA_CLICKHOUSE_PASSWORD:?set it in docker/.env}
    depends_on:
      clickhouse: { condition: service_healthy }
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - grafana:/var/lib/grafana
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:3000/api/health"]
      interval: 10s
      start_period: 120s

volumes:
  kafka:
  clickhouse:
  grafana:
  encoder:
