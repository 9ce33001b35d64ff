defaults:
  client: monitor
  ranks-per-node: [2, 1]
  timeout: 30s

cases:
  - check: host-arguments
    options: --monitor host
  - check: host-arguments-nb
    options: --monitor host
  - check: host-user-ids
    options: --monitor host
  - check: host-refusals
    options: --monitor host
  - check: host-file-stalls
    options: --monitor host
  - check: host-cancel
    options: --monitor host
  - check: host-range
    options: --monitor host
  - check: unknown-kind
  - check: heartbeat
  - name: heartbeat-on-own-thread
    check: heartbeat
    env: {PMIX_MCA_psensor_base_use_separate_thread: 1}
  - check: heartbeat-code
  - check: heartbeat-range
  - check: heartbeat-drops
  - check: heartbeat-cancel
  - check: file-stalls
