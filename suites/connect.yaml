defaults:
  client: connect
  ranks-per-node: [2, 1]
  timeout: 30s

cases:
  - check: round-trip
  - check: waits-for-all
  - check: disconnect-waits-for-all
  - check: waits-for-host
    rules: connect hold(connect)
  - check: disconnect-waits-for-host
    rules: disconnect hold(disconnect)
  - check: one-upcall-per-node
  - check: disconnect-one-upcall-per-node
  - check: local-upcall
  - check: never-connected
  - check: never-connected-local
  - check: directives-reach-host
  - check: disconnect-directives-reach-host
  - check: required-directive
  - check: job-data
  - check: posted-data
  - check: concurrent
  - check: timeout
  - check: disconnect-timeout
  - check: lost-participant
  - check: early-finalize
  - check: quiet-after-disconnect
  - check: member-dies
  - check: local-timeout
  - check: disconnect-local-timeout
