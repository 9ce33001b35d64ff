defaults:
  client: query
  ranks-per-node: [2, 1]
  timeout: 30s

cases:
  - check: two-keys
  - check: partial
  - check: not-found
  - check: host-error
    rules: query error(PMIX_ERR_NO_PERMISSIONS)
  - check: timeout
    rules: query hold(never)
  - check: required-qualifier
  - check: two-queries
  - check: mixed-sources
  - check: upcall-arguments
  - check: upcall-requester
  - check: upcall-ids
  - check: procid-conflict
  - check: namespace-info
  - check: supported-keys
  - check: proc-table
  - check: local-proc-table
  - check: resolve-peers
  - check: resolve-peers-unaided
    rules: query absent
  - check: resolve-own-node
  - check: resolve-all-peers
  - check: resolve-empty-node
  - check: resolve-nodes
  - check: resolve-nodes-unaided
    rules: query absent
  - check: namespaces
  - check: refresh
  - check: ended-process
  - check: ended-proc-table
  - check: abi-versions
  - check: abi-versions-before-init
  - check: client-attributes
  - check: host-attributes
  - check: server-attributes
  - check: tool-attributes
  - check: rank-without-namespace
