# Defects of libpmix that glibc's allocator happens to hide. scripts/sanitize adds them to the list.

- id: attached-server-released-twice
  summary: PMIx_tool_finalize locks a server's record after it has freed it
  cases: tool/attach-later
  side: client
  versions: 4.2.0 on
  only-when: the allocator writes into the start of a freed block
  patience: 10s
  outcome: timeout
  signature: '^hang: [^;]* running: ranks? [-0-9,]+ in PMIx_tool_finalize;'
  severity: major
  kind: bug
  evidence: >-
    v4.2.2 and v6.1.0 src/tool/pmix_tool.c:retry_attach make the peer the primary server without
    PMIX_RETAIN; PMIx_tool_finalize releases it as that, and again from the list of clients
