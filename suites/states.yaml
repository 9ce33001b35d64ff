defaults:
  client: states
  timeout: 30s

cases:
  - {name: uninitialized, checks: uninitialized.*}
  - {name: finalized, checks: finalized.*}
  - {name: finalized-server, checks: finalized-server.*}
  - {name: again, checks: again.*}
  - {name: singleton, checks: singleton.*}
  - {name: orphan, checks: orphan.*}
  - {name: pending, checks: pending.*}
  - {name: lone-tool, checks: lone-tool.*}
  - {name: tool, checks: tool.*}
  - {name: host, checks: host.*}
  - {name: handler, checks: handler.*}
  - {name: callback, checks: callback.*}
  - {name: stopped, checks: stopped.*}
  - {name: upcall, checks: upcall.*}
  - {name: blocked-upcall, checks: blocked-upcall.*}
  - {name: blocked-callback, checks: blocked-callback.*}
  - {name: threads, checks: threads.*}
