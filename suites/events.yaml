defaults:
  client: events
  ranks-per-node: [2, 1]
  timeout: 30s

cases:
  - check: all-to-all
  - check: blocking
  - check: payload
  - check: global-range
  - check: category-order
  - check: first-and-last
  - check: second-claim
  - check: before-and-after
  - check: ends-of-category
  - check: prepend-and-append
  - check: action-complete
  - check: results-pass-on
  - check: statuses-pass-on
  - check: replay
  - check: replay-to-newcomer
  - check: do-not-cache
  - check: namespace-range
  - check: session-across-jobs
  - check: namespace-same-node
  - check: namespace-other-node
  - check: local-range
  - check: process-range
  - check: host-range
  - check: host-range-only
  - check: custom-range
  - check: custom-wildcard
  - check: non-default
  - check: default-only
  - check: deregistered-is-silent
  - check: deregister-unknown
  - check: registration-comes-first
  - check: listed-sources
  - check: namespace-sources
  - check: local-sources
  - check: affected
  - check: return-object
  - check: relayed-to-host
  - check: relay-waits-for-host
    rules: notify_event hold(relay)
  - check: from-host
  - check: from-server
  - check: system-event
  - check: only-system-codes
  - check: registered-once
  - check: registration-ids
  - check: deregistration-upcall
  - check: with-tool
  - check: job-end-at-tool
  - check: peer-ended
