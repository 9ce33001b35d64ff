defaults:
  client: pset
  ranks-per-node: [2, 1]
  timeout: 30s

cases:
  - check: define-event
  - check: delete-event
  - check: queries
  - check: launched-sets
  - check: names-at-launch
  - check: names-overlap
