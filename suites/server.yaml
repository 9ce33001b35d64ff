defaults:
  client: server
  timeout: 30s

cases:
  - check: absent-slots
  - check: absent-fence
  - check: absent-connect
  - check: absent-disconnect
  - check: absent-abort
  - check: absent-query
  - check: absent-direct-modex
  - check: done-at-once
  - check: error-returned
  - check: error-called-back
  - check: upcalls-in-order
  - check: connect-holds-init
  - check: finalize-is-held
  - check: exit-is-no-finalize
  - check: refusal-returned
  - check: refusal-called-back
  - check: required-on-spawn
  - check: get-calls-back-later
  - check: own-id-calls-back-later
  - check: fence-calls-back-later
  - check: lookup-calls-back-later
  - check: query-calls-back-later
  - check: abi-query-calls-back-later
  - check: other-user
  - check: other-group
  - check: empty-module
  - check: null-module
  - check: map-method
  - check: map-order
  - check: map-ranges
  - check: map-long
  - check: deregistered-job
  - check: resources
  - check: resource-overridden
  - check: fence-waits-for-unstarted
  - check: unknown-job-fetched
  - check: deregistered-owner
  - check: init-after-deregistration
