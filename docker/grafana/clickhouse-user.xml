<clickhouse>
  <profiles>
    <grafana>
      <!-- 2 reads only, but may change settings: the plugin sets max_execution_time on every query. -->
      <readonly>2</readonly>
    </grafana>
  </profiles>
  <users>
    <grafana>
      <password from_env="GRAFANA_CLICKHOUSE_PASSWORD" />
      <networks>
        <ip>::/0</ip>
      </networks>
      <profile>grafana</profile>
      <grants>
        <query>GRANT SELECT ON dramatis.*</query>
      </grants>
    </grafana>
  </users>
</clickhouse>
