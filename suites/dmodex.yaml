defaults:
  client: dmodex
  ranks-per-node: [2, 1]
  timeout: 30s
  datastores: [default, hash]

cases:
  - check: waits-for-commit
  - check: waits-for-key
  - check: every-peer
  - check: all-at-once
  - check: directives-reach-host
  - check: timeout
  - check: unknown-namespace
  - check: unknown-namespace-again
  - check: owner-ends
