# Spawn

- id: spawn-refuses-empty-job-info
  summary: a spawn fails if its job_info is not NULL and has no entries
  cases: spawn/empty-job-info
  side: client
  versions: 5.0.4 to 6.1.1
  outcome: fail
  signature: 'got PMIX_ERR_EMPTY$'
  evidence: >-
    v5.0.8 src/client/pmix_client_spawn.c:PMIx_Spawn_nb converts an empty list of directives, and
    returns the conversion's status; fixed by 5615301d0

- id: spawn-writes-to-null-namespace
  summary: PMIx_Spawn crashes if the caller does not want the namespace
  cases: spawn/namespace-not-wanted
  side: client
  versions: 6.1.0 on
  outcome: crash
  signature: 'killed by signal 11'
  evidence: >-
    v6.1.0 src/client/pmix_client_spawn.c:PMIx_Spawn clears the output argument without testing it
    for NULL, which section 12.2.1 allows; the test went with 08af67fb0

- id: spawn-omits-requester
  summary: the spawn upcall lacks the attributes that describe the requester
  cases: spawn/requester-reaches-host
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: 'left out of the spawn upcall; expected ; got pmix.euid=[0-9]+ pmix.egid=[0-9]+ pmix.spawned= pmix.parent=[^ ]+ pmix.req.client= $'
  evidence: >-
    v4.2.2 and v6.1.0 src/server/pmix_server_ops.c:pmix_server_spawn pass on the client's
    directives and add none of those that section 17.3.11 requires

- id: application-of-peer-not-found
  summary: an application's keys are not found when asked of one of its ranks
  cases: spawn/app-of-peer
  side: client
  versions: 4.2.0 to 4.2.9
  outcome: fail
  signature: 'reading "pmix.app.size" of .*rank.*got PMIX_ERR_NOT_FOUND$'
  evidence: as realm-of-rank-not-found

- id: shmem-forgets-own-application
  summary: a rank of a later application gets the first application's values for its own
  cases: [spawn/own-app, spawn/app-of-peer]
  side: client
  versions: 5.0.0 on
  only-when: the client uses the shared-memory datastore
  outcome: fail
  signature: 'reading "pmix.app.size" of (the job|this rank); expected PMIX_UINT32 2; got PMIX_UINT32 1$'
  evidence: >-
    v5.0.8 src/client/pmix_client_get.c:get_data takes the caller's application from
    pmix_globals.appnum, which src/mca/gds/hash/gds_hash.c sets and gds/shmem2 never does

# Connect

- id: local-connect-bypasses-host
  summary: the host never hears of a connect or disconnect within one node, so it cannot track it
  cases: [connect/local-upcall, connect/never-connected-local]
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: '(within one node; expected 2; got 0|expected PMIX_ERR_INVALID_OPERATION; got PMIX_SUCCESS)$'
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c and v6.1.0 src/server/pmix_server_connect.c, in
    pmix_server_connect and pmix_server_disconnect, answer success themselves if every participant
    is local, and keep no record; sections 17.3.12 and 17.3.13 require the upcall

- id: hosts-of-other-jobs-not-found
  summary: the PMIX_HOSTNAME of a process of another job is not found
  cases: connect/job-data
  side: client
  versions: 4.2.0 on
  only-when: >-
    no process of the other job shares the caller's node or, from 5.0, the client uses the
    shared-memory datastore
  outcome: fail
  signature: 'the host of a process of the other job;.*got PMIX_ERR_NOT_FOUND$'
  evidence: >-
    v4.2.2 src/client/pmix_client_get.c:PMIx_Get_nb and v5.0.8 get_data never ask the server for a
    rank's host, and src/server/pmix_server.c:_cnct sends only the jobs of local participants;
    get_data also looks in the server's datastore alone, while other jobs' data goes to the client's

- id: local-disconnect-ignores-timeout
  summary: a disconnect that a local participant never joins outlasts its PMIX_TIMEOUT
  cases: connect/disconnect-local-timeout
  side: server
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'the disconnect has ended at its time limit; expected true; got false$'
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:pmix_server_disconnect sets no timer, and the host is not
    called until all local participants are in; fixed by 1cec9b4ff
