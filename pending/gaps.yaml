# Init and finalize

- id: repeated-init-ignores-directives
  summary: a repeated PMIx_Init succeeds although its directives contradict earlier ones
  cases: init/conflicting-directives
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'got PMIX_SUCCESS$'
  evidence: >-
    v6.1.0 src/client/pmix_client.c:PMIx_Init keeps no directives, and compares none when it is
    called again

- id: finalized-peer-fails-fence
  summary: a rank that finalizes and initializes again is dropped from its neighbours' next fence
  cases: init/repeated-overlapping
  side: server
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^a fence that rank 1 enters.*got PMIX_ERR_PARTIAL_SUCCESS$'
  spoils-job: the rank waits in a fence that the others have left
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_sendrecv.c:lost_connection prunes a peer from open collectives
    whether it has finalized or not; fixed by 9f45a7e14

- id: embedded-barrier-deadlocks
  summary: PMIx_Finalize with PMIX_EMBED_BARRIER never returns
  cases: init/embedded-barrier
  side: client
  versions: 4.2.0 to 6.0.0
  outcome: timeout
  signature: '^hang'
  evidence: >-
    v6.0.0 src/client/pmix_client.c:PMIx_Finalize holds pmix_global_lock while it calls PMIx_Fence,
    which takes that lock

- id: embedded-barrier-skipped
  summary: PMIx_Finalize with PMIX_EMBED_BARRIER waits for nobody
  cases: init/embedded-barrier
  side: client
  versions: 6.1.0 on
  outcome: fail
  signature: '^nodes that have entered a fence.*got 0$'
  evidence: >-
    v6.1.0 src/client/pmix_client.c:PMIx_Finalize marks the library as not initialized before it
    calls PMIx_Fence, and only logs the resulting PMIX_ERR_INIT

# Fences

- id: fence-misfiles-second-job
  summary: a collecting fence loses the data of a job that has no rank on the reader's node
  cases: fence/two-jobs-apart-collect
  side: server
  versions: 4.2.0 to 5.0.11
  outcome: fail
  signature: '^a card that the fence collected.*got (PMIX_ERR_NOT_FOUND|PMIX_STRING "(main|second) job)'
  evidence: >-
    v5.0.8 src/server/pmix_server_ops.c:_collect_data names a rank by its offset in the jobs that
    have ranks on the sending node, a list that differs between nodes; 184ca966e sends whole ids

# Direct modex

- id: refresh-never-asks-host
  summary: PMIX_GET_REFRESH_CACHE gives the old value, although the owner has committed a new one
  cases: dmodex/refresh-cache
  side: client
  versions: 5.0.0 on
  outcome: fail
  signature: 'expected PMIX_UINT32 2; got PMIX_UINT32 1$'
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:refresh_cache sends a command of its own, which
    pmix_server_refresh_cache answers from the server's copy; a 4.2 client's get reaches the host

- id: refresh-skipped-with-shmem
  summary: PMIX_GET_REFRESH_CACHE gives the old value, although the server holds the new one
  cases: dmodex/refresh-after-fence
  side: client
  versions: [5.0.2 to 5.0.9, 6.0.0]
  only-when: the shmem2 datastore is in use, as it is by default
  outcome: fail
  signature: 'expected PMIX_UINT32 2; got PMIX_UINT32 1$'
  evidence: >-
    v5.0.8 src/client/pmix_client_get.c:refresh_cache does nothing unless the datastore is hash;
    fixed by bb34c7c5d

- id: refresh-unknown-to-server
  summary: PMIX_GET_REFRESH_CACHE gives the old value when the server is of an older series
  cases: dmodex/refresh-after-fence
  side: server
  versions: 4.2.0 to 4.2.9
  only-when: the client is of 5.0 or later
  outcome: fail
  signature: 'expected PMIX_UINT32 2; got PMIX_UINT32 1$'
  evidence: >-
    v4.2.9 has no PMIX_REFRESH_CACHE command, and v6.1.0 src/client/pmix_client_get.c:refcb
    overwrites the server's refusal with success

# Keys and values

- id: outside-scope-not-reported
  summary: a key that was posted in another scope gives PMIX_ERR_NOT_FOUND
  cases: kv/outside-scope
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: 'got PMIX_ERR_NOT_FOUND$'
  evidence: >-
    v6.1.0 src/server/pmix_server_get.c:pmix_server_get replaces the datastore's
    PMIX_ERR_EXISTS_OUTSIDE_SCOPE

