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
  - check: refresh-cache
  - check: refresh-after-fence
  - check: late-answer
    rules: direct_modex hold(late)
  - check: owner-has-finalized
  - check: owner-ends

  - name: many-nodes
    checks: [every-peer, all-at-once]
    ranks-per-node: [3, 1, 2, 2]
    upcalls: {direct_modex: 24+}
