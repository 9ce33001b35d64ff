defaults:
  client: tool
  ranks-per-node: [2, 1]
  timeout: 30s

cases:
  - check: identity
  - check: distinct-identities
  - check: own-identity
  - check: initialized
  - check: init-again
  - check: by-uri
  - check: by-pid
  - check: by-nspace
  - check: by-file
  - check: missing-pid
  - check: missing-nspace
  - check: missing-file
  - check: server-id-by-file
  - check: server-id-by-uri
  - check: attach-later
  - check: switch-server
  - check: disconnect
  - check: finalize-disconnected
  - check: spawn
  - check: support-off
  - check: no-entry
    rules: tool_connected absent
  - check: host-refuses
    rules: tool_connected error(PMIX_ERR_NO_PERMISSIONS)
  - check: taken-identity

  - name: older-slot
    about: the host fills tool_connected, and not tool_connected2
    check: identity
    rules: tool_connected ok
    upcalls: {tool_connected2: 0}