- id: data-scope-ignored
  summary: PMIX_DATA_SCOPE does not keep a get from finding data of another scope
  cases: kv/other-data-scope
  side: server
  versions: 4.2.0 to 4.2.9
  only-when: the ds12 or ds21 datastore is in use, as it is by default
  outcome: fail
  signature: 'got PMIX_SUCCESS$'
  evidence: >-
    v4.2.2 src/mca/common/dstore/dstore_base.c:pmix_common_dstor_fetch does not use its scope

- id: undefined-rank-not-held
  summary: a get with no rank for a missing key goes to the host instead of being held
  cases: kv/undefined-rank-timeout
  side: server
  versions: 4.2.0 on
  only-when: the job has several nodes
  outcome: fail
  signature: 'got PMIX_ERR_NOT_FOUND$'
  evidence: >-
    v6.1.0 src/server/pmix_server_get.c:pmix_server_get takes PMIX_RANK_UNDEF for a remote rank and
    makes a direct modex upcall, for which no host can find an owner

- id: dstore-undefined-rank-misses
  summary: a get with no rank does not find a key that a local rank has committed
  cases: kv/undefined-rank
  side: server
  versions: 4.2.0 to 4.2.9
  only-when: the job has one node, and the ds12 or ds21 datastore is in use, as it is by default
  outcome: fail
  signature: '^the unique key of rank.*got PMIX_ERR_TIMEOUT$'
  evidence: >-
    v4.2.2 src/mca/common/dstore/dstore_base.c:_get_univ_size misses PMIX_UNIV_SIZE, whether the
    host gave it to the session or to the job, so _dstore_fetch searches no rank

- id: static-value-ignored
  summary: PMIX_GET_STATIC_VALUES replaces the caller's pointer instead of filling its storage
  cases: kv/static-value
  side: client
  versions: [4.2.0 to 5.0.10, 6.0.0]
  outcome: fail
  signature: "^the value is in the caller's storage"
  evidence: >-
    v6.0.0 src/client/pmix_client_get.c:PMIx_Get always assigns to *val; fixed by 679f69560

- id: static-value-without-storage
  summary: PMIX_GET_STATIC_VALUES without storage is not refused
  cases: kv/static-value-no-storage
  side: client
  versions: 4.2.0 to 4.2.9
  outcome: fail
  signature: 'got PMIX_SUCCESS$'
  evidence: v4.2.2 src/client/pmix_client_get.c never looks for the directive

- id: pointer-value-is-a-copy
  summary: PMIX_GET_POINTER_VALUES gives a fresh copy, which the caller must not free and so leaks
  cases: kv/pointer-value
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^two gets point to one string'
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:process_request heeds the directive only for the caller's
    own id and rank

- id: topology-depends-on-hwloc
  summary: a topology does not pass between libraries that were built with different hwloc releases
  cases: kv/topology
  side: either
  versions: 4.2.0 on
  only-when: one side was built with hwloc 2.11 or later, and the other with an older one
  outcome: fail
  signature: '^reading "topology.0" of (local|remote) rank [0-9]+;.*got PMIX_ERR_NOT_FOUND$'
  spoils-job: every later commit carries the value again, and is misread from there on
  evidence: >-
    v4.2.2 and v6.1.0 src/hwloc/pmix_hwloc_datatype.c:pmix_hwloc_pack_topology and _unpack_topology
    send hwloc_topology_membind_support as bytes with no length, and hwloc 2.11 grew it from 15
    to 16

# The server library. These checks run a private server on the clients' library.

- id: absent-connect-frees-twice
  summary: PMIx_Connect and PMIx_Disconnect never return if the host lacks the slot
  cases: [server/absent-connect, server/absent-disconnect]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: [timeout, crash]
  signature: '^hang|stood in for the rank.*(SIGSEGV|SIGABRT)'
  evidence: >-
    v6.1.0 src/server/pmix_server_connect.c:pmix_server_connect and _disconnect release the tracker,
    and with it the request that is still to be answered; fixed by 46043e4cd

- id: absent-query-unreachable
  summary: a query gives PMIX_ERR_UNREACH if the host lacks the slot
  cases: server/absent-query
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'got PMIX_ERR_UNREACH$'
  evidence: >-
    v6.1.0 src/common/pmix_query.c:request_help goes on as a client would, and finds that it has no
    server

