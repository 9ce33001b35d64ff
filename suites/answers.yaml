defaults:
  client: answers
  timeout: 30s

cases:
  - check: abort-later
  - check: init-refused
  - check: group-cycles
  - name: overdue
    checks: ["*-overdue"]
  - name: abort
    checks: ["abort-[!l]*"]
  - name: connections
    checks: [init-admitted, init2-*, tool*, finalize-*]
  - name: modex
    checks: ["fence-[!o]*", fence-orphaned, "get-[!c]*", data-*]
  - name: publish
    checks: [publish-*, lookup-*, unpublish-*]
  - name: spawn
    checks: [spawn-*, "connect-[!o]*", connect-orphaned, disconnect-*]
  - name: events
    checks: [register-events-*, notify-*, log*]
  - name: query
    checks: [query-*, resolve-*]
  - name: control
    checks: [allocate-*, job-control-*, monitor-*]
  - name: cred
    checks: ["*-credential-*"]
  - name: iof
    checks: [iof-*]
  - name: group
    checks: ["group-construct-[!o]*", group-construct-orphaned, "*group-destruct-*"]
  - name: resources
    checks: [fabric-*, session-control-*, resource-block-*]
