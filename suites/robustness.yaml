# A host that is slow or breaks its contract, and processes that die at the worst moment. The library
# must not crash, nor hang unless the host does. Nothing here counts towards a requirement.

defaults:
  ranks-per-node: [1, 1]
  timeout: 30s
  after-hang: 100ms
  scored: false

cases:
  # client_connected
  - name: client-connected-slow
    check: init/identity
    rules: client_connected delay(10ms)
  - name: client-connected-silent
    about: hosts written for 4.2 return success from this upcall, and never call back
    check: init/identity
    rules: client_connected hang

  # client_connected2
  - name: client-connected2-slow
    check: init/identity
    rules: client_connected2 delay(10ms)

  # client_finalized
  - name: client-finalized-slow
    check: init/finalize-alone
    rules: client_finalized delay(10ms)
  - name: client-finalized-fails
    check: init/finalize-alone
    rules: client_finalized error(PMIX_ERR_NOMEM)

  # abort
  - name: abort-slow
    check: abort/arguments
    rules: abort delay(10ms)
  - name: abort-silent
    check: abort/arguments
    rules: abort hang
    ending: timeout
    message: 'pending upcall.*: abort\('

  # fence_nb
  - name: fence-slow
    check: fence/collect-data
    rules: fence_nb delay(10ms)
  - name: fence-fails
    check: fence/collect-data
    rules: fence_nb error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: fence-silent
    check: fence/collect-data
    rules: fence_nb hang
    ending: timeout
    message: 'pending upcall.*: fence_nb\('
  - name: fence-absent
    check: fence/collect-data
    rules: fence_nb absent
    ending: [fail, error]
    message: got PMIX_ERR_NOT_SUPPORTED
  - name: fence-truncated
    check: fence/collect-data
    rules: fence_nb corrupt(truncate)
    ending: [fail, error]
  - name: fence-emptied
    check: fence/collect-data
    rules: fence_nb corrupt(empty)
    ending: [fail, error]

  # direct_modex
  - name: dmodex-slow
    check: dmodex/every-peer
    rules: direct_modex delay(10ms)
  - name: dmodex-fails
    check: dmodex/every-peer
    rules: direct_modex error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: dmodex-silent
    check: dmodex/every-peer
    rules: direct_modex hang
    ending: timeout
    message: 'pending upcall.*: direct_modex\('
  - name: dmodex-absent
    check: dmodex/every-peer
    rules: direct_modex absent
    ending: [fail, error]
    message: got PMIX_ERR_NOT_FOUND
  - name: dmodex-truncated
    check: dmodex/every-peer
    rules: direct_modex corrupt(truncate)
    ending: [fail, error]

  # publish
  - name: publish-slow
    check: publish/exchange-nb
    rules: publish delay(10ms)
  - name: publish-fails
    check: publish/exchange-nb
    rules: publish error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: publish-silent
    check: publish/exchange-nb
    rules: publish hang
    ending: timeout
    message: 'pending upcall.*: publish\('
  - name: publish-absent
    check: publish/exchange-nb
    rules: publish absent
    ending: [fail, error]
    message: got PMIX_ERR_NOT_SUPPORTED

  # lookup
  - name: lookup-slow
    check: publish/exchange-nb
    rules: lookup delay(10ms)
  - name: lookup-fails
    check: publish/exchange-nb
    rules: lookup error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: lookup-silent
    check: publish/exchange-nb
    rules: lookup hang
    ending: timeout
    message: 'pending upcall.*: lookup\('
  - name: lookup-absent
    check: publish/exchange-nb
    rules: lookup absent
    ending: [fail, error]
    message: got PMIX_ERR_NOT_SUPPORTED
  - name: lookup-truncated
    check: publish/exchange-nb
    rules: lookup corrupt(truncate)
    ending: [fail, error]

  # unpublish
  - name: unpublish-slow
    check: publish/exchange-nb
    rules: unpublish delay(10ms)
  - name: unpublish-fails
    check: publish/exchange-nb
    rules: unpublish error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: unpublish-silent
    check: publish/exchange-nb
    rules: unpublish hang
    ending: timeout
    message: 'pending upcall.*: unpublish\('
  - name: unpublish-absent
    check: publish/exchange-nb
    rules: unpublish absent
    ending: [fail, error]
    message: got PMIX_ERR_NOT_SUPPORTED

  # spawn
  - name: spawn-slow
    check: spawn/starts-job
    rules: spawn delay(10ms)
  - name: spawn-fails
    check: spawn/starts-job
    rules: spawn error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: spawn-silent
    check: spawn/starts-job
    rules: spawn hang
    ending: timeout
    message: 'pending upcall.*: spawn\('
  - name: spawn-absent
    check: spawn/starts-job
    rules: spawn absent
    ending: [fail, error]
    message: got PMIX_ERR_NOT_SUPPORTED
  - name: spawn-truncated
    check: spawn/job-data-local
    rules: spawn corrupt(truncate)
    ending: [fail, error]

  # connect
  - name: connect-slow
    check: connect/round-trip
    rules: connect delay(10ms)
  - name: connect-fails
    check: connect/round-trip
    rules: connect error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: connect-silent
    check: connect/round-trip
    rules: connect hang
    ending: timeout
    message: 'pending upcall.*: connect\('
  - name: connect-absent
    check: connect/round-trip
    rules: connect absent
    ending: [fail, error]
    message: got PMIX_ERR_NOT_SUPPORTED

  # disconnect
  - name: disconnect-slow
    check: connect/round-trip
    rules: disconnect delay(10ms)
  - name: disconnect-fails
    check: connect/round-trip
    rules: disconnect error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: disconnect-silent
    check: connect/round-trip
    rules: disconnect hang
    ending: timeout
    message: 'pending upcall.*: disconnect\('
  - name: disconnect-absent
    check: connect/round-trip
    rules: disconnect absent
    ending: [fail, error]
    message: got PMIX_ERR_NOT_SUPPORTED

  # register_events
  - name: register-events-slow
    check: events/system-event
    rules: register_events delay(10ms)
  - name: register-events-fails
    check: events/system-event
    rules: register_events error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_(NOMEM|SERVER_FAILED_REQUEST)
  - name: register-events-silent
    check: events/system-event
    rules: register_events hang
    ending: timeout
    message: 'pending upcall.*: register_events\('
  - name: register-events-absent
    check: events/system-event
    rules: register_events absent
    ending: [fail, error]
    message: got PMIX_ERR_(NOT_SUPPORTED|SERVER_FAILED_REQUEST)

  # notify_event
  - name: notify-event-slow
    check: events/global-range
    servers: 5.0.5 on
    rules: notify_event delay(10ms)
  - name: notify-event-fails
    check: events/global-range
    servers: 5.0.5 on
    rules: notify_event error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: notify-event-silent
    check: events/global-range
    servers: 5.0.5 on
    rules: notify_event hang
    ending: timeout
    message: 'pending upcall.*: notify_event\('

  # query
  - name: query-slow
    check: query/two-keys
    rules: query delay(10ms)
  - name: query-fails
    check: query/two-keys
    rules: query error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: query-silent
    check: query/two-keys
    rules: query hang
    ending: timeout
    message: 'pending upcall.*: query\('
  - name: query-absent
    check: query/two-keys
    rules: query absent
    ending: [fail, error]
    message: got PMIX_ERR_(NOT_SUPPORTED|UNREACH)
  - name: query-truncated
    check: query/two-keys
    rules: query corrupt(truncate)
    ending: [fail, error]

  # tool_connected
  - name: tool-connected-slow
    check: tool/identity
    rules: tool_connected delay(10ms)
  - name: tool-connected-fails
    check: tool/identity
    rules: tool_connected error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: tool-connected-silent
    check: tool/identity
    rules: tool_connected hang
    ending: timeout
    message: 'pending upcall.*: tool_connected\('
  - name: tool-connected-truncated
    check: tool/identity
    rules: tool_connected corrupt(truncate)
    ending: [fail, error]

  # tool_connected2
  - name: tool-connected2-slow
    check: tool/identity
    servers: 6.1.0 on
    rules: tool_connected2 delay(10ms)
  - name: tool-connected2-fails
    check: tool/identity
    servers: 6.1.0 on
    rules: tool_connected2 error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: tool-connected2-silent
    check: tool/identity
    servers: 6.1.0 on
    rules: tool_connected2 hang
    ending: timeout
    message: 'pending upcall.*: tool_connected2\('
  - name: tool-connected2-truncated
    check: tool/identity
    servers: 6.1.0 on
    rules: tool_connected2 corrupt(truncate)
    ending: [fail, error]

  # log
  - name: log-slow
    check: log/stdout
    rules: log delay(10ms)
  - name: log-fails
    check: log/stdout
    rules: log error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: log-silent
    check: log/stdout
    rules: log hang
    ending: timeout
    message: 'pending upcall.*: log\('

  # log2
  - name: log2-slow
    check: log/non-blocking
    servers: 6.1.0 on
    rules: log2 delay(10ms)
  - name: log2-fails
    check: log/non-blocking
    servers: 6.1.0 on
    rules: log2 error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: log2-silent
    check: log/non-blocking
    servers: 6.1.0 on
    rules: log2 hang
    ending: timeout
    message: 'pending upcall.*: log2\('

  # allocate
  - name: allocate-slow
    check: alloc/grants-nodes
    rules: allocate delay(10ms)
  - name: allocate-fails
    check: alloc/grants-nodes
    rules: allocate error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: allocate-silent
    check: alloc/grants-nodes
    rules: allocate hang
    ending: timeout
    message: 'pending upcall.*: allocate\('
  - name: allocate-absent
    check: alloc/grants-nodes
    rules: allocate absent
    ending: [fail, error]
    message: got PMIX_ERR_NOT_SUPPORTED
  - name: allocate-truncated
    check: alloc/grants-nodes
    rules: allocate corrupt(truncate)
    ending: [fail, error]

  # job_control
  - name: job-control-slow
    check: jobctl/arguments
    rules: job_control delay(10ms)
  - name: job-control-fails
    check: jobctl/arguments
    rules: job_control error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: job-control-silent
    check: jobctl/arguments
    rules: job_control hang
    ending: timeout
    message: 'pending upcall.*: job_control\('
  - name: job-control-absent
    check: jobctl/arguments
    rules: job_control absent
    ending: [fail, error]
    message: got PMIX_ERR_NOT_SUPPORTED
  - name: job-control-truncated
    check: jobctl/arguments
    rules: job_control corrupt(truncate)
    ending: [fail, error]

  # monitor
  - name: monitor-slow
    check: monitor/host-arguments
    rules: monitor delay(10ms)
  - name: monitor-fails
    check: monitor/host-arguments
    rules: monitor error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: monitor-silent
    check: monitor/host-arguments
    rules: monitor hang
    ending: timeout
    message: 'pending upcall.*: monitor\('
  - name: monitor-absent
    check: monitor/host-arguments
    rules: monitor absent
    ending: [fail, error]
    message: got PMIX_ERR_NOT_SUPPORTED

  # get_credential
  - name: get-credential-slow
    check: cred/issued
    rules: get_credential delay(10ms)
  - name: get-credential-fails
    check: cred/issued
    rules: get_credential error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: get-credential-silent
    check: cred/issued
    rules: get_credential hang
    ending: timeout
    message: 'pending upcall.*: get_credential\('
  - name: get-credential-absent
    check: cred/issued
    rules: get_credential absent
    ending: [fail, error]
    message: got PMIX_ERR_NOT_SUPPORTED
  - name: get-credential-truncated
    check: cred/issued
    rules: get_credential corrupt(truncate)
    ending: [fail, error]

  # validate_credential
  - name: validate-credential-slow
    check: cred/valid-anywhere
    rules: validate_credential delay(10ms)
  - name: validate-credential-fails
    check: cred/valid-anywhere
    rules: validate_credential error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: validate-credential-silent
    check: cred/valid-anywhere
    rules: validate_credential hang
    ending: timeout
    message: 'pending upcall.*: validate_credential\('
  - name: validate-credential-absent
    check: cred/valid-anywhere
    rules: validate_credential absent
    ending: [fail, error]
    message: got PMIX_ERR_NOT_SUPPORTED
  - name: validate-credential-truncated
    check: cred/valid-anywhere
    rules: validate_credential corrupt(truncate)
    ending: [fail, error]

  # iof_pull
  - name: iof-pull-refuses
    check: iof/pull-upcall
    rules: iof_pull refuse(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: iof-pull-absent
    check: iof/pull-upcall
    rules: iof_pull absent
    ending: [fail, error]
    message: got PMIX_ERR_NOT_SUPPORTED

  # push_stdin
  - name: push-stdin-slow
    check: iof/push-by-client
    rules: push_stdin delay(10ms)
  - name: push-stdin-fails
    check: iof/push-by-client
    rules: push_stdin error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: push-stdin-silent
    check: iof/push-by-client
    rules: push_stdin hang
    ending: timeout
    message: 'pending upcall.*: push_stdin\('
  - name: push-stdin-absent
    check: iof/push-by-client
    rules: push_stdin absent
    ending: [fail, error]
    message: got PMIX_ERR_NOT_SUPPORTED

  # group
  - name: group-slow
    check: group/whole-job
    rules: group delay(10ms)
  - name: group-fails
    check: group/whole-job
    rules: group error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: group-silent
    check: group/whole-job
    rules: group hang
    ending: timeout
    message: 'pending upcall.*: group\('
  - name: group-absent
    check: group/whole-job
    rules: group absent
    ending: [fail, error]
    message: got PMIX_ERR_NOT_SUPPORTED
  - name: group-truncated
    check: group/whole-job
    rules: group corrupt(truncate)
    ending: [pass, fail, error]

  # fabric
  - name: fabric-slow
    check: fabric/updates
    rules: fabric delay(10ms)
  - name: fabric-fails
    check: fabric/updates
    rules: fabric error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: fabric-silent
    check: fabric/updates
    rules: fabric hang
    ending: timeout
    message: 'pending upcall.*: fabric\('
  - name: fabric-absent
    check: fabric/updates
    rules: fabric absent
    ending: [fail, error]
    message: got PMIX_ERR_NOT_SUPPORTED
  - name: fabric-truncated
    check: fabric/updates
    rules: fabric corrupt(truncate)
    ending: [fail, error]

  # session_control
  - name: session-control-slow
    check: alloc/session-life
    servers: 6.0.0 on
    rules: session_control delay(10ms)
  - name: session-control-fails
    check: alloc/session-life
    servers: 6.0.0 on
    rules: session_control error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: session-control-silent
    check: alloc/session-life
    servers: 6.0.0 on
    rules: session_control hang
    ending: timeout
    message: 'pending upcall.*: session_control\('
  - name: session-control-absent
    check: alloc/session-life
    servers: 6.0.0 on
    rules: session_control absent
    ending: [fail, error]
    message: got PMIX_ERR_NOT_SUPPORTED
  - name: session-control-truncated
    check: alloc/session-life
    servers: 6.0.0 on
    rules: session_control corrupt(truncate)
    ending: [fail, error]

  # resource_block
  - name: resource-block-slow
    check: alloc/block-names-nb
    servers: 6.0.0 on
    rules: resource_block delay(10ms)
  - name: resource-block-fails
    check: alloc/block-names-nb
    servers: 6.0.0 on
    rules: resource_block error(PMIX_ERR_NOMEM)
    ending: [fail, error]
    message: got PMIX_ERR_NOMEM
  - name: resource-block-silent
    check: alloc/block-names-nb
    servers: 6.0.0 on
    rules: resource_block hang
    ending: timeout
    message: 'pending upcall.*: resource_block\('
  - name: resource-block-absent
    check: alloc/block-names-nb
    servers: 6.0.0 on
    rules: resource_block absent
    ending: [fail, error]
    message: got PMIX_ERR_NOT_SUPPORTED

  # A node dies inside a collective
  - name: node-dies-in-fence
    check: fence/collect-data
    rules: fence_nb node=1 crash
    ending: crash
    message: killed by signal 9
  - name: node-dies-in-dmodex
    check: dmodex/every-peer
    rules: direct_modex node=1 crash
    ending: crash
    message: killed by signal 9
  - name: node-dies-in-connect
    check: connect/round-trip
    rules: connect node=1 crash
    ending: crash
    message: killed by signal 9
  - name: node-dies-in-disconnect
    check: connect/round-trip
    rules: disconnect node=1 crash
    ending: crash
    message: killed by signal 9
  - name: node-dies-in-construct
    check: group/whole-job
    rules: group node=1 crash
    ending: crash
    message: killed by signal 9
  - name: node-dies-in-destruct
    check: group/whole-job
    rules: group node=1 ok -> crash
    ending: crash
    message: killed by signal 9

  # A rank dies inside a collective, alone on its node or beside another
  - {name: rank-dies-in-fence, check: deaths/fence, ranks-per-node: [2, 1]}
  - {name: neighbour-dies-in-fence, check: deaths/fence, ranks-per-node: [1, 2]}
  - {name: rank-dies-in-connect, check: deaths/connect, ranks-per-node: [2, 1]}
  - {name: neighbour-dies-in-connect, check: deaths/connect, ranks-per-node: [1, 2]}
  - {name: rank-dies-in-disconnect, check: deaths/disconnect, ranks-per-node: [2, 1]}
  - {name: neighbour-dies-in-disconnect, check: deaths/disconnect, ranks-per-node: [1, 2]}
  - {name: rank-dies-in-construct, check: deaths/construct, ranks-per-node: [2, 1]}
  - {name: neighbour-dies-in-construct, check: deaths/construct, ranks-per-node: [1, 2]}
  - {name: rank-dies-in-destruct, check: deaths/destruct, ranks-per-node: [2, 1]}
  - {name: neighbour-dies-in-destruct, check: deaths/destruct, ranks-per-node: [1, 2]}
