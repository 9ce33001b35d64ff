defaults:
  client: publish
  ranks-per-node: [2, 1]
  timeout: 30s

cases:
  - check: exchange
  - check: exchange-nb
  - check: not-found
  - check: partial
  - check: partial-nb
  - check: wait-for-all
  - check: wait-for-one
  - check: wait-blocking
  - check: wait-times-out
  - check: duplicate
  - check: unpublish
  - check: unpublish-all
  - check: required-directive
  - check: upcall-arguments
  - check: upcall-group-id
  - check: scalars
  - check: structures
  - check: arrays
  - check: empty-arrays
  - check: large-values
  - check: several-ranges
  - check: process-range
  - check: node-range
  - check: namespace-range
  - check: lookup-range
  - check: default-range
  - check: first-read
  - check: persistence
  - check: reader-leaves
  - check: user-permissions
  - check: group-permissions