- id: connect-upcall-cannot-be-answered
  summary: the host hears of a client only once it is admitted, and can neither hold nor refuse it
  cases: [server/connect-holds-init, server/refusal-returned, server/refusal-called-back]
  side: client
  versions: 4.2.0 to 5.0.7
  outcome: fail
  signature: '^the connect upcall has a callback|^PMIx_Init, which the host fails.*got PMIX_SUCCESS$'
  evidence: >-
    v5.0.6 src/mca/ptl/base/ptl_base_connection_hdlr.c:pmix_ptl_base_connection_handler passes no
    callback, and only logs an error that is returned; fixed by 7b40029f0

- id: connect-answer-ignored
  summary: a client that the host refuses through the callback is admitted
  cases: server/refusal-called-back
  side: client
  versions: [5.0.8, 6.0.0]
  outcome: fail
  signature: '^PMIx_Init, which the host fails.*got PMIX_SUCCESS$'
  evidence: >-
    v6.0.0 src/mca/ptl/base/ptl_base_connection_hdlr.c:_cnct_complete never reads the status; fixed
    by 633068a90

- id: refused-client-hangs
  summary: a client whose connect upcall returns an error stays in PMIx_Init
  cases: server/refusal-returned
  side: client
  versions: [5.0.9 to 5.0.11, 6.1.0 to 6.1.1]
  outcome: [timeout, crash]
  signature: '^hang|stood in for the rank.*(SIGSEGV|SIGABRT)'
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_connection_hdlr.c:pmix_ptl_base_connection_handler frees the
    pending connection with its caddy, and then takes the socket to close from the freed memory

- id: get-nb-of-own-id-crashes
  summary: PMIx_Get_nb for the caller's own PMIX_PROCID crashes after the callback
  cases: server/own-id-calls-back-later
  side: client
  versions: 5.0.0 to 6.1.1
  outcome: crash
  signature: SIGSEGV
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:gcbfn releases cb->lg, which PMIx_Get_nb leaves NULL for a
    value that needs no store

- id: abi-query-never-answered
  summary: a query that the library can answer by itself gets no callback
  cases: server/abi-query-calls-back-later
  side: client
  versions: 4.2.5 to 5.0.6
  outcome: timeout
  signature: '^hang'
  evidence: >-
    v5.0.6 src/common/pmix_query.c:pmix_parse_localquery calls back only after
    PMIX_OPERATION_SUCCEEDED, which nothing sets

- id: native-map-lacks-colon
  summary: a generated map starts with "pmix[" instead of a method name and a colon
  cases: server/map-method
  side: client
  versions: [4.2.0 to 4.2.7, 5.0.0 to 5.0.1]
  outcome: fail
  signature: '^the map "pmix\['
  evidence: >-
    v4.2.2 src/mca/preg/native/preg_native.c:generate_node_regex; later releases prefer the raw
    component

- id: map-ranges-not-expanded
  summary: of a range in the input of PMIx_generate_ppn, only the first rank is placed
  cases: server/map-ranges
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^the host of rank 2;.*got PMIX_ERR_NOT_FOUND$|^PMIx_Init in a job.*got PMIX_ERROR$'
  evidence: >-
    v6.1.0 src/mca/preg/raw/preg_raw.c:parse_procs only splits the text by node, and
    pmix_gds_hash_store_map reads each range as one number

- id: resource-overrides-job
  summary: a registered resource replaces a job's own value, instead of giving way to it
  cases: server/resource-overridden
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'expected PMIX_STRING "its own"; got PMIX_STRING "shared"$'
  evidence: >-
    v6.1.0 src/mca/gds/hash/gds_hash.c:hash_cache_job_info stores the resources after the job's
    data, in the same table

- id: unknown-job-never-fetched
  summary: the host is not asked for the reserved keys of a job that its server does not know
  cases: server/unknown-job-fetched
  side: client
  versions: 5.0.7 on
  outcome: fail
  signature: 'got none, and the client has PMIX_ERR_NOT_FOUND$'
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:get_data adds PMIX_IMMEDIATE to a request for a reserved
    key, whatever its namespace

- id: deregistered-owner-never-answers
  summary: PMIx_server_dmodex_request for a deregistered client is never answered
  cases: server/deregistered-owner
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^a request for a deregistered client is answered'
  evidence: >-
    v6.1.0 src/server/pmix_server.c:_dmodex_req takes it for a client that has yet to be
    registered; fixed by 494e9d9d0

- id: deregistration-leaves-event
  summary: after a client with an open socket is deregistered, the next one hangs in PMIx_Init
  cases: server/init-after-deregistration
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: timeout
  signature: '^hang'
  evidence: >-
    v6.1.0 src/server/pmix_server.c:remove_client closes the socket without deleting its
    libevent event, so the next socket with that number is never polled; see pull request 4279
