defaults:
  client: hosting
  timeout: 30s

cases:
  - name: preparing
    checks: [inventory, 'setup-*', 'resource-*', set-redefined, pack-for-client, collect-job-info]
  - {name: output-by-server, checks: 'server-*'}
  - {name: output-by-job, checks: 'job-*'}
  - {name: output-by-spawn, checks: ['spawn-*', 'early-*']}
  - {name: pulls, checks: 'pull-*'}
  - {name: attributes, checks: [register-attributes, '*-asks-*']}
  - {name: usage, checks: 'usage-*'}
