defaults:
  client: fence
  ranks-per-node: [2, 1]
  timeout: 30s
  datastores: [default, hash]

cases:
  - check: collect-data
  - check: waits-for-all
  - check: holds-back
    datastores: default
  - check: wildcard
  - check: nonblocking
  - check: subset
  - check: concurrent
  - check: one-upcall-per-node
  - check: directives-reach-host
  - check: required-directive
  - check: no-collect
  - check: blob-order
  - check: two-jobs
  - check: two-jobs-apart
  - check: two-jobs-collect
  - check: two-jobs-apart-collect
  - check: timeout
  - check: lost-participant

  - name: collect-with-slow-node
    check: collect-data
    rules: fence_nb node=1 delay(50ms)
    upcalls: {fence_nb: 2, direct_modex: 0}
  - name: local-shortcut
    about: fences that the library finishes by itself
    checks: [collect-data, waits-for-all, wildcard, nonblocking, subset, concurrent]
    ranks-per-node: 3
    options: --local-fence-shortcut
    upcalls: {fence_nb: 0}
  - name: many-nodes
    checks: [collect-data, waits-for-all, subset, concurrent]
    ranks-per-node: [3, 1, 2, 2]
