defaults:
  client: iof
  ranks-per-node: [2, 1]
  timeout: 30s

cases:
  - check: pull
  - check: pull-blocking
  - check: pull-one-stream
  - check: pull-large
  - check: pull-by-client
  - check: pull-upcall
  - check: pull-names-user
  - check: pull-stdin
  - check: pull-required
  - check: spawn-stdout
  - check: spawn-stderr
  - check: spawn-then-pull
  - check: push
  - check: push-blocking
  - check: push-large
  - check: push-refused
  - check: push-by-client
  - check: push-names-user
  - check: deregister
  - check: deregister-blocking
