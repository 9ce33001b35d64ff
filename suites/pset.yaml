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
  - name: announced-at-launch
    about: the servers work the names out from the sets that the host has defined
    check: names-at-launch
    options: --no-shortcuts
  - check: names-overlap
