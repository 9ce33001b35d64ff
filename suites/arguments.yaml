defaults:
  client: arguments
  ranks-per-node: [2, 1]
  timeout: 30s

cases:
  - name: data
    checks: [init.*, finalize.*, put.*, store.*, commit.*, get*, pack.*, unpack.*, compress.*]
  - name: publish
    checks: [publish*, lookup*, unpublish*]
    ranks-per-node: [1]
  - name: fence
    checks: fence*
  - name: connect
    checks: connect*
  - name: disconnect
    checks: disconnect*
  - name: groups
    checks: [construct*, destruct*]
  - name: events
    checks: [register*, deregister*, notify*]
  - name: spawn
    checks: spawn*
    ranks-per-node: [1]
  - name: queries
    checks: [resolve-*, query*, log.*, log-nb.*, load-topology.*]
    ranks-per-node: [1]
  - name: control
    checks: [allocate*, job-control*, monitor*, heartbeat*, session-control*]
    ranks-per-node: [2]
  - name: services
    checks: [credential*, validate*, fabric-*]
    ranks-per-node: [1]
  - name: tool
    checks: tool-*
    ranks-per-node: [2]
  - name: server
    checks: server-*
    ranks-per-node: [1]
  - name: missing
    checks: [bad.*.no-*, bad.*-null-array]
    ranks-per-node: [1]
  - name: mistyped
    checks: [bad.*mistyped*, bad.*.emptied.*, bad.*.flags-conflict, bad.*.first-and-last]
    ranks-per-node: [1]
