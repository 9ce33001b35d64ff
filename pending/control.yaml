# Job control, allocations, monitoring, credentials and fabrics

- id: requests-lack-user-ids
  summary: the library does not add the caller's user and group ids to a request
  cases: [jobctl/user-ids, alloc/user-ids, monitor/host-user-ids, cred/get-user-ids,
          cred/validate-user-ids]
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: 'the user id in the upcall; expected \.\.\. pmix\.euid='
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:pmix_server_job_ctrl, pmix_server_alloc,
    pmix_server_monitor, pmix_server_get_credential and pmix_server_validate_credential pass on
    only what the client sent; not fixed

- id: job-control-denial-loses-reason
  summary: the results of a job control request that was denied never reach the caller
  cases: jobctl/denial-reason
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'the value of "pmix\.evtext".*; got PMIX_ERR_NOT_FOUND$'
  evidence: >-
    v4.2.2 src/common/pmix_control.c:query_cbfunc stops reading the reply after a status that is
    an error

- id: cleanup-empty-deletes-files
  summary: PMIX_CLEANUP_EMPTY is ignored, so the files are deleted too
  cases: jobctl/cleanup-empty
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: 'what is left .*; got "?a b"?$'
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:pmix_server_job_ctrl registers the folder for deletion
    before it asks the host, and never reads this directive; not fixed

- id: cleanup-ignore-uses-freed-memory
  summary: PMIX_CLEANUP_IGNORE crashes the server
  cases: jobctl/cleanup-ignore
  side: server
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: 'signal 11 .*it was hosting'
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:pmix_server_job_ctrl appends the entry that it is iterating
    over to a second list, instead of its copy; fixed by 2a6bbadc2

- id: fabric-directives-refused
  summary: registering a fabric with any directive fails before the upcall
  cases: fabric/by-name
  side: server
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '(the value of "pmix\.fab\.vndr".*; got PMIX_ERR_NOT_FOUND|got PMIX_ERR_BAD_PARAM)$'
  spoils-job: the server then frees the request twice
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:pmix_server_fabric_register unpacks the directives into an
    array that it has not allocated; fixed by c3893e9a1, and the double release by 8949e56dd

- id: fabric-register-hides-error
  summary: PMIx_Fabric_register returns success whatever the server answers
  cases: fabric/register-error
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'got PMIX_SUCCESS$'
  evidence: >-
    v4.2.2 src/client/pmix_client_fabric.c:frecv gives the callback the status of the unpacking,
    not that of the reply; fixed by ab54463ad

- id: unknown-monitor-swallowed
  summary: a kind of monitor that the library does not know succeeds, and never reaches the host
  cases: monitor/unknown-kind
  side: server
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'got PMIX_SUCCESS$'
  evidence: >-
    v4.2.2 src/mca/psensor/base/psensor_base_stubs.c:pmix_psensor_base_start counts a sensor that
    declines as having served (fixed by a9f19d1d9); v6.1.0
    src/common/pmix_monitor.c:pmix_monitor_processing leaves a local request to pstat alone

- id: sensors-never-start
  summary: a heartbeat or file monitor is granted, but never raises an alert
  cases: [monitor/heartbeat, monitor/heartbeat-*, monitor/file-stalls]
  side: server
  versions: 6.1.0 to 6.1.1
  outcome: timeout
  signature: 'timed out'
  patience: 2500ms
  evidence: >-
    v6.1.0 src/common/pmix_monitor.c:pmix_monitor_processing never calls pmix_psensor.start; fixed
    by a9f19d1d9

- id: alert-ignores-code
  summary: a monitor's alert has the standard code instead of the one requested
  cases: monitor/heartbeat-code
  side: server
  versions: 4.2.0 to 6.0.1
  outcome: fail
  signature: "the alert's code; .*; got (status -109|PMIX_MONITOR_HEARTBEAT_ALERT)$"
  evidence: >-
    v4.2.2 src/mca/psensor/heartbeat/psensor_heartbeat.c:check_heartbeat never reads the tracker's
    error; fixed by 6b89f9151

- id: alert-stays-on-node
  summary: a monitor's alert reaches only the node of the monitored process
  cases: monitor/heartbeat-range
  side: server
  versions: 4.2.0 to 6.0.1
  outcome: fail
  signature: 'whether the alert reached another node; expected 1; got 0$'
  evidence: >-
    v4.2.2 src/mca/psensor/heartbeat/psensor_heartbeat.c:check_heartbeat names the client as the
    source, and src/event/pmix_event_notification.c:_notify_client_event gives the host only events
    whose source is the server

- id: heartbeat-drops-ignored
  summary: the first missed heartbeat raises the alert, however many may be missed
  cases: monitor/heartbeat-drops
  side: server
  versions: 4.2.0 to 6.0.1
  outcome: fail
  signature: 'the alerts while heartbeats may still be missed; expected 0; got 1$'
  evidence: >-
    v4.2.2 src/mca/psensor/heartbeat/psensor_heartbeat.c:check_heartbeat never reads ndrops; fixed
    by 6b89f9151

- id: monitor-cancel-ignored
  summary: PMIX_MONITOR_CANCEL succeeds, but the monitor goes on
  cases: monitor/heartbeat-cancel
  side: server
  versions: 4.2.0 to 6.0.1
  only-when: the monitor's one alert is not raised before it is cancelled
  outcome: fail
  signature: 'the alerts from a cancelled monitor; expected 0; got 1$'
  evidence: >-
    v4.2.2 src/mca/psensor/heartbeat/psensor_heartbeat.c:heartbeat_start declines the request and
    keeps no id, and nothing else stops a tracker on request; fixed by 6b89f9151

- id: resource-block-wakeup-race
  summary: the blocking PMIx_Resource_block can crash or hang as its reply arrives
  cases: alloc/block-names
  side: client
  versions: 6.0.0 to 6.1.1
  only-when: the reply arrives just as the caller starts to wait
  outcome: [crash, timeout]
  signature: 'rank [0-9]+ .*killed by signal 6 |timed out'
  evidence: >-
    v6.1.0 src/common/pmix_alloc.c:opcb signals the caller and unlocks its mutex without having
    locked it; fixed by 4694c6450
