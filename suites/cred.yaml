defaults:
  client: cred
  ranks-per-node: [2, 1]
  timeout: 30s

cases:
  - check: issued
  - check: issued-nb
  - check: valid-anywhere
  - check: valid-anywhere-nb
  - check: altered
  - check: attributes
  - check: refusals
  - check: refusals-nb
  - check: timeout
    rules: get_credential hold(never)
  - check: get-user-ids
  - check: validate-user-ids
