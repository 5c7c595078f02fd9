apiVersion: 1

providers:
  - name: dramatis
    folder: dramatis
    type: file
    options:
      path: /etc/grafana/dashboards
