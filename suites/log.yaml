defaults:
  client: log
  ranks-per-node: [2, 1]
  timeout: 30s

cases:
  - check: reaches-host
  - check: other-source
  - check: required-unknown
  - check: carries-ids
  - check: stdout
  - check: stderr
  - check: two-channels
  - check: large-message
  - check: once
  - check: once-skips-unknown
  - check: non-blocking
  - check: no-data
  - check: waits-for-host
    rules: log hold(log)
  - check: timeout
    rules: log hold(never)
  - check: syslog
  - check: local-syslog
  - check: global-syslog
  - check: syslog-priority
  - check: decorations
  - check: generated-timestamp

  - name: older-slot
    about: the host fills log, and not log2
    check: reaches-host
    rules: log ok
    upcalls: {log2: 0}
