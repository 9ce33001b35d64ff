defaults:
  client: init
  ranks-per-node: [2, 1]
  timeout: 30s

cases:
  - check: identity
  - check: initialized
  - check: version
  - check: counted
  - check: no-contact-details
  - check: server-is-gone
  - check: finalize-alone
