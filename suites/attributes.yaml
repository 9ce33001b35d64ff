defaults:
  client: attributes
  timeout: 8s

cases:
  - {name: job, checks: job.*}
  - {name: server, checks: server.*}
  - {name: setup, checks: setup.*}
  - {name: request, checks: request.*}
