defaults:
  client: spawn
  ranks-per-node: [2, 1]
  timeout: 30s

cases:
  - check: starts-job
  - check: namespace-not-wanted
  - check: empty-job-info
  - check: arguments
  - check: every-rank-spawns
  - check: nonblocking
  - check: held-launch
    rules: spawn hold(launch)
  - check: missing-program
  - check: failed-exec
  - check: impossible-setting
  - check: directives-reach-host
  - check: required-directive
  - check: requester-reaches-host
  - check: parent-id
  - check: nested
  - check: job-data-local
  - check: job-data-remote
  - check: own-app
  - check: app-by-number
  - check: app-of-peer
  - check: environment
  - check: environment-directives
  - check: working-directory
  - check: prefix
  - check: default-placement
  - check: host-list
  - check: host-file
  - check: completion-event
  - check: failed-job-event
  - check: this-machine
  - check: stop-in-init
  - check: debug-daemons
  - check: launch-events
  - check: termination-events
  - check: abnormal-termination-events
  - check: launch-timeout
    rules: spawn hold(never)
  - check: job-timeout
  - check: orderly-child
  - check: child-failure
  - check: parent-failure
