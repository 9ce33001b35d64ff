defaults:
  client: jobctl
  ranks-per-node: [2, 1]
  timeout: 30s

cases:
  - check: arguments
  - check: arguments-nb
  - check: user-ids
  - check: signal-listed
  - check: signal-job
  - check: signal-job-nb
  - check: refusals
  - check: context-id
  - check: declarations
  - check: denial-reason
  - check: pause-and-resume
  - check: kills-other-job
  - check: cleanup-files
  - check: cleanup-folder
  - check: cleanup-recursive
  - check: cleanup-link
  - check: cleanup-leave-top
  - check: cleanup-empty
  - check: cleanup-ignore
  - check: kills-peer
  - check: terminates-peer
