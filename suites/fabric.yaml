defaults:
  client: fabric
  ranks-per-node: [2, 1]
  timeout: 30s

cases:
  - check: registers
  - check: registers-nb
  - check: updates
  - check: updates-nb
  - check: register-error
    rules: fabric error(PMIX_ERR_NOT_AVAILABLE)
  - check: update-error
    rules: fabric 1*ok -> error(PMIX_ERR_NOT_AVAILABLE)
  - check: by-name
