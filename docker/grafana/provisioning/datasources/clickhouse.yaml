apiVersion: 1

datasources:
  - name: dramatis
    uid: dramatis
    type: grafana-clickhouse-datasource
    isDefault: true
    editable: false
    jsonData:
      host: clickhouse
      port: 9000
      protocol: native
      defaultDatabase: dramatis
      username: grafana
    secureJsonData:
      # Grafana would expand the braced form twice, and so mangle a password with a dollar sign.
      password: $GRAFANA_CLICKHOUSE_PASSWORD
