defaults:
  client: abort
  ranks-per-node: [2, 1]
  timeout: 30s

cases:
  - check: arguments
  - check: refused
  - check: notifies
    options: --on-abort notify
  - check: ends-peer
  - check: ends-job
