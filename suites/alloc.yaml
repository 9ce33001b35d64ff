defaults:
  client: alloc
  ranks-per-node: [2, 1]
  timeout: 30s

cases:
  - check: arguments
  - check: arguments-nb
  - check: user-ids
  - check: grants-nodes
  - check: grants-nodes-nb
  - check: required-attributes
  - check: shared-by-nodes
  - check: lends-and-reacquires
  - check: time-limit
  - check: session-life
  - check: session-signal
  - check: block-names
  - check: block-names-nb
  - check: block-units
