defaults:
  client: fence
  ranks-per-node: [2, 1]
  timeout: 30s
  datastores: [default, hash]

cases:
  - check: collect-data
  - check: waits-for-all
  - check: wildcard
  - check: nonblocking
  - check: subset
  - check: concurrent
  - check: one-upcall-per-node
  - check: directives-reach-host
  - check: required-directive
  - check: no-collect
  - check: timeout
  - check: lost-participant
