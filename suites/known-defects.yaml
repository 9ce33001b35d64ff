# Failures that are the library's. docs/known-defects.md explains the keys.
# Commits, files and tags are those of github.com/openpmix/openpmix.

# Fences

- id: fence-error-reaches-one-rank
  summary: a failed fence reports success to all but the first rank on each node
  cases: [fence/required-directive, fence/timeout, fence/lost-participant]
  side: server
  versions: 4.2.3 to 6.1.1
  only-when: two participants share a node
  outcome: fail
  signature: 'got PMIX_SUCCESS$'
  explored:
    - {at: 'fence host-fails neighbour', shows: '^succeeds although the host failed it$'}
  severity: critical
  kind: bug
  fixed-by: 75d11d40e
  evidence: >-
    v6.1.0 src/server/pmix_server.c:_mdxcbfunc overwrites the fence's status inside its loop over
    the participants

# Direct modex

- id: denied-namespace-wrong-status
  summary: a second get for a namespace that the host has denied fails with another status
  cases: dmodex/unknown-namespace-again
  side: server
  versions: 4.2.0 to 4.2.9
  peer-versions: 4.2.0 to 5.0.6
  outcome: fail
  signature: 'got PMIX_ERR_(PROC_ENTRY_NOT_FOUND|INVALID_NAMESPACE)$'
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/server/pmix_server_get.c:_process_dmdx_reply records the namespace even after an
    error, and get_job_data then returns the datastore's own status

- id: denied-namespace-wrong-status-in-hash
  summary: a second get for a namespace that the host has denied fails with another status
  cases: dmodex/unknown-namespace-again
  side: client
  versions: 4.2.0 to 5.0.6
  only-when: the server uses the hash datastore, as it does for a client of another series
  outcome: fail
  signature: 'got PMIX_ERR_INVALID_NAMESPACE$'
  severity: minor
  kind: bug
  fixed-by: 960e72524
  evidence: >-
    as denied-namespace-wrong-status, in servers up to 6.1.0 too, but from v5.0.7
    src/client/pmix_client_get.c:get_data keeps a request for a reserved key from the host

- id: truncated-value-freed-unset
  summary: a direct modex reply that ends inside a value makes the server free stray pointers
  cases: robustness/dmodex-truncated
  side: server
  versions: 4.2.0 to 6.1.1
  memcheck: true
  outcome: crash
  # The server may pass on its peer's request between the reply and the crash.
  signature: 'crashed: it was killed by .*SIG(SEGV|BUS)\) (after the direct_modex reply|(in|after) PMIx_server_dmodex_request|in PMIx_Get); it was hosting rank [01]: rank [01] in PMIx_Get'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_unpack.c:pmix_bfrops_base_unpack_kval takes the value from
    malloc, and leaves it half filled for the destructor if the unpack fails

# Abort

- id: abort-ignores-reply
  summary: PMIx_Abort returns success whatever the host answers
  cases:
    [abort/refused, server/absent-abort, answers/abort-refused, answers/abort-failed,
     answers/abort-orphaned]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'got PMIX_SUCCESS$'
  severity: minor
  kind: bug
  fixed-by: 087076b37
  evidence: v6.1.0 src/client/pmix_client.c:PMIx_Abort never reads the reply

# Job data

- id: session-id-unset
  summary: a rank reads its own PMIX_SESSION_ID as UINT32_MAX
  cases: jobinfo/session-id
  side: client
  versions: 5.0.0 on
  outcome: fail
  signature: 'got PMIX_UINT32 4294967295$'
  explored:
    - {at: 'get-reserved session-id', shows: '^gives a wrong value$'}
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:get_data answers from pmix_globals.sessionid, which the
    shmem2 store never sets, and the hash store sets only from a key that its server does not send

- id: session-id-not-found
  summary: a rank does not find its own PMIX_SESSION_ID
  cases: [jobinfo/session-id, jobinfo/required-keys]
  side: client
  versions: 4.2.2 to 4.2.9
  only-when: the hash datastore is in use
  outcome: fail
  signature: 'got PMIX_ERR_NOT_FOUND$|^the required keys that cannot be read;.*got PMIX_SESSION_ID$'
  explored:
    - {at: 'get-reserved session-id', shows: '^gives PMIX_ERR_NOT_FOUND$'}
  severity: major
  kind: bug
  evidence: >-
    v4.2.2 src/mca/gds/hash/gds_fetch.c looks for the key among the session's values only, and
    process_arrays.c:pmix_gds_hash_process_session_array leaves it out of them

- id: job-array-hidden-from-other-jobs
  summary: keys that were registered in a PMIX_JOB_INFO_ARRAY are not found by another job
  cases: jobinfo/other-job
  side: server
  versions: 4.2.0 on
  only-when: the host registers through that array (-arrays), and no 4.2 ds12 or ds21 store answers
  outcome: fail
  signature: '^the parent job.s size; .*got PMIX_ERR_(NOT_FOUND|INVALID_NAMESPACE)$'
  explored:
    - at: 'get-reserved other-job job-array'
      shows: '^gives PMIX_ERR_(NOT_FOUND|INVALID_NAMESPACE)$'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/hash/process_arrays.c:pmix_gds_hash_process_job_array keeps them in `jobinfo`,
    which gds_fetch.c:pmix_gds_hash_fetch does not search for one key of the wildcard rank

- id: realm-of-rank-not-found
  summary: node and application keys are not found when asked of a rank
  cases: [jobinfo/application-of-rank, jobinfo/node-of-rank]
  side: client
  versions: 4.2.0 to 4.2.9
  outcome: fail
  signature: 'of this rank;.*got PMIX_ERR_NOT_FOUND$'
  severity: major
  kind: bug
  fixed-by: 14a3fd63c
  evidence: >-
    v4.2.2 src/client/pmix_client_get.c:PMIx_Get_nb keeps the rank when it looks in those realms

- id: remote-node-id-not-found
  summary: the PMIX_NODEID of a rank on another node is not found
  cases: jobinfo/process-node-ids
  side: client
  versions: 4.2.0 to 4.2.9
  only-when: the job has several nodes
  outcome: fail
  signature: 'of remote rank [0-9]+;.*got PMIX_ERR_NOT_FOUND$'
  explored:
    - {at: 'get-reserved node-id other-node', shows: '^gives PMIX_ERR_NOT_FOUND$'}
  severity: major
  kind: bug
  fixed-by: 14a3fd63c
  evidence: >-
    v4.2.2 src/client/pmix_client_get.c:PMIx_Get_nb turns the request into one for a node's entry,
    which lacks that key, and never tries the rank's own data

- id: dstore-ignores-realm
  summary: PMIX_NODE_INFO is ignored, so a key that the job has too gives the job's value
  cases: jobinfo/node-realm
  side: server
  versions: 4.2.0 to 4.2.9
  only-when: the ds12 or ds21 datastore is in use, as it is by default
  outcome: fail
  signature: 'got PMIX_UINT32 [0-9]+$'
  severity: major
  kind: bug
  evidence: >-
    v4.2.2 src/mca/common/dstore/dstore_base.c:pmix_common_dstor_fetch does not use its qualifiers

- id: dstore-undefined-rank-deadlock
  summary: a get with no rank, such as one with a NULL proc, deadlocks the client
  cases: [jobinfo/own-namespace, arguments/resolve-peers.*, states/again.resolve-peers,
          states/tool.resolve-peers, states/threads.resolve-peers]
  side: client
  versions: 4.2.0 to 4.2.9
  only-when: the ds12 or ds21 datastore is in use, as it is by default
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Get;|^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Resolve_peers;'
  explored:
    - {at: 'get any-rank|null !hash', shows: '^never completes$', avoid: true}
  severity: critical
  kind: bug
  evidence: >-
    v4.2.2 src/mca/common/dstore/dstore_base.c:_dstore_fetch holds its mutex while it calls
    _get_univ_size, which calls _dstore_fetch

- id: undefined-rank-not-found
  summary: a get with no rank, such as one with a NULL proc, does not search the ranks' data
  cases: jobinfo/own-namespace
  side: client
  versions: 5.0.0 to 5.0.6
  only-when: the shmem2 datastore is in use, as it is by default
  outcome: fail
  signature: 'got PMIX_ERR_NOT_FOUND$'
  severity: major
  kind: bug
  fixed-by: 960e72524
  evidence: >-
    v5.0.6 src/mca/gds/shmem2/gds_shmem2_fetch.c:pmix_gds_shmem2_fetch; the same job passes with
    the hash store, and on 5.0.8; 960e72524 reworked that function for v5.0.7

# Keys and values

- id: put-accepts-reserved-key
  summary: PMIx_Put accepts a key that starts with "pmix"
  cases: kv/reserved-key
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'got PMIX_SUCCESS$'
  severity: minor
  kind: bug
  evidence: v6.1.0 src/client/pmix_client.c:PMIx_Put checks only the key's length
  spoils-job: a client from 5.0 on commits the key, and a 4.2 server then refuses its commits

- id: reals-lose-precision
  summary: floats and doubles keep six decimal places, so that small ones become zero
  cases: [kv/float-precision, kv/double-precision]
  side: either
  versions: 4.2.0 on
  only-when: a peer reads it, or a 4.2 datastore holds it
  outcome: fail
  signature: 'got PMIX_(FLOAT|DOUBLE) [01]$'
  severity: critical
  kind: bug
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_pack.c:pmix_bfrops_base_pack_float and _pack_double print
    the number with "%f"

- id: failed-put-frees-garbage
  summary: arrays of twelve integer-like types cannot be put, and trying corrupts the heap
  cases:
    - kv/proc-state-array
    - kv/job-state-array
    - kv/link-state-array
    - kv/alloc-directive-array
    - kv/locality-array
    - kv/device-type-array
    - kv/storage-*-array
    - kv/data-type-array
    - kv/iof-channel-array
  side: client
  versions: 4.2.0 to 4.2.9
  outcome: [crash, fail]
  signature: '^was killed by .*SIG(SEGV|ABRT|BUS)\) in PMIx_Put;|^put.*got PMIX_ERR_UNKNOWN_DATA_TYPE$'
  spoils-job: the client has freed whatever an unset pointer pointed to
  severity: critical
  kind: bug
  evidence: >-
    v4.2.2 src/client/pmix_client.c:_putfn releases a value from malloc after
    pmix_bfrops_base_copy_darray has failed without setting its pointer; v5.0.0 clears it first

- id: array-types-not-copied
  summary: arrays of twelve integer-like types cannot be put
  cases:
    - kv/proc-state-array
    - kv/job-state-array
    - kv/link-state-array
    - kv/alloc-directive-array
    - kv/locality-array
    - kv/device-type-array
    - kv/storage-*-array
    - kv/data-type-array
    - kv/iof-channel-array
  side: client
  versions: 5.0.0 to 6.1.1
  outcome: fail
  signature: '^put.*got PMIX_ERR_UNKNOWN_DATA_TYPE$'
  severity: major
  kind: bug
  fixed-by: 69528fb6d
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_tma.h:pmix_bfrops_base_tma_copy_darray has no case for
    them

- id: command-array-not-unpacked
  summary: an array of PMIX_COMMAND is committed without error and never arrives
  cases: kv/command-array
  side: server
  versions: 4.2.0 to 6.1.1
  only-when: a peer reads it
  outcome: fail
  signature: 'got PMIX_ERR_NOT_FOUND$'
  spoils-job: the server stops unpacking every later commit at this value
  severity: critical
  kind: bug
  fixed-by: 69528fb6d
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_tma.h:pmix_bfrops_base_tma_data_array_construct has no
    case for the type

- id: proc-info-loses-exit-code
  summary: a pmix_proc_info_t arrives without its exit code
  cases: [kv/proc-info, kv/proc-info-array]
  side: either
  versions: 4.2.0 on
  only-when: a peer reads it, or a 4.2 datastore holds it
  outcome: fail
  signature: 'got .* pid 2147483647 exit 0 state 50'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_pack.c:pmix_bfrops_base_pack_pinfo leaves the field out

- id: data-type-number-garbled
  summary: a pmix_data_type_t, as in a pmix_regattr_t, arrives as another number
  cases: [kv/regattr, kv/regattr-array]
  side: either
  versions: 4.2.0 on
  only-when: a peer reads it, or a 4.2 datastore holds it
  outcome: fail
  signature: 'got .*"NAME" "name.string" type [0-9]+ description \["one line"\]'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/bfrops/base: pmix_bfrops_base_pack_datatype writes a PMIX_UINT16, and
    pmix_bfrops_base_unpack_datatype reads a PMIX_INT16, which is encoded differently

- id: regex-size-unset
  summary: a PMIX_REGEX value is unpacked without its size, which crashes the server
  cases: kv/regex
  side: either
  versions: 4.2.0 to 6.1.1
  outcome: [crash, fail]
  signature: '^crashed: .*SIG(SEGV|ABRT|BUS)\) after [^;]*; it was hosting [^;]* in PMIx_(Commit|Fence)[,;]|^PMIx_Commit|got PMIX_REGEX|^the launcher crashed: .*SIG(SEGV|ABRT)'
  spoils-job: the server copies from beyond the value
  intermittent: true
  severity: critical
  kind: bug
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_unpack.c:pmix_bfrops_base_unpack_regex fills only the
    pointer, and pmix_bfrops_base_tma_value_xfer then copies `size` bytes

- id: cpuset-cannot-be-packed
  summary: a cpuset that is not empty cannot be committed
  cases: [kv/cpuset, attributes/job.bitmap]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^PMIx_Commit.*got PMIX_ERROR$|^the client.s PMIx_Init;.*got PMIX_ERROR$'
  spoils-job: every later commit packs the value again, and fails
  severity: major
  kind: bug
  fixed-by: a251fe0bf
  evidence: >-
    v6.1.0 src/hwloc/pmix_hwloc_datatype.c:pmix_hwloc_pack_cpuset takes hwloc's length for an error

- id: topology-comparison-crashes
  summary: the server crashes when it is given a topology that it holds already
  cases: kv/topology
  side: server
  versions: 4.2.0 on
  outcome: crash
  signature: '^crashed: .*SIGSEGV\) after [^;]*; it was hosting [^;]* in PMIx_Fence[,;]|^the launcher crashed: .*SIG(SEGV|ABRT)'
  severity: critical
  kind: bug
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_cmp.c:cmp_topo passes hwloc's object where
    pmix_hwloc_print_topology expects a pmix_topology_t

- id: topology-put-crashes
  summary: a client crashes when it puts a topology
  cases: kv/topology
  side: client
  versions: 4.2.0 to 4.2.9
  only-when: the client stores the value in two of its tables, as with ds12 or ds21
  outcome: crash
  signature: '^was killed by .*SIGSEGV\) in PMIx_Put;'
  severity: critical
  kind: bug
  evidence: as topology-comparison-crashes, in the client's own store

- id: string-stays-compressed
  summary: a string of more than 4 KiB comes back as a PMIX_COMPRESSED_STRING
  cases: [kv/string-sizes, kv/string-compressible, kv/string-16mib]
  side: client
  versions: [5.0.10 to 5.0.11, 6.1.0 to 6.1.1]
  outcome: fail
  signature: 'got PMIX_COMPRESSED_STRING'
  explored:
    - {at: 'get put-long-string', shows: '^gives a value that nobody put there$'}
  severity: major
  kind: bug
  fixed-by: 4f51a4b30
  evidence: >-
    PMIx_Put compresses and PMIx_Get does not expand; earlier releases hide it because their zlib
    component never compresses

- id: dstore-large-value-crashes
  summary: a value larger than a 4 MiB datastore segment crashes the server
  cases: kv/*-16mib*
  side: server
  versions: 4.2.0 to 4.2.9
  only-when: the ds12 or ds21 datastore is in use, and NS_DATA_SEG_SIZE is not raised
  outcome: crash
  signature: '^crashed: .*SIG(SEGV|ABRT|BUS)\) after [^;]*; it was hosting [^;]* in PMIx_Commit[,;]|^the launcher crashed: .*SIG(SEGV|ABRT)'
  severity: critical
  kind: bug
  evidence: >-
    v4.2.2 src/mca/common/dstore/dstore_base.c:put_data_to_the_end refuses the value, and
    pmix_sm_store then crashes in free() on its error path

- id: dstore-large-value-wrecks-server
  summary: a value larger than a 4 MiB datastore segment is lost, and stops the server
  cases: kv/*-16mib*
  side: server
  versions: 4.2.0 to 4.2.9
  patience: 3s
  spoils-job: the server's heap is damaged
  memcheck: true
  outcome: [fail, timeout]
  signature: '^reading "[a-z]+-16mib[^;]*;.*got PMIX_ERR_NOT_FOUND$|^hang: [^;]*the server of node [0-9] stuck after the fence_nb reply'
  severity: critical
  kind: bug
  evidence: >-
    as dstore-large-value-crashes, where the allocator survives the free

- id: message-limit-crashes
  summary: committing 16 MiB in global scope exceeds the 32 MiB message limit, and crashes the server
  cases: [kv/bytes-16mib, kv/bytes-16mib-hash, kv/string-16mib, kv/string-16mib-hash]
  side: server
  versions: 6.1.0 on
  only-when: >-
    PMIX_MCA_ptl_base_max_msg_size is not raised; for the string, the client is of a release that
    does not compress it
  outcome: [crash, fail]
  signature: '^crashed: .*SIGSEGV\) after [^;]*; it was hosting [^;]* in PMIx_(Commit|Fence)[,;]|^was killed by .*SIGPIPE\) in PMIx_(Commit|Fence);|^PMIx_Commit|fence_collecting\(c\); [^;]*; got PMIX_ERR_UNREACH|^the launcher crashed: .*SIG(SEGV|ABRT)'
  spoils-job: the server has dropped the rank's connection
  intermittent: true
  severity: critical
  kind: bug
  evidence: >-
    e3a8c50e4 set the limit; the complaint goes to v6.1.0 src/common/pmix_iof.c:write_output_line,
    whose channel PMIx_server_init sets up only in a gateway. The lost connection may show only in the
    next call, since src/client/pmix_client.c:wait_cbfunc ignores the commit's reply

- id: message-limit-crashes-client
  summary: a reply of more than 32 MiB crashes the client that gets it
  cases: kv/bytes-16mib
  side: client
  versions: 6.1.0 on
  only-when: the owner has committed another such value before, and the server has no such limit
  outcome: crash
  signature: '^was killed by .*SIGSEGV\) in PMIx_Get;'
  severity: critical
  kind: bug
  evidence: >-
    as message-limit-crashes; the client's complaint about the size crashes in v6.1.0 _iofdeliver

# Publish and lookup

- id: partial-lookup-loses-data
  summary: a lookup that finds some of its keys returns none of them
  cases: [publish/partial, publish/partial-nb]
  side: either
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^the item found;.*got PMIX_UNDEF$|^the items that the callback received;.*got 0$'
  explored:
    - {at: 'lookup second-key', shows: '^gives PMIX_ERR_PARTIAL_SUCCESS$'}
  severity: critical
  kind: bug
  fixed-by: 01de104e9
  evidence: >-
    v6.1.0 src/client/pmix_client_pub.c:wait_lookup_cbfunc unpacks data only for PMIX_SUCCESS, and
    v4.2.2 src/server/pmix_server.c:lookup_cbfunc packs it only then

- id: publish-omits-group-id
  summary: publish, lookup and unpublish reach the host without the caller's PMIX_GRPID
  cases: publish/upcall-group-id
  side: server
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^the publish upcall.*got proc=.* pmix\.euid=[0-9]+$'
  severity: minor
  kind: bug
  fixed-by: e81d5cdd9
  evidence: v4.2.2 src/server/pmix_server_ops.c:pmix_server_publish appends only PMIX_USERID

# Queries

- id: partial-query-loses-results
  summary: a query that answers some of its keys returns none of them
  cases: query/partial
  side: client
  versions: 4.2.0 to 5.0.6
  outcome: fail
  signature: '^the number of results; expected 1; got 0$'
  unrelated-to: QUERY-07
  explored:
    - {at: 'query several-keys unknown-key|host-fails', shows: '^answers a wrong number of keys$'}
  severity: major
  kind: bug
  fixed-by: 412ad0eca
  evidence: v4.2.2 src/common/pmix_query.c:query_cbfunc unpacks results only for PMIX_SUCCESS

- id: query-stops-at-local-answer
  summary: once the library has answered one key, it reports success without asking for the others
  cases: query/mixed-sources
  side: client
  versions: 4.2.0 to 5.0.4
  outcome: fail
  signature: '^the value of "pmix\.qry\.ns";.*got PMIX_ERR_NOT_FOUND$'
  explored:
    - {at: 'query abi several-keys', shows: '^(answers a wrong number of keys|gives PMIX_SUCCESS)$'}
  severity: major
  kind: bug
  evidence: >-
    v4.2.2 src/common/pmix_query.c:request_help subtracts the number of keys that it can answer
    from the number of queries; from v4.2.5 pmix_parse_localquery completes after that one key

- id: local-query-never-returns
  summary: a query whose first key the library can answer, or has cached, never completes
  cases: [query/mixed-sources, query/refresh, query/abi-versions, server/abi-query-calls-back-later]
  side: client
  versions: 5.0.5 to 5.0.6
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Query_info(_nb)?;'
  unrelated-to: SRV-08
  explored:
    - {at: 'query abi', shows: '^never completes$', avoid: true}
  severity: critical
  kind: bug
  fixed-by: 2450683b4
  evidence: >-
    v5.0.6 src/common/pmix_query.c:pmix_parse_localquery reaches `complete` with PMIX_SUCCESS, for
    which it calls nobody, since cf46920e9

- id: cached-query-never-returns
  summary: a second query for a key about the caller's own job never completes
  cases: [query/two-keys, query/two-queries, query/local-proc-table]
  side: client
  versions: 5.0.5 to 5.0.6
  only-when: the client uses the hash datastore, in which it finds its earlier answer
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Query_info(_nb)?;'
  explored:
    - {at: 'query repeated proc-table', shows: '^never completes$', avoid: true}
  severity: critical
  kind: bug
  fixed-by: 2450683b4
  evidence: as local-query-never-returns

- id: query-hides-requester
  summary: the host is told that its own server made a client's query, and gets no user or group id
  cases: [query/upcall-requester, query/upcall-ids]
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: 'got proc=[^ ]*\.servers:[0-9]+ queries=.*qualifiers=\{harness\.no-such-key=true\}'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/common/pmix_query.c:request_help passes pmix_globals.myid, and
    src/server/pmix_server_ops.c:pmix_server_query adds no qualifiers

- id: rank-qualifier-crashes
  summary: a query with PMIX_RANK and no namespace crashes the caller or its server
  cases: query/rank-without-namespace
  side: client
  versions: 4.2.0 to 6.1.1
  only-when: the unset pointer, which is whatever the stack held, is an invalid one
  outcome: crash
  signature: '^was killed by .*SIGSEGV\) in PMIx_Query_info;|^crashed: .*SIGSEGV\) after [^;]*; it was hosting [^;]* in PMIx_Query_info[,;]|^the launcher crashed: .*SIG(SEGV|ABRT)'
  severity: critical
  kind: bug
  fixed-by: 72ddfb510
  evidence: >-
    v6.1.0 src/common/pmix_query.c:pmix_parse_localquery writes through cb.proc before it is set; a
    server runs the same code if the client survives it

- id: attribute-query-crashes
  summary: a query for supported attributes, in the Standard's form, crashes whoever answers it
  cases: [query/client-attributes, query/host-attributes, query/server-attributes,
          query/tool-attributes]
  side: either
  versions: 4.2.0 to 5.0.6
  outcome: crash
  signature: '^was killed by .*SIGSEGV\) in PMIx_Query_info;|^crashed: .*SIGSEGV\) after [^;]*; it was hosting [^;]* in PMIx_Query_info[,;]|^the launcher crashed: .*SIG(SEGV|ABRT)'
  severity: critical
  kind: bug
  evidence: >-
    v4.2.2 src/common/pmix_attributes.c:_get_attrs reads the level's boolean as a list of functions

- id: attribute-query-finds-nothing
  summary: a query for the attributes that a function supports finds none
  cases: [query/client-attributes, query/host-attributes, query/server-attributes,
          query/tool-attributes]
  side: either
  versions: 5.0.7 on
  outcome: fail
  signature: '^querying attribute support;.*got PMIX_ERR_NOT_FOUND$'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/common/pmix_attributes.c:_get_attrs looks for the function's name in the qualifier's
    key, and pmix_parse_localquery sends the name to the host as a query of its own

- id: attribute-answer-frees-query
  summary: a query for a tool's attributes waits on a freed lock, or returns a freed status
  cases: query/tool-attributes
  side: client
  versions: 5.0.5 to 5.0.6
  outcome: [timeout, fail]
  # The status is the pattern with which --memcheck fills what is freed.
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_(Query_info|Finalize);|^querying attribute support;.*got status -1515870811$'
  severity: critical
  kind: bug
  fixed-by: 2450683b4
  evidence: >-
    v5.0.6 src/common/pmix_attributes.c:pmix_attrs_query_support passes _local_relcb, which releases
    the caddy that PMIx_Query_info waits on, before qinfocb wakes it. If the library's own thread
    blocks on that lock, the next call hangs instead.

- id: attribute-reply-frees-query
  summary: the reply to a query for the host's attributes frees the lock that the caller waits on
  cases: query/host-attributes
  side: client
  versions: 4.2.5 to 5.0.6
  peer-versions: 5.0.7 on
  only-when: the lock is freed before it is taken
  intermittent: true
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_(Query_info|Finalize);'
  severity: critical
  kind: bug
  fixed-by: 2450683b4
  evidence: >-
    v5.0.6 src/common/pmix_attributes.c:query_cbfunc releases the caddy that PMIx_Query_info still
    uses. If the library's own thread then blocks on that lock, the next call hangs instead.

- id: abi-query-needs-init
  summary: the ABI versions cannot be queried before PMIx_Init
  cases: query/abi-versions-before-init
  side: client
  versions: 5.0.7 on
  outcome: fail
  signature: '^querying pmix\.qry\.stabiver;.*got PMIX_ERR_INIT$'
  severity: minor
  kind: change
  evidence: >-
    v6.1.0 src/common/pmix_query.c:PMIx_Query_info returns at once; v5.0.6 still had
    pmix_query_resolve_all_pre_init

- id: proc-table-loses-exit-code
  summary: a process table arrives without its exit codes
  cases: query/ended-proc-table
  side: either
  versions: 4.2.0 on
  outcome: fail
  signature: '^the value of "exit-code";.*got PMIX_INT 0$'
  severity: minor
  kind: bug
  evidence: as proc-info-loses-exit-code

- id: resolve-empty-node-fails
  summary: PMIx_Resolve_peers fails for a node on which the job has no process
  cases: query/resolve-empty-node
  side: client
  versions: 4.2.0 to 5.0.6
  outcome: fail
  signature: '^the peers of a job on node1;.*got PMIX_ERR_(TIMEOUT|NOT_FOUND)$'
  severity: minor
  kind: bug
  fixed-by: 942ecf2fe
  evidence: >-
    v5.0.6 src/client/pmix_client.c:PMIx_Resolve_peers returns the status of its get of
    PMIX_LOCAL_PEERS

- id: resolve-own-node-fails
  summary: PMIx_Resolve_peers does not take a NULL node for the caller's own
  cases: query/resolve-own-node
  side: client
  versions: 5.0.6
  outcome: fail
  signature: '^the peers of a job on this node;.*got PMIX_ERR_NOT_FOUND$'
  explored:
    - {at: 'resolve peers', shows: '^gives PMIX_ERR_'}
  severity: major
  kind: bug
  evidence: >-
    v5.0.6 src/client/pmix_client.c:PMIx_Resolve_peers passes the NULL on as PMIX_HOSTNAME; v5.0.7
    src/client/pmix_client_resolve.c substitutes the caller's host

- id: resolve-own-node-fails-in-hash
  summary: PMIx_Resolve_peers does not take a NULL node for the caller's own
  cases: query/resolve-own-node
  side: client
  versions: 4.2.0 to 5.0.5
  only-when: the client uses the hash datastore
  outcome: fail
  signature: '^the peers of a job on this node;.*got PMIX_ERR_NOT_FOUND$'
  explored:
    - {at: 'resolve peers', shows: '^gives PMIX_ERR_NOT_FOUND$'}
  severity: major
  kind: bug
  evidence: as resolve-own-node-fails

- id: resolve-nodes-ignores-namespace
  summary: without the host's help, PMIx_Resolve_nodes may list the nodes of every job
  cases: query/resolve-nodes-unaided
  side: server
  versions: 5.0.7 to 6.1.1
  only-when: the server's stack happens to hold an empty string
  outcome: fail
  signature: '^the nodes of the job; expected node[0-9]+; got node0,'
  intermittent: true
  severity: major
  kind: bug
  fixed-by: c3893e9a1
  evidence: >-
    v6.0.0 src/server/pmix_server_resolve.c:pmix_server_locally_resolve_node never sets `nspace`

# Process sets

- id: pset-names-ignore-definitions
  summary: PMIX_PSET_NAMES lacks the sets that the host defined after the launch
  cases: pset/names-overlap
  side: server
  versions: [4.2.0 to 4.2.5, 5.0.0]
  outcome: fail
  signature: 'expected ice,ocean; got ocean$'
  severity: major
  kind: bug
  evidence: >-
    v4.2.2 src/server/pmix_server.c:psetdef records the set in a list that no get reads; v4.2.6 and
    v5.0.1 read it in src/server/pmix_server_get.c:pmix_server_get

# Packing

- id: unpack-ignores-type
  summary: unpacking a value as another type succeeds
  cases: data/wrong-type
  side: client
  versions: 4.2.0 on
  only-when: the library is no debug build, and PMIX_MCA_bfrops_base_default_type is not set
  outcome: fail
  signature: 'got PMIX_SUCCESS$'
  severity: minor
  kind: deliberate
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_frame.c makes buffers PMIX_BFROP_BUFFER_NON_DESC, which
    hold no types

- id: null-buffer-crashes
  summary: packing into a NULL buffer, or unpacking from one, crashes
  cases: [data/pack-null-buffer, data/unpack-null-buffer]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: '^was killed by .*SIGSEGV\) in PMIx_Data_(un)?pack;'
  severity: minor
  kind: bug
  fixed-by: b2f575f28
  evidence: >-
    v4.2.2 src/common/pmix_data.c:PMIx_Data_pack and PMIx_Data_unpack read the buffer unchecked

- id: array-types-not-unpacked
  summary: arrays of eight integer-like types can be packed, but not unpacked
  cases:
    - data/job-state-array
    - data/locality-array
    - data/device-type-array
    - data/storage-*-array
    - data/command-array
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^unpacking;.*got PMIX_ERR_NOMEM$'
  severity: major
  kind: bug
  fixed-by: 69528fb6d
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_unpack.c:pmix_bfrops_base_unpack_darray gets no array from
    PMIX_DATA_ARRAY_CONSTRUCT, which has no case for them

- id: packed-reals-lose-precision
  summary: floats and doubles are packed with six decimal places
  cases: [data/float-precision, data/double-precision]
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'got PMIX_(FLOAT|DOUBLE) 1$'
  severity: critical
  kind: bug
  evidence: as reals-lose-precision

- id: packed-proc-info-loses-exit-code
  summary: a pmix_proc_info_t is packed without its exit code
  cases: [data/proc-info, data/proc-info-array]
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'got .* pid 2147483647 exit 0 state 50'
  severity: minor
  kind: bug
  evidence: as proc-info-loses-exit-code

- id: packed-data-type-garbled
  summary: a pmix_data_type_t is unpacked as another number
  cases: [data/regattr, data/regattr-array, data/data-type-array]
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'got .*("name\.string" type 65535 |PMIX_DATA_TYPE \[0, 32768\])'
  severity: minor
  kind: bug
  evidence: as data-type-number-garbled

- id: unpacked-regex-size-unset
  summary: a PMIX_REGEX value is unpacked without its size
  cases: data/regex
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'got PMIX_REGEX ""$'
  severity: major
  kind: bug
  evidence: as regex-size-unset

# Event handlers

- id: first-handler-skips-categories
  summary: after a first handler that is not single-code, the more specific handlers do not run
  cases: [events/first-and-last, combined/chain.both.first-multi.single,
          combined/chain.both.first-default.single, combined/chain.both.first-default.multi,
          combined/chain.both.single.first-multi, combined/chain.both.single.first-default,
          combined/chain.both.multi.first-default, combined/chain.completes.single.first-multi,
          combined/chain.completes.single.first-default,
          combined/chain.completes.multi.first-default]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'expected asdz; got adz$|^the handlers that ran; expected (ab; got a|ba; got b)$'
  explored:
    - {at: 'await company-first', shows: '^never completes$', avoid: true}
  severity: major
  kind: bug
  fixed-by: 49f5396a2
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c:cycle_events resumes in the category of the first
    handler

- id: handler-before-after-refused
  summary: a handler cannot be placed before or after another of its category
  cases: events/before-and-after
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^registering handler a;.*got PMIX_ERR_EVENT_REGISTRATION$'
  explored:
    - {at: 'register before|after', shows: '^gives PMIX_ERR_EVENT_REGISTRATION$', avoid: true}
  severity: major
  kind: bug
  fixed-by: 899a77625
  evidence: >-
    v4.2.2 src/event/pmix_event_registration.c:reg_event_hdlr looks for the new handler's own name
    instead of the one in the directive

- id: first-in-category-displaced
  summary: a handler with no placement goes ahead of the one that is first in its category
  cases: events/ends-of-category
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'expected sammmz; got smammz$'
  explored:
    - {at: 'handler first-in-category', shows: '^runs too late in its chain$'}
    - {at: 'await first-in-category company-completes', shows: '^never completes$', avoid: true}
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/event/pmix_event_registration.c:reg_event_hdlr prepends for PMIX_EVENT_ORDER_NONE
    without looking at the head of the list

- id: handler-status-not-passed-on
  summary: later handlers see the event's code in place of each earlier handler's status
  cases: events/statuses-pass-on
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^the statuses of the earlier handlers;.*got [0-9]+ [0-9]+$'
  severity: major
  kind: bug
  evidence: >-
    v4.2.2 src/event/pmix_event_notification.c:cycle_events stores chain->status in the results,
    where the handler's is chain->interim_status

- id: unknown-handler-deregisters
  summary: deregistering an unknown handler succeeds
  cases: events/deregister-unknown
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'expected PMIX_ERR_BAD_PARAM; got PMIX_SUCCESS$'
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/event/pmix_event_registration.c:dereg_event_hdlr ignores the result of
    pmix_deregister_event_hdlr

- id: namespace-source-range-matches-nothing
  summary: a handler that is limited to sources in its namespace never runs
  cases: events/namespace-sources
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'expected 0 1; got $'
  explored:
    - {at: 'await in-namespace', shows: '^never completes$', avoid: true}
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c:pmix_notify_check_range compares the source with the
    handler's list of processes, which only PMIX_EVENT_CUSTOM_RANGE fills

- id: local-source-range-matches-all
  summary: a handler that is limited to sources on its node runs for remote ones too
  cases: events/local-sources
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'own node;.*got 0 1$'
  explored:
    - {at: 'handler in-node other-node', shows: '^runs for a source that it excludes$'}
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c:pmix_notify_check_range accepts every source for
    PMIX_RANGE_LOCAL, and the range of a handler is never sent to the server or the host

# Event delivery

- id: events-replayed-out-of-order
  summary: cached events are not replayed in the order of their arrival
  cases: events/replay
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: 'expected 1 2 3; got (3 2 1|3 1 2|2 3 1|2 1 3|1 3 2)$'
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:_check_cached_events walks the cache from its lowest slot,
    and src/class/pmix_hotel.h:pmix_hotel_checkin fills it from the highest

- id: early-event-doubled
  summary: an event from before a client started arrives a second time, with the client as its source
  cases: events/replay-to-newcomer
  side: client
  versions: 4.2.0 to 4.2.2
  outcome: fail
  signature: '^copies of it from another source; expected 0; got 1$'
  explored:
    - at: 'handler late|company-late'
      shows: '^(runs twice for one event|is given a wrong code or source|runs for a source that it excludes)$'
  severity: major
  kind: bug
  fixed-by: [454473e3e, b0610c648]
  evidence: >-
    v4.2.2 src/client/pmix_client.c:_notify_complete keeps what the server sends at connection, and
    src/event/pmix_event_registration.c:check_cached_events replays that under the client's name,
    besides the server's own replay

- id: namespace-event-leaks
  summary: an event in namespace range reaches other jobs on the same server
  cases: events/namespace-same-node
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: '^the events from another job; expected ; got 1$'
  explored:
    - at: 'handler event-in-namespace other-job'
      shows: '^runs for an event that is out of range$'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c:_notify_client_event checks the range only of an event
    that lists its targets, and delivers before the host is called

- id: host-range-event-lost
  summary: an event in PMIX_RANGE_RM never reaches the host, and its callback never comes
  cases: events/host-range
  side: server
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'upcalls in the host.s range; expected 1; got 0$'
  severity: major
  kind: bug
  fixed-by: 1c51fe559
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c:_notify_client_event leaves holdcd set for that
    range, and so skips the completion that makes the upcall

- id: old-client-never-ready-for-debug
  summary: a debugger never hears that a rank with an older library has stopped in its init
  cases: spawn/stop-in-init
  side: server
  versions: [5.0.10 to 5.0.11, 6.1.0 to 6.1.1]
  peer-versions: [4.2.0 to 5.0.9, 6.0.0 to 6.0.1]
  outcome: timeout
  signature: '^hang: [^;:]*: ranks 0-1 of spawned job [0-9]+ in PMIx_Init, rank [0-9]+ in the wait for an event;'
  severity: major
  kind: bug
  fixed-by: 1c51fe559
  evidence: >-
    d076bf5a5 removed src/server/pmix_server.c:debugger_aggregator, which passed the news to the
    host. Older clients still send it in PMIX_RANGE_RM, where host-range-event-lost drops it.

- id: host-range-event-reaches-sender
  summary: an event in PMIX_RANGE_RM runs the handlers of its sender
  cases: events/host-range-only
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^the events at their sender; expected ; got 1$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c:pmix_notify_server_of_event invokes the local handlers
    whatever the range

- id: default-handler-unregistered
  summary: a default handler misses other processes' events unless another handler names their code
  cases: [events/default-only, combined/filter.none.*default.session.cached]
  side: server
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^the events at the default handler; expected 2; got $|^the senders that the handler heard; expected [][0-9]+; got $'
  unrelated-to: EVT-15
  explored:
    - {at: 'await !code', shows: '^never completes$', avoid: true}
  severity: major
  kind: bug
  fixed-by: 2f8e074f8
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:pmix_server_register_events adds the client to a list of
    default handlers that nothing creates

- id: host-event-echoed
  summary: an event that the host raises in its server's name comes back through notify_event
  cases: events/from-server
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: 'own event; expected 0; got 1$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c:_notify_client_event passes up every event whose source
    is the server, whoever raised it

- id: system-code-registered-again
  summary: the host is asked for a system code once for each client
  cases: events/registered-once
  side: server
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'at most once; expected true; got false$'
  severity: minor
  kind: bug
  fixed-by: ba3f18d42
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:pmix_server_register_events makes the upcall even for codes
    that it has found in its list

- id: register-events-without-ids
  summary: the register_events upcall lacks the caller's user and group ids
  cases: events/registration-ids
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: '^the upcall; expected \.\.\. pmix\.euid='
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:pmix_server_register_events passes on the client's info and
    adds nothing

# Logging

- id: log-without-ids
  summary: the log upcall lacks the caller's user and group ids
  cases: log/carries-ids
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: '^the upcall; expected \.\.\. pmix\.euid='
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:pmix_server_log adds only PMIX_LOG_SOURCE and
    PMIX_LOG_TIMESTAMP to the directives

# Groups

- id: wildcard-group-taken-for-local
  summary: a construct over a job's wildcard rank completes on each node without the others
  cases: group/wildcard
  side: server
  versions: 4.2.0 to 4.2.2
  outcome: fail
  signature: 'has yet to enter; expected no completion yet; got PMIX_SUCCESS$'
  spoils-job: the late rank's server keeps a construct that can never complete
  explored:
    - {at: 'construct wildcard other-node', shows: '^(gives|never completes)', avoid: true}
  severity: critical
  kind: bug
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:pmix_server_grpconstruct finds that the wildcard matches a
    local client, takes the group for local and skips the host; v4.2.3 calls the host even then

- id: nonblocking-group-not-recorded
  summary: a group made by PMIx_Group_construct_nb cannot be destructed
  cases: [group/destruct-after-nonblocking, combined/group.nonblocking.destruct,
          combined/group.nonblocking.again, combined/group.nonblocking.group-rank,
          combined/group.nonblocking.fence]
  side: client
  versions: 6.0.0 to 6.1.1
  outcome: [fail, timeout]
  signature: '^destruct.*got PMIX_ERR_NOT_FOUND$|^a member.s card;.*got PMIX_ERR_NOT_FOUND$|^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Fence;'
  patience: 400ms
  explored:
    - {at: 'destruct|leave|get|fence group-nb', shows: '^(gives|never completes)', avoid: true}
  severity: major
  kind: bug
  fixed-by: f0a2fb24d
  evidence: >-
    v6.1.0 src/client/pmix_client_group.c calls add_group only from info_cbfunc, the callback of the
    blocking form

- id: get-ignores-group-names
  summary: PMIx_Get takes a group's name for an unknown namespace
  cases: [group/group-rank, group/group-rank-permuted, combined/group.*.group-rank]
  side: client
  versions: 4.2.0 to 4.2.3
  outcome: fail
  signature: '^the card of rank 0 of group-rank.*got PMIX_ERR_NOT_FOUND$|^a member.s card;.*got PMIX_ERR_NOT_FOUND$'
  explored:
    - {at: 'get group', shows: '^(gives|never completes)', avoid: true}
  severity: major
  kind: bug
  fixed-by: 9bd119482
  evidence: >-
    in v4.2.2 neither src/client/pmix_client_get.c nor src/server/pmix_server_get.c looks at groups

- id: group-ranks-are-sorted
  summary: group ranks follow the members' sorted order, not their order in the construct
  cases: group/group-rank-permuted
  side: client
  versions: 4.2.4 on
  outcome: fail
  signature: '^the card of rank 0 of group-rank.*got PMIX_UINT32 1000$'
  explored:
    - {at: 'get group-reversed', shows: '^(gives|never completes)', avoid: true}
  severity: major
  kind: deliberate
  evidence: >-
    v5.0.8 src/client/pmix_client_group.c:construct_cbfunc and v6.1.0 add_group sort the membership
    that the host returns, on purpose since 9bd119482

- id: fence-by-group-name-hangs
  summary: a fence that names a group never reaches the host
  cases: [group/fence-by-name, combined/group.*.fence*]
  side: client
  versions: 4.2.4 to 5.0.11
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Fence;'
  patience: 400ms
  explored:
    - {at: 'fence group', shows: '^never completes$', avoid: true}
  severity: critical
  kind: bug
  fixed-by: 70a3e1908
  evidence: >-
    0355df7cc took the expansion out of src/server/pmix_server_ops.c:pmix_server_fence, and v5.0.8
    src/client/pmix_client_fence.c has none, so the server waits for a namespace of that name

- id: group-waits-for-lost-neighbour
  summary: a construct hangs on the node of a member that ended without calling it
  cases: group/lost-neighbour
  side: server
  versions: 4.2.0 to 6.1.1
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Group_construct_nb;'
  severity: critical
  kind: bug
  fixed-by: f5a712d26
  evidence: >-
    v6.1.0 src/server/pmix_server_group.c:pmix_server_group, like pmix_server_grpconstruct in v4.2.2
    and v5.0.8, makes no upcall until every local member has called, and
    src/mca/ptl/base/ptl_base_sendrecv.c:lost_connection makes none for a group

- id: group-waits-for-finalized-neighbour
  summary: a construct hangs on the node of a member that finalized without calling it
  cases: group/lost-neighbour
  side: server
  versions: 7.0.0 on
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Group_construct_nb;'
  severity: critical
  kind: deliberate
  upstream: https://github.com/openpmix/openpmix/pull/4124
  evidence: >-
    since 9f45a7e14 a peer that has finalized is not counted as lost, because it may initialize
    again; the host is never called, and so cannot fail the construct

- id: construct-drops-membership
  summary: a construct never returns the final membership
  cases: [group/optional-membership, group/loss-notifies-all]
  side: either
  versions: 4.2.0 to 4.2.3
  outcome: fail
  signature: '^the value of "pmix.grp.mbrs".*got PMIX_ERR_NOT_FOUND$'
  severity: major
  kind: bug
  fixed-by: 46e04f4f5
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:_grpcbfunc passes on only the status and the context id

- id: partial-construct-drops-membership
  summary: a construct that partly succeeds does not return the final membership
  cases: group/optional-membership
  side: server
  versions: 4.2.4 on
  outcome: fail
  signature: '^the value of "pmix.grp.mbrs".*got PMIX_ERR_NOT_FOUND$'
  severity: major
  kind: bug
  evidence: >-
    _grpcbfunc, in v5.0.8 src/server/pmix_server_ops.c and v6.1.0 src/server/pmix_server_group.c,
    packs the host's results only with PMIX_SUCCESS

- id: group-leader-is-anonymous
  summary: members on the leader's node get the notices that are for the leader alone
  cases: group/loss-spares-neighbour
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: 'besides the leader.s; expected 0; got 1$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_group.c:aggregate_info merges a node's directives, as
    pmix_server_grpconstruct does in v5.0.8 (v4.2.2 keeps the first caller's), so the host cannot
    tell who gave PMIX_GROUP_LEADER, and the library itself never reads that key

- id: invite-releases-callers-context
  summary: the release function of PMIx_Group_invite_nb treats the caller's cbdata as its own object
  cases: group/invite-release
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^the release function leaves'
  severity: critical
  kind: bug
  fixed-by: 81f5ec8a3
  evidence: >-
    v6.1.0 src/client/pmix_client_group.c:invite_handler passes cb->cbdata to relcbfunc, which calls
    PMIX_RELEASE on it

- id: join-completes-early
  summary: PMIx_Group_join completes once its answer is sent, and so with no membership
  cases: [group/join-waits-for-all, group/join-membership]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^(a join while .*got PMIX_SUCCESS|the value of "pmix.grp.mbrs".*got PMIX_ERR_NOT_FOUND)$'
  severity: major
  kind: bug
  fixed-by: bc00010dd
  evidence: >-
    v6.1.0 src/client/pmix_client_group.c:PMIx_Group_join_nb completes from the callback of
    PMIx_Notify_event, and PMIx_Group_join never sets its results

- id: leave-not-supported
  summary: PMIx_Group_leave is refused by the library's own server
  cases: [group/leave, support/group-leave-nb, combined/group.*.leave]
  side: client
  versions: 4.2.0 to 4.2.3
  outcome: fail
  signature: '^((call_wait.*)?PMIx_Group_leave|leaving;).*got PMIX_ERR_NOT_SUPPORTED$'
  explored:
    - {at: 'leave', shows: '^gives PMIX_ERR_NOT_SUPPORTED$', avoid: true}
  severity: major
  kind: bug
  fixed-by: 071a5dc24
  evidence: >-
    v4.2.2 src/client/pmix_client_group.c:PMIx_Group_leave_nb sends PMIX_GROUP_LEAVE_CMD, which
    src/server/pmix_server.c:server_switchyard does not know

- id: leave-crashes
  summary: PMIx_Group_leave crashes a member of any group
  cases: [group/leave, support/group-leave-nb, combined/group.*.leave]
  side: client
  versions: 4.2.4 to 6.1.1
  outcome: crash
  signature: '^was killed by .*SIGSEGV\) in PMIx_Group_leave(_nb)?;'
  explored:
    - {at: 'leave', shows: '^a rank was killed by .*SIGSEGV', avoid: true}
  severity: critical
  kind: bug
  fixed-by: 071a5dc24
  evidence: >-
    v6.1.0 src/client/pmix_client_group.c:PMIx_Group_leave_nb leaves cb->grpid NULL, and
    destruct_cbfunc passes it to strcmp

- id: group-data-filed-under-wrong-job
  summary: in a group over jobs on different nodes, one member's data is read as another's
  cases: group/two-jobs-data
  side: server
  versions: 5.0.0 to 5.0.11
  outcome: fail
  signature: '^the card of rank 0 .*got PMIX_UINT32 200[01]$'
  severity: critical
  kind: bug
  fixed-by: 184ca966e
  evidence: >-
    v5.0.8 src/server/pmix_server_ops.c:_collect_data names a rank by its offset into the namespaces
    that have processes on that node, and other nodes read it against their own

- id: group-data-filed-under-wrong-job-in-hash
  summary: in a group over jobs on different nodes, one member's data is read as another's
  cases: group/two-jobs-data
  side: server
  versions: 4.2.0 to 4.2.9
  only-when: the server uses the hash datastore
  outcome: fail
  signature: '^the card of rank 0 .*got PMIX_UINT32 200[01]$'
  severity: critical
  kind: bug
  fixed-by: 184ca966e
  evidence: as group-data-filed-under-wrong-job, in v4.2.2 src/server/pmix_server_ops.c:_collect_data

- id: replayed-invitation-loses-inviter
  summary: an invitation that came before its handler names the invitee as its source
  cases: group/invited-before-listening
  side: client
  versions: 4.2.0 to 6.1.1
  only-when: the event reaches the client before its handler is in place, and is cached there
  intermittent: true
  outcome: fail
  signature: '^the inviter.s rank; expected 0; got [0-9]+$'
  severity: major
  kind: bug
  fixed-by: 654fbfb03
  evidence: >-
    v4.2.2 and v6.1.0 src/event/pmix_event_registration.c:check_cached_events give a replayed event
    the client's own id as its source

- id: refused-tool-crashes-server
  summary: the server crashes when its host refuses a tool
  cases: [tool/host-refuses, tool/taken-identity, robustness/tool-connected-fails]
  side: server
  versions: [4.2.0 to 5.0.8, 6.0.0]
  outcome: [crash, fail]
  signature: '(^|then )crashed: .*SIG(SEGV|ABRT|BUS)\) (in|after) the tool_connected reply;'
  severity: critical
  kind: bug
  fixed-by: [12918e114, 825ccf75c]
  evidence: >-
    v4.2.2 src/mca/ptl/base/ptl_base_connection_hdlr.c:process_cbfunc frees the tool's namespace,
    and then unlinks it from a list that it was never on

- id: refused-tool-still-crashes-server
  summary: the server crashes when its host refuses a tool that has no name yet
  cases: [tool/host-refuses, robustness/tool-connected-fails]
  side: server
  versions: 5.0.9 to 5.0.11
  outcome: [crash, fail]
  signature: '(^|then )crashed: .*SIG(SEGV|ABRT|BUS)\) (in|after) the tool_connected reply;'
  severity: critical
  kind: bug
  evidence: >-
    the error path of v5.0.11 src/mca/ptl/base/ptl_base_connection_hdlr.c:process_cbfunc still
    unlinks records that a refused tool never had on a list

- id: refused-tool-goes-on
  summary: a tool overlooks that it was refused, and PMIx_tool_init hangs or returns PMIX_ERROR
  cases: [tool/host-refuses, robustness/tool-connected-fails, robustness/tool-connected2-fails]
  side: client
  versions: [4.2.0 to 5.0.8, 6.0.0]
  only-when: the server survives refusing it
  intermittent: true
  outcome: [timeout, fail]
  signature: '(^|then )hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_tool_init;|then tool_init.*; got PMIX_ERROR$'
  severity: major
  kind: bug
  fixed-by: [12918e114, 825ccf75c]
  evidence: >-
    v4.2.2 src/mca/ptl/base/ptl_base_fns.c:recv_connect_ack returns success whatever the handshake
    gave, so the tool asks for its job's data on a closed socket

- id: disconnected-tool-frees-itself-twice
  summary: PMIx_tool_finalize hangs or crashes after the tool has left its primary server
  cases: tool/finalize-disconnected
  side: client
  versions: 4.2.0 to 6.1.1
  intermittent: true
  outcome: [timeout, crash]
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_tool_finalize;|stood in for the rank .*SIG(SEGV|ABRT|BUS)\) in PMIx_tool_finalize;'
  severity: major
  kind: bug
  fixed-by: 4a92e9afe
  evidence: >-
    v6.1.0 src/tool/pmix_tool.c:disc points myserver at the tool's own peer, and PMIx_tool_finalize
    then releases that once more than it was retained

- id: unserved-tool-crashes-server
  summary: the server crashes when a tool connects and the host has no entry for tools
  cases: tool/no-entry
  side: server
  versions: [5.0.9 to 5.0.11, 6.1.0 to 6.1.1]
  outcome: crash
  signature: '^crashed: .*SIG(SEGV|ABRT|BUS)\) after [^;]*; it was hosting [^;]* in PMIx_tool_init[,;]'
  severity: critical
  kind: bug
  fixed-by: 50c603bf6
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_connection_hdlr.c:process_tool_request unlinks the tool's
    namespace from a list that it was never on

- id: tool-info-dropped
  summary: what a tool says about itself, such as PMIX_TOOL_NSPACE, does not reach the host
  cases: tool/own-identity
  side: server
  versions: 4.2.0 to 4.2.2
  outcome: fail
  signature: '^the upcall; expected \.\.\. pmix\.tool\.nspace=.*; got .*pmix\.nspace='
  severity: major
  kind: bug
  fixed-by: b6e256f7a
  evidence: >-
    v4.2.2 src/mca/ptl/base/ptl_base_connection_hdlr.c:pmix_ptl_base_connection_handler passes on
    the length of that data after PMIX_PTL_GET_BLOB has counted it down to 0

- id: tool-cannot-init-again
  summary: PMIx_tool_init fails after PMIx_tool_finalize
  cases: [tool/init-again, life/cycles-*tool, life/cycles-launcher]
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: fail
  signature: '^(tool_init|a later cycle;).*got PMIX_ERR_INIT$'
  severity: major
  kind: bug
  fixed-by: 2b1e0a73d
  evidence: v6.1.0 src/tool/pmix_tool.c:PMIx_tool_finalize leaves pmix_globals.init_called set

- id: server-uri-cut-at-first-dot
  summary: a tool that connects by URI misreads a server's namespace that holds a dot
  cases: tool/server-id-by-uri
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^server 0 of the list; expected harness\.[0-9]+\.servers:[0-9]+; got harness:[0-9]+$'
  unrelated-to: TOOL-07
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_connect.c:pmix_ptl_base_connect_to_peer takes the rank from
    after the first dot; the same URI in a rendezvous file is read correctly

- id: tool-support-not-enforced
  summary: a server admits tools although PMIX_SERVER_TOOL_SUPPORT is false
  cases: tool/support-off
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^tool_init.*expected an error; got PMIX_SUCCESS$'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_connection_hdlr.c:process_tool_request never consults the
    setting, which governs only the rendezvous files. The check's server runs on the client's library.

- id: missing-attachment-file-crashes
  summary: a tool crashes while it complains of a missing or empty attachment file
  cases: [tool/missing-file, attributes/server.system*-absent, launcher/contact-file-empty]
  side: client
  versions: 6.0.0
  only-when: the progress thread prints the complaint before the tool has ended
  outcome: crash
  signature: 'stood in for the rank .*SIG(SEGV|ABRT|BUS)\) (in|after) PMIx_tool_init;|a client of the private server .*SIG(SEGV|ABRT|BUS)\) (in|after) PMIx_tool_init;'
  intermittent: true
  severity: minor
  kind: bug
  evidence: >-
    v6.0.0 src/tool/pmix_tool.c:PMIx_tool_init connects before it sets up the stream on which
    src/common/pmix_iof.c:write_output_line prints the complaint

- id: iof-upcalls-lack-user
  summary: the iof_pull and push_stdin upcalls lack PMIX_USERID and PMIX_GRPID
  cases: [iof/pull-names-user, iof/push-names-user]
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: '^the upcall; expected \.\.\. pmix\.euid='
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:pmix_server_iofreg and pmix_server_iofstdin pass on only the
    caller's own directives

- id: blocking-push-uses-freed-memory
  summary: a blocking PMIx_IOF_push hangs or crashes
  cases: iof/push-blocking
  side: client
  versions: 4.2.0 to 6.0.0
  only-when: the progress thread frees the request before the caller has woken
  intermittent: true
  outcome: [timeout, crash]
  signature: '^hang: [^;:]*: rank 0 in PMIx_(IOF_push|Get)(;|, ranks? [-0-9]+ of spawned job)|stood in for the rank .*SIG(SEGV|ABRT|BUS)\) (in|after) PMIx_(IOF_push|Get);'
  severity: critical
  kind: bug
  fixed-by: 62c9fbdb7
  evidence: >-
    v4.2.2 src/common/pmix_iof.c:stdincbfunc calls free() on the object whose lock PMIx_IOF_push
    waits on, and which that then releases

- id: blocking-deregister-uses-freed-memory
  summary: a blocking PMIx_IOF_deregister hangs or crashes
  cases: iof/deregister-blocking
  side: client
  versions: 4.2.0 to 6.0.0
  only-when: the progress thread frees the request before the caller has woken
  intermittent: true
  outcome: [timeout, crash]
  signature: '^hang: [^;:]*: rank 0 in PMIx_(IOF_deregister|Get)(;|, ranks? [-0-9]+ of spawned job)|stood in for the rank .*SIG(SEGV|ABRT|BUS)\) (in|after) PMIx_(IOF_deregister|Get);'
  severity: critical
  kind: bug
  fixed-by: 62c9fbdb7
  evidence: >-
    v4.2.2 src/common/pmix_iof.c:msgcbfunc releases the only reference to the object whose lock
    PMIx_IOF_deregister waits on

- id: deregister-status-unset
  summary: PMIx_IOF_deregister gives a stray value as its status
  cases: [iof/deregister, iof/deregister-blocking]
  side: server
  versions: 4.2.0 to 6.0.0
  intermittent: true
  outcome: fail
  signature: '^deregistration; expected PMIX_SUCCESS; got '
  severity: minor
  kind: bug
  evidence: >-
    v5.0.8 src/server/pmix_server.c:iofdereg ignores the host's status and sends a field that nothing
    has set. It shows in every run if the server's malloc fills its blocks; v6.1.0 sends the status

- id: push-reports-comm-failure
  summary: PMIx_IOF_push gives its callback PMIX_ERR_COMM_FAILURE, whatever the host answered
  cases:
    [iof/push, iof/push-large, iof/push-refused, iof/push-by-client, robustness/push-stdin-fails,
     robustness/push-stdin-absent, answers/iof-push-later, answers/iof-push-done,
     answers/iof-push-absent, answers/iof-push-refused, answers/iof-push-failed]
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: fail
  signature: 'got PMIX_ERR_COMM_FAILURE$'
  severity: major
  kind: bug
  fixed-by: cf3351de0
  evidence: >-
    v6.1.0 src/common/pmix_iof.c:stdincbfunc unpacks the status and passes that constant instead

- id: blocking-push-hides-errors
  summary: a blocking PMIx_IOF_push succeeds, whatever the host answered
  cases: iof/push-blocking
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: fail
  signature: 'too late.*expected PMIX_ERR_IOF_COMPLETE; got PMIX_SUCCESS$'
  severity: minor
  kind: bug
  fixed-by: cf3351de0
  evidence: v6.1.0 src/common/pmix_iof.c:stdincbfunc wakes the caller without storing the status

# Job control, allocations, monitoring, credentials and fabrics

- id: requests-lack-user-ids
  summary: the library does not add the caller's user and group ids to a request
  cases: [jobctl/user-ids, alloc/user-ids, monitor/host-user-ids, cred/get-user-ids,
          cred/validate-user-ids]
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: 'the user id in the upcall; expected \.\.\. pmix\.euid='
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:pmix_server_job_ctrl, pmix_server_alloc,
    pmix_server_monitor, pmix_server_get_credential and pmix_server_validate_credential pass on only
    what the client sent

- id: job-control-denial-loses-reason
  summary: the results of a job control request that was denied never reach the caller
  cases: [jobctl/denial-reason, answers/job-control-failed]
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'the value of "pmix\.evtext".*; got PMIX_ERR_NOT_FOUND$|PMIx_Job_control, failed by the callback, with results: the results; expected .*; got $'
  severity: minor
  kind: bug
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
  severity: critical
  kind: bug
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:pmix_server_job_ctrl registers the folder for deletion
    before it asks the host, and never reads this directive

- id: cleanup-ignore-uses-freed-memory
  summary: PMIX_CLEANUP_IGNORE crashes the server
  cases: jobctl/cleanup-ignore
  side: server
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: '^crashed: .*SIGSEGV\) after [^;]*; it was hosting [^;]* in PMIx_Job_control[,;]|^the launcher crashed: .*SIG(SEGV|ABRT)'
  severity: critical
  kind: bug
  fixed-by: 2a6bbadc2
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:pmix_server_job_ctrl appends the entry that it is iterating
    over to a second list, instead of its copy

- id: fabric-directives-refused
  summary: registering a fabric with any directive fails before the upcall
  cases: [fabric/by-name, attributes/request.device]
  side: server
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '(the value of "pmix\.fab\.vndr".*; got PMIX_ERR_NOT_FOUND|got PMIX_ERR_BAD_PARAM)$|^fabric upcalls that name the device; expected 1; got 0$'
  spoils-job: the server then frees the request twice
  severity: major
  kind: bug
  fixed-by: [c3893e9a1, 8949e56dd]
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:pmix_server_fabric_register unpacks the directives into an
    array that it has not allocated

- id: fabric-register-hides-error
  summary: PMIx_Fabric_register returns success whatever the server answers
  cases:
    [fabric/register-error, answers/fabric-register-absent, answers/fabric-*-refused,
     answers/fabric-*-failed]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'got PMIX_SUCCESS$'
  severity: minor
  kind: bug
  fixed-by: ab54463ad
  evidence: >-
    v4.2.2 src/client/pmix_client_fabric.c:frecv gives the callback the status of the unpacking, not
    that of the reply

- id: unknown-monitor-swallowed
  summary: a kind of monitor that the library does not know succeeds, and never reaches the host
  cases: monitor/unknown-kind
  side: server
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'got PMIX_SUCCESS$'
  severity: major
  kind: bug
  fixed-by: a9f19d1d9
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
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in the wait for an event;'
  patience: 2500ms
  unrelated-to: [MON-01, MON-04]
  severity: major
  kind: bug
  fixed-by: a9f19d1d9
  evidence: v6.1.0 src/common/pmix_monitor.c:pmix_monitor_processing never calls pmix_psensor.start

- id: alert-ignores-code
  summary: a monitor's alert has the standard code instead of the one requested
  cases: monitor/heartbeat-code
  side: server
  versions: 4.2.0 to 6.0.1
  outcome: fail
  signature: "the alert's code; .*; got (status -109|PMIX_MONITOR_HEARTBEAT_ALERT)$"
  severity: minor
  kind: bug
  fixed-by: 6b89f9151
  evidence: >-
    v4.2.2 src/mca/psensor/heartbeat/psensor_heartbeat.c:check_heartbeat never reads the tracker's
    error

- id: alert-stays-on-node
  summary: a monitor's alert reaches only the node of the monitored process
  cases: monitor/heartbeat-range
  side: server
  versions: [4.2.0 to 6.0.1, 7.0.0 on]
  outcome: fail
  signature: 'whether the alert reached another node; expected 1; got 0$'
  severity: major
  kind: bug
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
  severity: major
  kind: bug
  fixed-by: 6b89f9151
  evidence: v4.2.2 src/mca/psensor/heartbeat/psensor_heartbeat.c:check_heartbeat never reads ndrops

- id: monitor-cancel-ignored
  summary: PMIX_MONITOR_CANCEL succeeds, but the monitor goes on
  cases: monitor/heartbeat-cancel
  side: server
  versions: 4.2.0 to 6.0.1
  only-when: the monitor's one alert is not raised before it is cancelled
  outcome: fail
  signature: 'the alerts from a cancelled monitor; expected 0; got 1$'
  intermittent: true
  severity: major
  kind: bug
  fixed-by: 6b89f9151
  evidence: >-
    v4.2.2 src/mca/psensor/heartbeat/psensor_heartbeat.c:heartbeat_start declines the request and
    keeps no id, and nothing else stops a tracker on request

- id: resource-block-wakeup-race
  summary: the blocking PMIx_Resource_block can hang, or corrupt its caller's stack, as its reply arrives
  cases: alloc/block-names
  side: client
  versions: 6.0.0 to 6.1.1
  only-when: the reply arrives just as the caller starts to wait
  outcome: [fail, timeout]
  signature: '^the library leaves the stack of PMIx_Resource_block alone|^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Resource_block;'
  intermittent: true
  severity: critical
  kind: bug
  fixed-by: 4694c6450
  evidence: >-
    v6.1.0 src/common/pmix_alloc.c:opcb signals the caller and unlocks its mutex without having
    locked it

# Spawn

- id: spawn-refuses-empty-job-info
  summary: a spawn fails if its job_info is not NULL and has no entries
  cases: [spawn/empty-job-info, arguments/spawn*.info-empty]
  side: client
  versions: 5.0.4 to 6.1.1
  outcome: fail
  signature: 'got PMIX_ERR_EMPTY$'
  severity: major
  kind: bug
  fixed-by: 5615301d0
  evidence: >-
    v5.0.8 src/client/pmix_client_spawn.c:PMIx_Spawn_nb converts an empty list of directives, and
    returns the conversion's status

- id: spawn-writes-to-null-namespace
  summary: PMIx_Spawn crashes if the caller does not want the namespace
  cases: spawn/namespace-not-wanted
  side: client
  versions: 6.1.0 on
  outcome: crash
  signature: '^was killed by .*SIGSEGV\) in PMIx_Spawn;'
  severity: critical
  kind: bug
  evidence: >-
    v6.1.0 src/client/pmix_client_spawn.c:PMIx_Spawn clears the output argument without testing it
    for NULL, which section 12.2.1 allows; the test went with 08af67fb0

- id: spawn-omits-requester
  summary: the spawn upcall lacks the attributes that describe the requester
  cases: [spawn/requester-reaches-host, attributes/request.from-tool]
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: 'left out of the spawn upcall; expected ; got pmix.euid=[0-9]+ pmix.egid=[0-9]+ pmix.spawned= pmix.parent=[^ ]+ pmix.req.client= $|expected \.\.\. pmix.req.tool= \.\.\.; got proc='
  severity: minor
  kind: bug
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
  severity: major
  kind: bug
  fixed-by: 14a3fd63c
  evidence: as realm-of-rank-not-found

- id: shmem-forgets-own-application
  summary: a rank of a later application gets the first application's values for its own
  cases: [spawn/own-app, spawn/app-of-peer]
  side: client
  versions: 5.0.0 on
  only-when: the client uses the shared-memory datastore
  outcome: fail
  signature: 'reading "pmix.app.size" of (the job|this rank); expected PMIX_UINT32 2; got PMIX_UINT32 1$'
  severity: major
  kind: bug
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
  severity: major
  kind: deliberate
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
  explored:
    - {at: 'get-reserved hostname|node-id other-job', shows: '^gives PMIX_ERR_NOT_FOUND$'}
  severity: major
  kind: bug
  evidence: >-
    v4.2.2 src/client/pmix_client_get.c:PMIx_Get_nb and v5.0.8 get_data never ask the server for a
    rank's host, and src/server/pmix_server.c:_cnct sends only the jobs of local participants;
    get_data also looks in the server's datastore alone, while other jobs' data goes to the client's

- id: local-disconnect-ignores-timeout
  summary: a disconnect that a local participant never joins outlasts a required PMIX_TIMEOUT
  cases: connect/disconnect-local-timeout
  side: server
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'the disconnect has ended at its time limit; expected true; got false$'
  severity: major
  kind: bug
  fixed-by: 1cec9b4ff
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:pmix_server_disconnect sets no timer, and the host is not
    called until all local participants are in

# Init and finalize

- id: repeated-init-ignores-directives
  summary: a repeated PMIx_Init succeeds although its directives contradict earlier ones
  cases: init/conflicting-directives
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'got PMIX_SUCCESS$'
  severity: minor
  kind: bug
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
  explored:
    - at: 'fence|connect|disconnect|construct|destruct unsteady-neighbour'
      shows: '^(gives PMIX_ERR_(PARTIAL_SUCCESS|LOST_CONNECTION|INVALID_ARG)|never completes)$'
      avoid: true
  severity: critical
  kind: bug
  fixed-by: 9f45a7e14
  upstream: https://github.com/openpmix/openpmix/pull/4124
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_sendrecv.c:lost_connection prunes a peer from open collectives
    whether it has finalized or not

- id: embedded-barrier-deadlocks
  summary: PMIx_Finalize with PMIX_EMBED_BARRIER never returns
  cases: init/embedded-barrier
  side: client
  versions: 4.2.0 to 6.0.0
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Finalize;'
  severity: critical
  kind: bug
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
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/client/pmix_client.c:PMIx_Finalize marks the library as not initialized before it
    calls PMIx_Fence, and only logs the resulting PMIX_ERR_INIT

- id: second-finalize-aborts
  summary: a process that initializes again aborts in its second PMIx_Finalize
  cases: [init/repeated, cycles/init-and-finalize, states/again.finalize,
          explored/job-data-after-reinit*, life/cycles-*client, life/cycles-singleton]
  side: client
  versions: 5.0.10 to 5.0.11
  outcome: crash
  signature: '^(the process that stood in for the rank |in its part of the check, a client of the private server )?was killed by .*SIG(ABRT|SEGV)\) in PMIx_Finalize;'
  explored:
    - {at: 'reinit', shows: 'SIG(ABRT|SEGV). in PMIx_Finalize', avoid: true}
  severity: critical
  kind: bug
  evidence: >-
    v5.0.11 src/hwloc/pmix_hwloc.c:pmix_hwloc_finalize frees the topology and, since 93de5528e, its
    source, and clears neither pointer; the 6.1 series has cfa4a2c9d

# Fences

- id: fence-misfiles-second-job
  summary: a collecting fence loses the data of a job that has no rank on the reader's node
  cases: fence/two-jobs-apart-collect
  side: server
  versions: 4.2.0 to 5.0.11
  outcome: fail
  signature: '^a card that the fence collected.*got (PMIX_ERR_NOT_FOUND|PMIX_STRING "(main|second) job)'
  unrelated-to: FENCE-07
  explored:
    - {at: 'get other-job other-node gathered', shows: '^gives PMIX_ERR_NOT_FOUND$'}
  severity: critical
  kind: bug
  fixed-by: 184ca966e
  evidence: >-
    v5.0.8 src/server/pmix_server_ops.c:_collect_data names a rank by its offset in the jobs that
    have ranks on the sending node, a list that differs between nodes; 184ca966e sends whole ids

# Direct modex

- id: refresh-skipped-with-shmem
  summary: PMIX_GET_REFRESH_CACHE gives the old value, although the server holds the new one
  cases: dmodex/refresh-after-fence
  side: client
  versions: [5.0.2 to 5.0.9, 6.0.0]
  only-when: the shmem2 datastore is in use, as it is by default
  outcome: fail
  signature: 'expected PMIX_UINT32 2; got PMIX_UINT32 1$'
  explored:
    - {at: 'get refresh !hash !own', shows: '^gives a value that has been replaced$'}
  severity: major
  kind: bug
  fixed-by: bb34c7c5d
  evidence: >-
    v5.0.8 src/client/pmix_client_get.c:refresh_cache does nothing unless the datastore is hash. A
    refresh may do nothing, but the collecting fence has made the new value available

- id: refresh-unknown-to-server
  summary: PMIX_GET_REFRESH_CACHE gives the old value when the server is of an older series
  cases: dmodex/refresh-after-fence
  side: server
  versions: 4.2.0 to 4.2.9
  only-when: the client is of 5.0 or later
  outcome: fail
  signature: 'expected PMIX_UINT32 2; got PMIX_UINT32 1$'
  severity: major
  kind: bug
  evidence: >-
    v4.2.9 has no PMIX_REFRESH_CACHE command, and v6.1.0 src/client/pmix_client_get.c:refcb
    overwrites the server's refusal with success

- id: late-answer-uses-freed-memory
  summary: the server deadlocks if a local commit satisfies a get before the host has answered it
  cases: dmodex/late-answer
  side: server
  versions: [5.0.2 to 5.0.11, 6.0.0 to 6.1.1]
  outcome: [timeout, crash]
  signature: '^hang: [^;]* server of node 0 stuck after the direct_modex reply;|^crashed: .*SIG(SEGV|ABRT|BUS)\) after the direct_modex reply;'
  explored:
    - at: 'get any-rank|null !optional !immediate'
      shows: '^a server is stuck after the direct_modex reply$'
    - at: 'get any-rank|null !optional !immediate'
      shows: '^a server: crashed: .*SIG(SEGV|ABRT|BUS)\) (after the direct_modex reply|while in PMIx_server_finalize)'
  severity: critical
  kind: bug
  fixed-by: 7dad36669
  evidence: >-
    v6.1.0 src/server/pmix_server_get.c:pmix_pending_resolve frees the request that the host still
    holds, and _process_dmdx_reply then releases it again. Upstream's test/simple/legacy meets it on
    several nodes

# Keys and values

- id: outside-scope-not-reported
  summary: a key that was posted in another scope gives PMIX_ERR_NOT_FOUND
  cases: kv/outside-scope
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: 'got PMIX_ERR_NOT_FOUND$'
  severity: minor
  kind: bug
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
  severity: minor
  kind: bug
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
  severity: major
  kind: bug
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
  severity: major
  kind: bug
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
  explored:
    - {at: 'get static', shows: '^gives a value that nobody put there$'}
  severity: major
  kind: bug
  fixed-by: 679f69560
  evidence: v6.0.0 src/client/pmix_client_get.c:PMIx_Get always assigns to *val

- id: static-value-without-storage
  summary: PMIX_GET_STATIC_VALUES without storage is not refused
  cases: kv/static-value-no-storage
  side: client
  versions: 4.2.0 to 4.2.9
  outcome: fail
  signature: 'got PMIX_SUCCESS$'
  severity: minor
  kind: bug
  evidence: v4.2.2 src/client/pmix_client_get.c never looks for the directive

- id: pointer-value-is-a-copy
  summary: PMIX_GET_POINTER_VALUES gives a fresh copy, which the caller must not free and so leaks
  cases: kv/pointer-value
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^two gets point to one string'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:process_request heeds the directive only for the caller's
    own id and rank

- id: topology-depends-on-hwloc
  summary: a topology does not pass between libraries that were built with different hwloc releases
  cases: kv/topology
  side: either
  versions: 4.2.0 to 6.1.1
  only-when: one side was built with hwloc 2.11 or later, and the other with an older one
  outcome: fail
  signature: '^reading "topology.0" of (local|remote) rank [0-9]+;.*got PMIX_ERR_NOT_FOUND$'
  spoils-job: every later commit carries the value again, and is misread from there on
  severity: major
  kind: bug
  fixed-by: 140f7e869
  evidence: >-
    v4.2.2 and v6.1.0 src/hwloc/pmix_hwloc_datatype.c:pmix_hwloc_pack_topology and _unpack_topology
    send hwloc_topology_membind_support as bytes with no length, and hwloc 2.11 grew it from 15 to
    16

# The server library. These checks run a private server on the clients' library.

- id: absent-connect-frees-twice
  summary: PMIx_Connect and PMIx_Disconnect never return if the host lacks the slot
  cases: [server/absent-connect, server/absent-disconnect]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: [timeout, crash]
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_(Connect|Disconnect);|stood in for the rank .*SIG(SEGV|ABRT|BUS)\) after PMIx_server_[a-z_]+;'
  severity: critical
  kind: bug
  fixed-by: 46043e4cd
  evidence: >-
    v6.1.0 src/server/pmix_server_connect.c:pmix_server_connect and _disconnect release the tracker,
    and with it the request that is still to be answered

- id: absent-query-unreachable
  summary: a query gives PMIX_ERR_UNREACH if the host lacks the slot
  cases: server/absent-query
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'got PMIX_ERR_UNREACH$'
  severity: minor
  kind: bug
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
  severity: major
  kind: bug
  fixed-by: 7b40029f0
  evidence: >-
    v5.0.6 src/mca/ptl/base/ptl_base_connection_hdlr.c:pmix_ptl_base_connection_handler passes no
    callback, and only logs an error that is returned

- id: connect-answer-ignored
  summary: a client that the host refuses through the callback is admitted
  cases: server/refusal-called-back
  side: client
  versions: [5.0.8, 6.0.0]
  outcome: fail
  signature: '^PMIx_Init, which the host fails.*got PMIX_SUCCESS$'
  severity: major
  kind: bug
  fixed-by: 633068a90
  evidence: v6.0.0 src/mca/ptl/base/ptl_base_connection_hdlr.c:_cnct_complete never reads the status

- id: refused-client-hangs
  summary: a client whose connect upcall returns an error stays in PMIx_Init
  cases: server/refusal-returned
  side: client
  versions: [5.0.9 to 5.0.11, 6.1.0 to 6.1.1]
  outcome: [timeout, crash]
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_(Init|server_deregister_resources);|stood in for the rank .*SIG(SEGV|ABRT|BUS)\) (in|after) PMIx_server_deregister_resources;'
  severity: critical
  kind: bug
  fixed-by: 80dd4e37c
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_connection_hdlr.c:pmix_ptl_base_connection_handler frees the
    pending connection with its caddy, and then takes the socket to close from the freed memory

- id: get-nb-of-own-id-crashes
  summary: PMIx_Get_nb for the caller's own PMIX_PROCID crashes after the callback
  cases: server/own-id-calls-back-later
  side: client
  versions: 5.0.0 to 6.1.1
  outcome: crash
  signature: '^was killed by .*SIGSEGV\) (in|after) PMIx_Get_nb;'
  unrelated-to: SRV-08
  severity: critical
  kind: bug
  fixed-by: a3a918dfe
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:gcbfn releases cb->lg, which PMIx_Get_nb leaves NULL for a
    value that needs no store

- id: native-map-lacks-colon
  summary: a generated map starts with "pmix[" instead of a method name and a colon
  cases: server/map-method
  side: client
  versions: [4.2.0 to 4.2.7, 5.0.0 to 5.0.1]
  outcome: fail
  signature: '^the map "pmix\['
  severity: minor
  kind: bug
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
  severity: major
  kind: bug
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
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/hash/gds_hash.c:hash_cache_job_info stores the resources after the job's
    data, in the same table

- id: unknown-job-never-fetched
  summary: the host is not asked for the reserved keys of a job that its server does not know
  cases: server/unknown-job-fetched
  side: client
  versions: 5.0.7 to 6.1.1
  outcome: fail
  signature: 'got none, and the client has PMIX_ERR_NOT_FOUND$'
  severity: major
  kind: bug
  fixed-by: b91dd0acd
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:get_data adds PMIX_IMMEDIATE to a request for a reserved
    key, whatever its namespace, since 960e72524

- id: deregistered-owner-never-answers
  summary: PMIx_server_dmodex_request for a deregistered client is never answered
  cases: server/deregistered-owner
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^a request for a deregistered client is answered'
  unrelated-to: DMODEX-02
  severity: major
  kind: bug
  fixed-by: 494e9d9d0
  evidence: >-
    v6.1.0 src/server/pmix_server.c:_dmodex_req takes it for a client that has yet to be registered

- id: deregistration-leaves-event
  summary: after a client with an open socket is deregistered, the next one hangs in PMIx_Init
  cases: server/init-after-deregistration
  side: client
  versions: 4.2.0 on
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Init;'
  severity: critical
  kind: bug
  upstream: https://github.com/openpmix/openpmix/pull/4279
  evidence: >-
    v6.1.0 src/server/pmix_server.c:remove_client closes the socket without deleting its libevent
    event, so the next socket with that number is never polled

# Leaks

- id: log-leaks-messages
  summary: the server keeps every message that a client logs
  cases: leaks/log
  side: server
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'got growth of (1[89]|20) MiB$'
  severity: major
  kind: bug
  fixed-by: 149b58edb
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:pmix_server_log does not mark the arrays that it unpacks as
    its own, so nothing frees them

- id: lookup-leaks-values
  summary: the server keeps a copy of every value that a lookup finds
  cases: leaks/lookup
  side: server
  versions: 6.1.0 to 6.1.1
  outcome: fail
  signature: 'got growth of (1[89]|20) MiB$'
  severity: major
  kind: bug
  fixed-by: 01de104e9
  evidence: >-
    v6.1.0 src/server/pmix_server.c:lookup_cbfunc counts its copies in `ndata`, and _lkupcbfunc
    frees `npdata` of them, which is 0

- id: query-leaks-qualifiers
  summary: the server keeps every query that a client makes
  cases: leaks/query
  side: server
  versions: 4.2.5 to 6.1.1
  outcome: fail
  signature: 'got growth of (1[89]|20|3[789]) MiB$'
  severity: major
  kind: bug
  fixed-by: a5bf76c97
  evidence: >-
    v5.0.6 and v6.1.0 src/include/pmix_globals.c:qdes does not free the queries that
    pmix_server_query unpacked, and in v6.1.0 a pmix_querylist_t, which holds a second copy, has no
    destructor

# Hosts and clients of other releases

- id: connect-awaits-callback
  summary: PMIx_Init hangs under a host that returns success from client_connected and never calls back
  cases: robustness/client-connected-silent
  side: server
  versions: 5.0.8 on
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Init;'
  severity: critical
  kind: change
  upstream: https://github.com/openpmix/openpmix/issues/3645
  evidence: >-
    up to v5.0.7 the upcall had no callback; 7b40029f0 gave it one and waits for it, as the Standard
    asks, which breaks hosts that were written for the earlier behaviour

- id: absent-connect-hangs-job
  summary: a connect or disconnect hangs or crashes the server if the host lacks the slot
  cases: [robustness/connect-absent, robustness/disconnect-absent]
  side: server
  versions: 4.2.0 to 6.1.1
  outcome: [timeout, crash]
  signature: '(^|then )hang: [^;]* in PMIx_(Connect|Disconnect), the server of node [0-9]+ stuck after |then crashed: .*SIG(SEGV|ABRT|BUS)\) after [^;]*; it was hosting [^;]* in PMIx_(Connect|Disconnect)[,;]'
  severity: critical
  kind: bug
  fixed-by: 46043e4cd
  evidence: >-
    v6.1.0 src/server/pmix_server_connect.c:pmix_server_connect and _disconnect release the tracker,
    and with it the request that is still to be answered

- id: old-client-makes-server-complain
  summary: the server prints an unpack error for every 4.2 client that connects
  cases: init/quiet-library
  side: server
  versions: 6.1.0 on
  only-when: the clients are of 4.2
  outcome: fail
  signature: 'got PMIX ERROR: PMIX_ERR_UNPACK_READ_PAST_END_OF_BUFFER'
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/mca/ptl/base/ptl_base_fns.c reserves the byte for the peer's type twice, and v6.1.0
    ptl_base_connection_hdlr.c:pmix_ptl_base_connection_handler unpacks the spare byte as an info blob

# Real hosts, as --imitate shows them

- id: host-never-answers-connect
  summary: the library now waits for a reply to client_connected, which this host never sends
  cases: hosts/*
  side: server
  versions: 5.0.8 on
  only-when: the host returns success from client_connected and never calls back, as Slurm long did
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ in PMIx_Init, since [^;]* never answers client_connected;'
  severity: critical
  kind: change
  upstream: https://github.com/openpmix/openpmix/issues/3645
  evidence: >-
    as connect-awaits-callback: 7b40029f0 finishes a connection only in that reply. Slurm sends it
    from fb12bc440b on

- id: compressed-map-is-no-string
  summary: the library now compresses a large job's map, which this host passes on as a string
  cases: hosts/*
  side: server
  versions: [5.0.10 to 5.0.99, 6.1.0 on]
  only-when: the host gives a large job's PMIX_PROC_MAP or PMIX_NODE_MAP as a PMIX_STRING
  outcome: fail
  signature: '^PMIx_server_register_nspace, given a compressed map as a PMIX_STRING, failed with '
  severity: critical
  kind: change
  upstream: https://github.com/openpmix/openpmix/issues/3872
  evidence: >-
    since 0fe0c5951 (8b25ee8ee in 5.0.10) PMIx_generate_ppn really compresses a long map, and the
    result holds NUL bytes. Slurm passes it as a PMIX_REGEX from b8b2e33887 on.

- id: own-namespace-needs-process-key
  summary: PMIX_NSPACE with a NULL proc is not found if the host gives it only for the job
  cases: jobinfo/own-namespace
  side: either
  versions: [4.2.0 to 4.2.9, 5.0.7 on]
  only-when: the host gives the key where the Standard puts it, and not for each process too
  outcome: fail
  signature: '^PMIX_NSPACE with a NULL proc, under an imitated host;.*got PMIX_ERR_NOT_FOUND$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:process_request answers PMIX_PROCID and PMIX_RANK by itself,
    but leaves PMIX_NSPACE to the datastore, which seeks it among the processes' keys

# The master branch, whose version is 7.0.0. These were seen at 494e9d9d0.

- id: unknown-regex-crashes
  summary: packing a PMIX_REGEX value in the older "pmix[" form crashes the caller
  cases: [data/regex, kv/regex]
  side: client
  versions: 7.0.0 on
  outcome: crash
  signature: '^was killed by .*SIGSEGV\) in PMIx_(Data_pack|Commit);'
  severity: critical
  kind: bug
  evidence: >-
    src/mca/preg/base/preg_base_stubs.c:pmix_preg_base_pack passes the string where its address is
    due. The form takes that path since 93662f1cb removed the native component

- id: shared-value-points-into-server
  summary: reading a cpuset, a topology or an array of values after a collecting fence crashes the reader
  cases: [kv/cpuset, kv/topology, kv/value-array, attributes/job.bitmap]
  side: client
  versions: 7.0.0 on
  only-when: the shmem3 datastore is in use, as it is by default
  outcome: crash
  signature: '^was killed by .*SIGSEGV\) in PMIx_Get;|a client of the private server .*SIGSEGV\) in PMIx_Get;'
  severity: critical
  kind: bug
  evidence: >-
    src/mca/bfrops/base/bfrop_base_tma.h copies these types without the allocator of the shared
    segment, so a client follows pointers into the server's heap

- id: cpuset-comparison-crashes
  summary: the server crashes when it is given a cpuset that it holds already
  cases: kv/cpuset
  side: server
  versions: 7.0.0 on
  only-when: the server uses the hash datastore
  outcome: crash
  signature: '^crashed: .*SIGSEGV\) after [^;]*; it was hosting [^;]* in PMIx_Fence[,;]|^the launcher crashed: .*SIG(SEGV|ABRT)'
  severity: critical
  kind: bug
  evidence: >-
    src/mca/bfrops/base/bfrop_base_cmp.c:cmp_cpuset passes the bitmap where pmix_hwloc_print_cpuset
    expects a pmix_cpuset_t

- id: fence-drops-other-job
  summary: a collecting fence over two jobs does not give one job the other's data
  cases: [fence/two-jobs-collect, fence/two-jobs-apart-collect]
  side: server
  versions: 7.0.0 on
  only-when: the shmem3 datastore is in use, or the other job has no rank on the reader's node
  outcome: fail
  signature: '^a card that the fence collected.*got PMIX_ERR_NOT_FOUND$'
  unrelated-to: FENCE-07
  explored:
    - {at: 'get other-job other-node gathered', shows: '^gives PMIX_ERR_NOT_FOUND$'}
  severity: critical
  kind: bug
  upstream: https://github.com/openpmix/openpmix/issues/4225
  evidence: >-
    src/server/pmix_server_op_replies.c stores a fence's data apart for each job, and only for one
    that has a client on the node

- id: connected-job-is-invalid
  summary: what a process of a connected job has put cannot be read
  cases: connect/posted-data
  side: server
  versions: 7.0.0 on
  only-when: the shmem3 datastore is in use, as it is by default
  outcome: fail
  signature: '^what a process of the other job has put;.*got PMIX_ERR_INVALID_NAMESPACE$'
  explored:
    - {at: 'get other-job !hash', shows: '^gives PMIX_ERR_INVALID_NAMESPACE$'}
  severity: critical
  kind: bug
  upstream: https://github.com/openpmix/openpmix/issues/4225
  evidence: >-
    src/server/pmix_server_get.c asks the store of the other job's clients. The same job passes with
    the hash datastore, and on 6.1.0

- id: remote-scope-visible-locally
  summary: a value that was put for remote ranks only can be read on its own node
  cases: [kv/remote-scope, kv/outside-scope]
  side: client
  versions: 7.0.0 on
  only-when: the shmem3 datastore is in use, as it is by default
  outcome: fail
  signature: '(which is out of scope; expected an error|expected PMIX_ERR_EXISTS_OUTSIDE_SCOPE); got PMIX_SUCCESS$'
  explored:
    - {at: 'get put-remote !other-node', shows: '^gives a value from outside its scope$'}
  severity: major
  kind: bug
  evidence: >-
    src/mca/gds/shmem3/gds_shmem3_fetch.c:shmem3_fetch_from_job goes on to the fence's data for a
    local rank too

- id: undefined-value-deletes
  summary: a value of type PMIX_UNDEF is taken as a deletion of its key
  cases: kv/undefined
  side: server
  versions: 7.0.0 on
  only-when: the job has several nodes
  outcome: fail
  signature: '^reading "undefined.0" of remote rank [0-9]+;.*got PMIX_ERR_NOT_FOUND$'
  severity: minor
  kind: change
  evidence: 0062e188c announces a deletion to other nodes as an entry of that type

- id: data-type-array-garbled
  summary: an array of pmix_data_type_t arrives with other numbers
  cases: kv/data-type-array
  side: either
  versions: 7.0.0 on
  only-when: the value is packed on its way
  outcome: fail
  signature: 'got PMIX_DATA_ARRAY 2 of PMIX_DATA_TYPE \[0, (32768|16384|8192)\]$'
  severity: minor
  kind: bug
  evidence: as data-type-number-garbled; such an array can be put since 69528fb6d

- id: reserved-key-goes-to-host
  summary: a reserved key that a known job lacks is asked of the host
  cases: [jobinfo/absent-reserved-key, jobinfo/other-job]
  side: server
  versions: 7.0.0 on
  outcome: fail
  signature: '^direct modex upcalls for a (reserved key of the caller.s own job|job that the server knows); expected 0; got [1-9]'
  severity: minor
  kind: deliberate
  evidence: >-
    b91dd0acd lets the host supply keys that it withheld at registration; section 6.2 of the
    Standard has the server answer

- id: early-event-replayed-twice
  summary: an event from before a client started is delivered to it twice
  cases: events/replay-to-newcomer
  side: either
  versions: 7.0.0 on
  outcome: fail
  signature: '^the events from the parent; expected 1; got 1 1$'
  explored:
    - {at: 'handler late !by-tool', shows: '^runs twice for one event$'}
  severity: major
  kind: bug
  evidence: >-
    since 49fe592e7 a client caches what no handler matched, and replays it beside the server's own
    replay

- id: unknown-monitor-kept-from-host
  summary: a kind of monitor that the library does not know is refused, and never reaches the host
  cases: monitor/unknown-kind
  side: server
  versions: 7.0.0 on
  outcome: fail
  signature: '^the upcall.s arguments; expected .*harness.no-such-monitor.*; got $'
  severity: minor
  kind: bug
  evidence: src/common/pmix_monitor.c:pmix_monitor_processing leaves a local request to pstat alone

# Mixed versions

- id: new-tool-cannot-connect
  summary: a tool cannot connect to a server of an earlier series
  cases:
    [tool/*, iof/*, events/with-tool, events/job-end-at-tool, robustness/tool-connected-*,
     robustness/iof-pull-*]
  side: client
  versions: 6.0.0 on
  peer-versions: 4.2.0 to 5.0.11
  only-when: the check connects a tool
  outcome: [fail, error]
  signature: '(^|then )(PMIx_)?(tool_init|tool_attach_to_server|init_as)\([^;]*; expected PMIX_SUCCESS; got PMIX_ERR_UNREACH$|^a rule never fired[^;]*; expected tool_connected |^the job''s ending; expected [^;]*(PMIX_ERR_NOMEM|PMIX_ERR_NOT_SUPPORTED|tool_connected[^;]*); got (fail|error)$'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/tool/pmix_tool.c:PMIx_tool_init picks its own newest wire format, and the server
    refuses one that it lacks

- id: newer-tool-cannot-connect
  summary: a tool cannot connect to a server of an earlier series
  cases:
    [tool/*, iof/*, events/with-tool, events/job-end-at-tool, robustness/tool-connected-*,
     robustness/iof-pull-*]
  side: client
  versions: 6.1.0 on
  peer-versions: 6.0.0 to 6.0.1
  only-when: the check connects a tool
  outcome: [fail, error]
  signature: '(^|then )(PMIx_)?(tool_init|tool_attach_to_server|init_as)\([^;]*; expected PMIX_SUCCESS; got PMIX_ERR_UNREACH$|^a rule never fired[^;]*; expected tool_connected |^the job''s ending; expected [^;]*(PMIX_ERR_NOMEM|PMIX_ERR_NOT_SUPPORTED|tool_connected[^;]*); got (fail|error)$'
  severity: major
  kind: bug
  evidence: as new-tool-cannot-connect, since 6.1 has a wire format of its own

- id: resource-block-unknown-to-server
  summary: a resource block fails with PMIX_ERR_UNKNOWN_DATA_TYPE, in place of PMIX_ERR_NOT_SUPPORTED
  cases: alloc/block-*
  side: client
  versions: 6.0.0 on
  peer-versions: 4.2.0 to 5.0.11
  outcome: fail
  signature: '^change_block\(.*got PMIX_ERR_UNKNOWN_DATA_TYPE$'
  severity: minor
  kind: bug
  evidence: >-
    v6.0.0 src/common/pmix_alloc.c packs a PMIX_RESBLOCK_DIRECTIVE, which the server's wire format
    lacks

- id: old-server-cannot-construct
  summary: a group cannot be constructed on a 4.2 server by a later client
  cases: [group/*, deaths/destruct, robustness/group-fails, robustness/node-dies-in-destruct]
  side: server
  versions: 4.2.0 to 4.2.3
  peer-versions: 4.2.4 on
  only-when: the check constructs a group
  outcome: [fail, error]
  signature: '(^|then )([^;]*(construct|call_wait|group\.status|first\.status|yet to enter)[^;]*); expected [^;]*; got PMIX_ERR_(BAD_PARAM|UNPACK_READ_PAST_END_OF_BUFFER)(;|$)|^the job''s ending; expected crash[^;]*; got (fail|error)$'
  severity: major
  kind: change
  evidence: >-
    0e7adccd7 (f8ab7dfc4 in 4.2.4) put the membership into the reply, and the client does not look
    at the server's version

- id: new-client-cannot-construct
  summary: a group cannot be constructed on a 5.0 server by a later client
  cases: [group/*, deaths/destruct, robustness/group-fails, robustness/node-dies-in-destruct]
  side: client
  versions: 6.0.0 on
  peer-versions: 4.2.4 to 5.0.11
  only-when: the check constructs a group
  outcome: [fail, error]
  signature: '(^|then )([^;]*(construct|call_wait|group\.status|first\.status|yet to enter)[^;]*); expected [^;]*; got PMIX_ERR_(UNPACK_FAILURE|UNPACK_READ_PAST_END_OF_BUFFER)(;|$)|^the job''s ending; expected crash[^;]*; got (fail|error)$'
  severity: major
  kind: change
  evidence: >-
    2f225b074 changed the reply to a construct, and the client does not look at the server's version

- id: old-client-cannot-destruct
  summary: a 4.2 client cannot destruct a group on a later server
  cases: [group/*, deaths/destruct, robustness/group-fails, robustness/node-dies-in-destruct]
  side: client
  versions: 4.2.0 to 4.2.3
  peer-versions: 4.2.4 on
  only-when: the check destructs a group
  outcome: [fail, error]
  signature: '(^|then )(destruct\(|a group operation that|a collective that only)[^;]*; expected [^;]*; got PMIX_ERR_(BAD_PARAM|UNPACK_READ_PAST_END_OF_BUFFER)(;|$)|^the job''s ending; expected crash[^;]*; got (fail|error)$'
  severity: major
  kind: change
  evidence: >-
    since 6e0c36837 (264b77b3e in 4.2.4) the server expects the members in the request, and does not
    look at the client's version

- id: construct-reply-ends-destruct
  summary: the reply to one added member's construct ends a neighbour's later destruct, and the others wait for ever
  cases: [group/added-members, group/bootstrap]
  side: server
  versions: 6.0.0 on
  intermittent: true
  patience: 3s
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ in PMIx_Group_destruct;'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_group.c:_grpcbfunc completes every block with the group's name.
    Each added member has a block and an upcall of its own, so the first reply releases them all,
    and the second meets the destruct

- id: old-destruct-wrecks-server
  summary: a destruct with directives by a 4.2 client crashes a later server, or never completes
  cases: [group/upcall-arguments, group/destruct-timeout]
  side: client
  versions: 4.2.0 to 4.2.3
  peer-versions: 4.2.4 on
  outcome: [crash, timeout]
  signature: '^crashed: .*SIGSEGV\) after [^;]*; it was hosting [^;]* in PMIx_Group_destruct_nb[,;]|^hang: [^;]* running: ranks? [-0-9,]+ after PMIx_Group_destruct_nb;'
  severity: critical
  kind: bug
  evidence: as old-client-cannot-destruct; the server reads the directives as the members

- id: old-fence-by-group-name-hangs
  summary: a 4.2 client's fence that names a group never reaches the host of a later server
  cases: group/fence-by-name
  side: client
  versions: 4.2.0 to 4.2.3
  peer-versions: 4.2.4 on
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Fence;'
  explored:
    - {at: 'fence group', shows: '^never completes$', avoid: true}
  severity: critical
  kind: change
  evidence: >-
    0355df7cc took the expansion of a group's name out of the server, and this client has none

- id: old-client-misreads-context-id
  summary: a client of an earlier series gets one context id for two groups
  cases: group/context-id
  side: client
  versions: 4.2.0 to 4.2.3
  peer-versions: 4.2.4 on
  outcome: fail
  signature: '^two live groups have different context ids'
  severity: major
  kind: bug
  evidence: >-
    v4.2.2 src/client/pmix_client_group.c:info_cbfunc reads the id right after the status, where a
    later server has the number of members

- id: 5.0-client-misreads-context-id
  summary: a client of an earlier series gets one context id for two groups
  cases: group/context-id
  side: client
  versions: 4.2.4 to 5.0.11
  peer-versions: 6.0.0 on
  outcome: fail
  signature: '^two live groups have different context ids'
  severity: major
  kind: bug
  evidence: >-
    v5.0.8 src/client/pmix_client_group.c:construct_cbfunc reads the id right after the members, and
    2f225b074 put a flag there

- id: old-client-loses-member-info
  summary: a 4.2 client does not get the members' PMIX_GROUP_INFO from a 5.0 server
  cases: group/member-info
  side: client
  versions: 4.2.0 to 4.2.3
  peer-versions: 4.2.4 to 5.0.11
  outcome: fail
  signature: '^reading "member-info.seat" of remote rank [0-9]+;.*got PMIX_ERR_NOT_FOUND$'
  severity: major
  kind: bug
  evidence: v4.2.2 src/client/pmix_client_group.c:info_cbfunc reads nothing after the context id

- id: old-client-shares-no-group-data
  summary: a construct does not exchange the data of clients of an earlier series
  cases: [group/member-info, group/posted-data]
  side: client
  versions: 4.2.0 to 5.0.11
  peer-versions: 6.0.0 on
  outcome: fail
  signature: '^reading "member-info.seat" of remote rank [0-9]+;.*got PMIX_ERR_NOT_FOUND$|^the card of rank [0-9]+ of .*got PMIX_ERR_NOT_FOUND$'
  severity: major
  kind: change
  evidence: >-
    v6.1.0 src/client/pmix_client_group.c has the client send its data and its PMIX_GROUP_INFO with
    its own id, which earlier clients leave to the server

- id: old-server-misses-undefined-rank
  summary: a get with no rank fails when the server is older than the client
  cases: jobinfo/own-namespace
  side: server
  versions: 5.0.0 to 5.0.6
  peer-versions: 5.0.7 on
  only-when: the client uses the server's shared memory, or asks the server
  outcome: fail
  signature: '^PMIX_NSPACE with a NULL proc;.*got PMIX_ERR_NOT_FOUND$'
  severity: major
  kind: bug
  evidence: >-
    960e72524 changed how both sides fetch a job's data; the same client passes on a 5.0.8 server

- id: old-server-resolves-one-job
  summary: PMIx_Resolve_peers for all jobs lists only the caller's when the server is older than the client
  cases: query/resolve-all-peers
  side: server
  versions: 4.2.0 to 5.0.6
  peer-versions: 5.0.7 on
  only-when: the client's store lacks the other job
  outcome: fail
  signature: '^the peers of all jobs on node0; expected ([^;]*job1:[0-9]+),[^;]*job2:0; got [^;]*job1:[0-9]+$'
  severity: major
  kind: bug
  evidence: >-
    since 942ecf2fe the client leaves this to the server, and falls back on its own store if the
    server is too old

# Laws

- id: topology-file-stays-open
  summary: PMIx_Finalize leaves the shared topology's file open
  cases: law/descriptors-returned/PMIx_Finalize
  shown-in: init/identity
  side: client
  versions: 4.2.3 to 6.1.1
  only-when: the server shares its topology
  outcome: fail
  signature: 'leaves a descriptor open: hwloc\.sm( \(deleted\))?;'
  severity: minor
  kind: bug
  fixed-by: 24188cc32
  evidence: >-
    v6.1.0 src/hwloc/pmix_hwloc.c:pmix_hwloc_setup_topology opens the file to adopt it, and never
    closes it

- id: former-server-stays-connected
  summary: a tool's connection to a server that it has left or switched from outlives its finalize
  cases: law/descriptors-returned/PMIx_tool_finalize
  side: client
  versions: 4.2.0 to 6.1.1
  only-when: the tool has left its first server
  outcome: fail
  signature: 'leaves a descriptor open: socket;'
  severity: minor
  kind: bug
  fixed-by: e72b652de
  evidence: >-
    v6.1.0 src/tool/pmix_tool.c:disc and pmix_tool_retry_set point myserver elsewhere without
    releasing the reference that it held

- id: spawn-edits-applications
  summary: PMIx_Spawn writes its defaults into the caller's applications, which are const
  cases: [law/inputs-unchanged/PMIx_Spawn, law/inputs-unchanged/PMIx_Spawn_nb]
  shown-in: tool/spawn
  side: client
  versions: [4.2.0 to 4.2.8, 5.0.0 to 5.0.1]
  outcome: fail
  signature: "changes the caller's applications"
  severity: major
  kind: bug
  fixed-by: 701fe4350
  evidence: >-
    v4.2.2 src/client/pmix_client_spawn.c:PMIx_Spawn_nb casts the const away, and sets cwd and argv

- id: tool-notify-calls-back-twice
  summary: PMIx_Notify_event in a tool calls back twice
  cases: law/one-callback/PMIx_Notify_event
  side: client
  versions: [4.2.0 to 5.0.9, 6.0.0]
  only-when: the caller is a tool
  outcome: fail
  signature: 'calls back more than once'
  severity: major
  kind: bug
  fixed-by: 336e4f594
  evidence: >-
    v5.0.6 src/event/pmix_event_notification.c:PMIx_Notify_event gives the callback to both
    pmix_server_notify_client_of_event and pmix_notify_server_of_event

- id: external-progress-keeps-event-base
  summary: with PMIX_EXTERNAL_PROGRESS, a finalize leaves the event base open
  cases: law/descriptors-returned/PMIx_server_finalize
  side: client
  versions: 4.2.0 to 6.1.1
  only-when: the host makes the progress
  outcome: fail
  signature: 'leaves a descriptor open: (anon_inode:\[event(poll|fd)\]|pipe);'
  severity: minor
  kind: bug
  fixed-by: 37fa0c84c
  evidence: >-
    v6.1.0 src/runtime/pmix_progress_threads.c:pmix_progress_thread_stop returns before it releases
    the tracker

- id: listener-pipe-stays-open
  summary: a finalize may leave the listener's pipe open
  cases: [law/descriptors-returned/PMIx_server_finalize,
          law/descriptors-returned/PMIx_tool_finalize]
  side: client
  versions: [4.2.0 to 4.2.5, 5.0.0]
  shown-in: hosting/output-by-server
  intermittent: true
  outcome: fail
  signature: 'leaves a descriptor open: pipe;'
  severity: minor
  kind: bug
  fixed-by: 6e8d12dd4
  evidence: >-
    v4.2.2 src/mca/ptl/base/ptl_base_listener.c:listen_thread closes the pipe only if it is in
    select when it is told to stop

- id: lone-tool-notify-fails-and-calls-back
  summary: PMIx_Notify_event in a tool without a server gives an error and calls back
  cases: law/one-callback/PMIx_Notify_event
  side: client
  versions: [4.2.0 to 5.0.9, 6.0.0]
  only-when: the caller is a tool without a server
  outcome: fail
  signature: 'calls back although it does not return PMIX_SUCCESS'
  severity: major
  kind: bug
  fixed-by: 336e4f594
  evidence: >-
    v5.0.8 src/event/pmix_event_notification.c:PMIx_Notify_event starts the local delivery before it
    looks for a connection

# Ways of answering

- id: abort-arguments-freed-early
  summary: the message and targets of an abort are freed when the upcall returns, before the host replies
  cases: answers/abort-later
  side: client
  versions: [4.2.0 to 5.0.8, 6.0.0]
  outcome: fail
  signature: 'copies nothing.*what changed before the reply; expected nothing; got message$'
  severity: major
  kind: bug
  fixed-by: 3b8a72a6a
  evidence: >-
    v6.0.0 src/server/pmix_server_ops.c:pmix_server_abort frees both on its way out

- id: monitor-argument-on-stack
  summary: what is to be monitored reaches the host in a stack variable, which is gone before the reply
  cases: answers/monitor-later
  side: client
  versions: 4.2.0 to 6.0.0
  outcome: fail
  signature: 'copies nothing.*what changed before the reply; expected nothing; got monitor$'
  severity: major
  kind: bug
  evidence: >-
    v6.0.0 src/server/pmix_server_ops.c:pmix_server_monitor passes the address of its local
    `monitor`

- id: destruct-arguments-freed-early
  summary: a destruct's group name and members are freed when the upcall returns
  cases: answers/group-destruct-later
  side: client
  versions: 4.2.4 to 5.0.11
  outcome: fail
  signature: 'copies nothing.*what changed before the reply; expected nothing; got group$'
  severity: major
  kind: bug
  evidence: >-
    v5.0.8 src/server/pmix_server_ops.c:pmix_server_grpdestruct frees both on its way out

- id: credential-info-read-late
  summary: the info that comes with a credential is read after the host's callback has returned
  cases: answers/get-credential-later
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: fail
  signature: 'copies nothing.*the results; expected .*; got the host.s tokenx+='
  severity: major
  kind: bug
  fixed-by: 4f5cfbc71
  evidence: >-
    v6.1.0 src/server/pmix_server.c:cred_cbfunc keeps the pointer, and _cred_cbfunc packs from it
    later

- id: denied-credential-never-answered
  summary: PMIx_Get_credential hangs if the host denies it and gives no credential
  cases: answers/get-credential-failed
  side: client
  versions: 6.1.0 on
  patience: 500ms
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Get_credential_nb;'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server.c:cred_cbfunc copies the credential whatever the status, and drops
    the request when there is none

- id: pull-cannot-be-answered-later
  summary: the server crashes when the host calls back for iof_pull
  cases: [answers/iof-pull-later, answers/iof-pull-failed]
  side: client
  versions: 4.2.0 to 6.1.1
  patience: 500ms
  outcome: [timeout, crash]
  signature: 'stood in for the rank .*SIG(SEGV|ABRT|BUS)\) (in|after) the iof_pull (upcall|reply);|^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in the iof_pull reply;'
  severity: critical
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:pmix_server_iofreg releases the cbdata also when the upcall
    returns PMIX_SUCCESS

- id: notify-cannot-be-answered-later
  summary: the host's callback for notify_event uses freed memory
  cases: [answers/notify-later, answers/notify-failed]
  side: client
  versions: 4.2.0 to 5.0.4
  patience: 500ms
  outcome: [timeout, crash]
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in the notify_event reply;|stood in for the rank .*SIG(SEGV|ABRT|BUS)\) (in|after) the notify_event reply;'
  severity: critical
  kind: bug
  evidence: >-
    v4.2.2 src/mca/prm/base/prm_base_stubs.c:pmix_prm_base_notify takes PMIX_SUCCESS for completion,
    and releases the object whose lock cicbfunc then waits for

- id: local-destruct-asked-twice
  summary: an all-local destruct reaches the host twice with one cbdata, and the second reply crashes the server
  cases: answers/local-group-destruct-*
  side: client
  versions: 4.2.3 to 5.0.11
  patience: 500ms
  outcome: [timeout, crash]
  signature: 'stood in for the rank .*SIG(SEGV|ABRT|BUS)\) (in|after) (the group (upcall|reply)|PMIx_server_deregister_resources);|^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in the group reply;'
  severity: critical
  kind: bug
  evidence: >-
    v5.0.8 src/server/pmix_server_ops.c:pmix_server_grpdestruct goes on to its second upcall if the
    first returns PMIX_SUCCESS

- id: construct-needs-membership
  summary: a construct fails unless the host returns the membership
  cases: [answers/group-construct-later, answers/group-construct-done]
  side: client
  versions: 4.2.4 to 5.0.11
  outcome: fail
  signature: 'Group_construct, answered [^,]*; expected PMIX_SUCCESS; got PMIX_ERR_BAD_PARAM$'
  severity: major
  kind: bug
  evidence: >-
    v5.0.8 src/client/pmix_client_group.c:construct_cbfunc unpacks the members also when the reply
    says that there are none

- id: empty-lookup-never-completes
  summary: a lookup hangs if the host reports success without data
  cases: answers/lookup-done
  side: client
  versions: 4.2.0 to 6.1.1
  patience: 500ms
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Lookup_nb;'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/client/pmix_client_pub.c:wait_lookup_cbfunc returns without calling back when the
    reply has only a status

- id: empty-lookup-reply-is-cut-short
  summary: a lookup hangs if the host calls back with success and no data
  cases: answers/lookup-later
  side: client
  versions: 6.1.0 to 6.1.1
  patience: 500ms
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Lookup_nb;'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server.c:_lkupcbfunc then sends no count, without which
    wait_lookup_cbfunc does not call back

- id: allocation-done-at-once-fails
  summary: an allocation that the host grants by PMIX_OPERATION_SUCCEEDED fails
  cases: answers/allocate-done
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'PMIx_Allocation_request, answered by PMIX_OPERATION_SUCCEEDED; expected PMIX_SUCCESS; got PMIX_ERR_UNPACK_READ_PAST_END_OF_BUFFER$'
  severity: major
  kind: bug
  fixed-by: 5e6429ec8
  evidence: >-
    v6.1.0 src/common/pmix_alloc.c:alloc_cbfunc takes a reply that has only a status for an error

- id: fabric-done-at-once-fails
  summary: a fabric request that the host grants by PMIX_OPERATION_SUCCEEDED fails
  cases: [answers/fabric-register-done, answers/fabric-update-done]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'PMIx_Fabric_(register|update), answered by PMIX_OPERATION_SUCCEEDED; expected PMIX_SUCCESS; got PMIX_ERR_UNPACK_READ_PAST_END_OF_BUFFER$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/client/pmix_client_fabric.c:frecv lets a reply have only a status, and still passes
    on the error of reading further

- id: monitor-passes-on-return-value
  summary: the host's PMIX_OPERATION_SUCCEEDED reaches a monitor's callback in place of PMIX_SUCCESS
  cases: answers/monitor-done
  side: client
  versions: 6.1.0 on
  outcome: fail
  signature: 'PMIx_Process_monitor, answered by PMIX_OPERATION_SUCCEEDED; expected PMIX_SUCCESS; got PMIX_OPERATION_SUCCEEDED$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/common/pmix_monitor.c:pmix_monitor_processing takes every return value but
    PMIX_SUCCESS for an error

- id: own-job-control-passes-on-return-value
  summary: PMIX_OPERATION_SUCCEEDED reaches the callback of the host's own PMIx_Job_control_nb
  cases: answers/job-control-by-host
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: fail
  signature: 'PMIx_Job_control by the host, answered by PMIX_OPERATION_SUCCEEDED; expected PMIX_SUCCESS; got PMIX_OPERATION_SUCCEEDED$'
  severity: minor
  kind: bug
  fixed-by: 68cba0a7b
  evidence: >-
    v6.1.0 src/common/pmix_control.c:_jctrlnb takes every return value but PMIX_SUCCESS for an error

- id: own-request-returns-its-directives
  summary: a host's own job control or monitor request gives stray results if the answer has none
  cases: [answers/job-control-by-host, answers/monitor-by-host]
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: fail
  signature: 'by the host, answered later: the results; expected ; got (answers\.note=|1 entries at NULL)'
  severity: major
  kind: bug
  fixed-by: 68cba0a7b
  evidence: >-
    v6.1.0 src/common/pmix_control.c:acb and pmix_monitor.c:acb leave the count of the directives
    where that of the results belongs

- id: own-push-passes-on-return-value
  summary: PMIX_OPERATION_SUCCEEDED reaches the callback of the host's own PMIx_IOF_push
  cases: answers/iof-push-by-host
  side: client
  versions: 6.1.0 on
  outcome: fail
  signature: 'PMIx_IOF_push by the host, answered by PMIX_OPERATION_SUCCEEDED; expected PMIX_SUCCESS; got PMIX_OPERATION_SUCCEEDED$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/common/pmix_iof.c:exec_push gives the callback whatever push_stdin returned

- id: deregister-status-is-garbage
  summary: PMIx_IOF_deregister gives what a fresh block of the heap held, in place of the host's answer
  cases:
    [answers/iof-deregister-later, answers/iof-deregister-done, answers/iof-deregister-refused,
     answers/iof-deregister-failed]
  side: client
  versions: 4.2.0 to 6.0.0
  outcome: fail
  signature: 'PMIx_IOF_deregister, .*; got status -?[0-9]+$'
  severity: minor
  kind: bug
  evidence: >-
    v5.0.8 src/server/pmix_server.c:iofdereg sends a field that nothing has set, as in
    deregister-status-unset, here in a private server

- id: failed-fence-succeeds-for-second
  summary: a fence that the host fails through the callback succeeds for the second local caller
  cases: answers/fence-failed
  side: client
  versions: 4.2.3 to 6.1.1
  outcome: fail
  signature: 'PMIx_Fence by two, failed by the callback.*; got PMIX_SUCCESS$'
  severity: critical
  kind: bug
  fixed-by: 75d11d40e
  evidence: >-
    v6.1.0 src/server/pmix_server.c:_mdxcbfunc overwrites the status, as in
    fence-error-reaches-one-rank, here in a private server

- id: allocation-denial-loses-reason
  summary: the results of an allocation request that was denied never reach the caller
  cases: answers/allocate-failed
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'PMIx_Allocation_request, failed by the callback, with results: the results; expected .*; got $'
  severity: minor
  kind: bug
  fixed-by: 5e6429ec8
  evidence: >-
    v6.1.0 src/common/pmix_alloc.c:alloc_cbfunc stops reading the reply after a status that is an
    error

- id: monitor-denial-loses-reason
  summary: the results of a monitoring request that was denied never reach the caller
  cases: answers/monitor-failed
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'PMIx_Process_monitor, failed by the callback, with results: the results; expected .*; got $'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/common/pmix_monitor.c:query_cbfunc stops reading the reply after a status that is an
    error

- id: refused-group-forgets-neighbours
  summary: if the group upcall returns an error, only the last local caller hears of it
  cases: [answers/group-construct-refused, answers/group-destruct-refused]
  side: client
  versions: 4.2.0 to 6.1.1
  patience: 500ms
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Group_(construct|destruct)_nb;'
  severity: critical
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_group.c:pmix_server_group releases the operation with the other
    callers unanswered, as pmix_server_grpconstruct and _grpdestruct do up to v5.0.11

- id: refused-local-destruct-forgets-neighbours
  summary: if the upcall of an all-local destruct returns an error, only the last caller hears of it
  cases: answers/local-group-destruct-refused
  side: client
  versions: [4.2.0 to 4.2.2, 6.0.0 to 6.1.1]
  patience: 500ms
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Group_destruct_nb;'
  severity: critical
  kind: bug
  evidence: >-
    as refused-group-forgets-neighbours; the releases between meet local-destruct-asked-twice as
    well

- id: absent-group-forgets-neighbours
  summary: if the host lacks the group slot, only the last local caller hears of it
  cases: answers/group-construct-absent
  side: client
  versions: 4.2.3 to 5.0.11
  patience: 500ms
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Group_construct_nb;'
  severity: major
  kind: bug
  evidence: >-
    v5.0.8 src/server/pmix_server_ops.c:pmix_server_grpconstruct looks for the slot once all have
    called, and releases the tracker with the others unanswered

- id: early-collective-ignores-return-value
  summary: a collective that began before its job's last client was registered hangs unless the upcall returns PMIX_SUCCESS
  cases: [answers/fence-early, answers/connect-early]
  side: client
  versions: 4.2.0 to 6.1.1
  patience: 500ms
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_(Fence|Connect)_nb;'
  severity: major
  kind: bug
  fixed-by: 54c63db9a
  evidence: >-
    v6.1.0 src/server/pmix_server.c:pmix_server_execute_collective drops the return value

- id: collective-after-loss-ignores-return-value
  summary: a collective that a client's death completes hangs unless the upcall returns PMIX_SUCCESS
  cases: [answers/fence-peer-lost, answers/connect-peer-lost]
  side: client
  versions: 4.2.0 on
  patience: 500ms
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_(Fence|Connect)_nb;'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_sendrecv.c:lost_connection releases the tracker with its
    callers unanswered

- id: refusal-wrecks-server
  summary: after client_connected has returned an error, the server hangs, or crashes when the job is deregistered
  cases: answers/init-refused
  side: client
  versions: 4.2.0 to 6.1.1
  patience: 500ms
  outcome: [timeout, crash]
  signature: 'stood in for the rank .*SIG(SEGV|ABRT|BUS)\) (in|after) (PMIx_server_[a-z_]+|the client_connected2? (upcall|reply));|^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in (PMIx_Init|the client_connected2? reply);'
  severity: critical
  kind: bug
  fixed-by: 80dd4e37c
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_connection_hdlr.c:pmix_ptl_base_connection_handler releases the
    rank's record, which its namespace still lists

- id: refusal-in-newer-slot-wrecks-server
  summary: after client_connected2 has returned an error, the server hangs, or crashes when the job is deregistered
  cases: answers/init2-refused
  side: client
  versions: 5.0.8 to 6.1.1
  patience: 500ms
  outcome: [timeout, crash]
  signature: 'stood in for the rank .*SIG(SEGV|ABRT|BUS)\) (in|after) (PMIx_server_[a-z_]+|the client_connected2? (upcall|reply));|^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in (PMIx_Init|the client_connected2? reply);'
  severity: critical
  kind: bug
  fixed-by: 80dd4e37c
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_connection_hdlr.c:pmix_ptl_base_connection_handler releases the
    rank's record, which its namespace still lists; earlier releases only log an error from this
    slot

- id: refused-tool-frees-info
  summary: the server crashes when tool_connected2 returns an error
  cases: answers/tool2-refused
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: crash
  signature: 'stood in for the rank .*SIG(SEGV|ABRT|BUS)\) (in|after) the tool_connected2 (upcall|reply);'
  severity: critical
  kind: bug
  fixed-by: 50c603bf6
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_connection_hdlr.c:process_tool_request unwinds records that it
    has not made or still shares, and releases an info array as an object

- id: lost-tool-crashes-server
  summary: the server crashes if a tool dies before the host has admitted it
  cases: answers/tool-orphaned
  side: client
  versions: 4.2.0 to 6.0.0
  outcome: crash
  signature: 'stood in for the rank .*SIG(SEGV|ABRT|BUS)\) (in|after) (the tool_connected reply|PMIx_server_deregister_resources);'
  severity: critical
  kind: bug
  evidence: >-
    v6.0.0 src/mca/ptl/base/ptl_base_connection_hdlr.c:process_cbfunc, when it cannot send, takes
    the tool's namespace off a list that it is not yet on

- id: lost-client-crashes-server
  summary: a client that dies during its handshake crashes the server, at the latest when its job is deregistered
  cases: answers/init2-unheard
  side: client
  versions: 4.2.0 to 5.0.7
  outcome: crash
  signature: 'stood in for the rank .*SIG(SEGV|ABRT|BUS)\) (in|after) (PMIx_server_deregister_(nspace|resources)|the client_connected2 reply);'
  severity: critical
  kind: bug
  fixed-by: 7b40029f0
  evidence: >-
    v5.0.6 src/mca/ptl/base/ptl_base_connection_hdlr.c:pmix_ptl_base_connection_handler, when it
    cannot send, releases the rank's record and then the peer, which releases it again

- id: late-admission-uses-freed-peer
  summary: the server crashes if a client's job is deregistered before the host has answered client_connected2
  cases: answers/init2-deregistered
  side: client
  versions: 5.0.8 on
  outcome: crash
  signature: 'stood in for the rank .*SIG(SEGV|ABRT|BUS)\) (in|after) (the client_connected2 reply|PMIx_server_(deregister_resources|setup_fork));'
  severity: critical
  kind: bug
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_connection_hdlr.c:pmix_ptl_base_connection_handler keeps the
    peer for the reply without a reference; src/server/pmix_server.c:remove_client releases it, and
    _cnct_complete then takes an index from it and releases it again. On 6.1.0, Valgrind shows
    _cnct_complete reading the block that remove_client freed

- id: lost-tool-raises-sigpipe
  summary: a host that does not ignore SIGPIPE is killed if a tool dies before it is admitted
  cases: answers/tool-orphaned-sigpipe
  side: client
  versions: 4.2.0 on
  outcome: crash
  signature: 'stood in for the rank .*SIGPIPE\) (in|after) (the tool_connected reply|PMIx_server_deregister_resources);'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_connect.c:pmix_ptl_base_send_blocking sends each part of the
    handshake without MSG_NOSIGNAL, and nothing tells a host to ignore the signal

- id: deregistration-frees-held-modex
  summary: the reply to a direct modex uses freed memory if the job was deregistered meanwhile
  cases: answers/get-orphaned
  side: client
  versions: 4.2.0 to 4.2.2
  patience: 500ms
  outcome: [timeout, crash]
  signature: 'stood in for the rank .*SIG(SEGV|ABRT|BUS)\) (in|after) (PMIx_server_finalize|the direct_modex reply);|^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_server_finalize;'
  severity: critical
  kind: bug
  evidence: >-
    v4.2.2 src/server/pmix_server.c:pmix_server_purge_events takes the host's request off its list
    and releases it, and pmix_pending_resolve does both again

- id: overdue-connect-frees-twice
  summary: a reply to a connect that the library has timed out corrupts the server
  cases: answers/connect-overdue
  side: client
  versions: 4.2.0 to 6.1.1
  patience: 2500ms
  outcome: [timeout, crash]
  signature: 'stood in for the rank .*SIG(SEGV|ABRT|BUS)\) (in|after) (PMIx_server_finalize|the (connect|allocate|client_finalized) (upcall|reply));|^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_server_finalize;'
  severity: critical
  kind: bug
  fixed-by: f66c78122
  evidence: >-
    v6.1.0 src/server/pmix_server_connect.c:pmix_server_connect leaves its timer running after the
    upcall, and connect_timeout retires the tracker that the host holds

- id: group-timeout-crashes
  summary: the server crashes when the PMIX_TIMEOUT of a construct expires
  cases: answers/group-construct-overdue
  side: client
  versions: 4.2.0 to 4.2.2
  outcome: crash
  signature: 'stood in for the rank .*SIG(SEGV|ABRT|BUS)\) (in|after) the group (upcall|reply);'
  severity: critical
  kind: bug
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:grp_timeout takes the tracker for a client's request

- id: lost-server-leaves-allocation-waiting
  summary: an allocation or a resource block never completes if the server goes
  cases: [answers/allocate-orphaned, answers/resource-block-orphaned]
  side: client
  versions: 4.2.0 to 6.1.1
  patience: 500ms
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_(Allocation_request|Resource_block_nb);'
  severity: major
  kind: bug
  fixed-by: 4694c6450
  evidence: >-
    v6.1.0 src/common/pmix_alloc.c:alloc_cbfunc and blkcbfunc just return when the connection is
    lost

- id: lost-server-leaves-query-waiting
  summary: a query never completes if the server goes
  cases: answers/query-orphaned
  side: client
  versions: 4.2.0 to 6.1.1
  patience: 500ms
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Query_info;'
  severity: major
  kind: bug
  fixed-by: 68cba0a7b
  evidence: >-
    v6.1.0 src/common/pmix_query.c:query_cbfunc just returns when the connection is lost

- id: lost-server-leaves-update-status-unset
  summary: PMIx_Fabric_update gives success or a stray value if the server goes
  cases: [answers/fabric-update-orphaned, answers/fabric-register-orphaned]
  side: client
  versions: 4.2.0 to 6.1.1
  intermittent: true
  outcome: fail
  signature: 'PMIx_Fabric_(update|register), whose server has gone; expected an error; got '
  severity: minor
  kind: bug
  fixed-by: 69b6b823a
  evidence: >-
    v6.1.0 src/client/pmix_client_fabric.c:frecv wakes the caller without setting its status, so it
    gets what its stack held

- id: lost-server-deregisters-output
  summary: PMIx_IOF_deregister succeeds if the server goes
  cases: answers/iof-deregister-orphaned
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'PMIx_IOF_deregister, whose server has gone; expected an error; got PMIX_SUCCESS$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/common/pmix_iof.c:deregcbfunc takes an empty reply for success

- id: own-registration-calls-back-twice
  summary: the host's own registration for a system event calls back before and after the host's answer
  cases: [answers/register-events-by-host, law/one-callback/PMIx_Register_event_handler]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'PMIx_Register_event_handler by the host, .*: callbacks; expected 1; got 2$|^PMIx_Register_event_handler calls back more than once'
  severity: major
  kind: bug
  fixed-by: 19b0a8adc
  evidence: >-
    v6.1.0 src/event/pmix_event_registration.c:_add_hdlr takes the upcall's PMIX_SUCCESS for
    completion

- id: own-resource-block-calls-back-twice
  summary: the host's own PMIx_Resource_block_nb calls back before and after the host's answer
  cases: answers/resource-block-by-host
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: fail
  signature: 'PMIx_Resource_block by the host, .*: callbacks; expected 1; got 2$'
  severity: major
  kind: bug
  fixed-by: 68cba0a7b
  evidence: >-
    v6.1.0 src/common/pmix_alloc.c:_rbreq calls back whatever the upcall returned

- id: tool-notification-calls-back-twice
  summary: a tool's PMIx_Notify_event calls back twice
  cases: answers/notify-by-tool
  side: client
  versions: [4.2.0 to 5.0.8, 6.0.0]
  outcome: fail
  signature: 'PMIx_Notify_event by a tool, .*: callbacks; expected 1; got 2$'
  severity: major
  kind: bug
  evidence: >-
    v5.0.6 src/event/pmix_event_notification.c:PMIx_Notify_event gives the callback both to the
    local delivery and to the message to the server

- id: own-log-never-completes
  summary: the host's own PMIx_Log_nb never calls back if it lacks the slot
  cases: [answers/log-by-host-absent, states/host.log, states/host.log-nb]
  side: client
  versions: 4.2.0 to 6.0.0
  patience: 500ms
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Log_nb;|^hang: [^;:]*: rank 0 in PMIx_Log;'
  severity: major
  kind: bug
  evidence: >-
    v6.0.0 src/common/pmix_log.c:pmix_log_local_op drops any status by which the log components say
    that they will not call back

- id: unlogged-entry-succeeds
  summary: a log entry that nobody can take gives PMIX_SUCCESS
  cases: answers/log-absent
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'PMIx_Log, with an empty slot; expected an error; got PMIX_SUCCESS$'
  severity: minor
  kind: bug
  fixed-by: 6f3a90b89
  evidence: >-
    v6.1.0 src/mca/plog/base/plog_base_stubs.c:pmix_plog_base_log reports success if no component
    serves the channel

- id: tool-finalize-uses-freed-events
  summary: PMIx_tool_finalize uses the event loop after freeing it
  cases: [answers/tool-admitted, answers/tool2-admitted]
  side: client
  versions: 5.0.0 to 6.1.1
  outcome: crash
  signature: 'a client of the private server .*SIG(SEGV|ABRT|BUS)\) in PMIx_tool_finalize;'
  severity: major
  kind: bug
  fixed-by: 5fc2e3ded
  evidence: >-
    v6.1.0 src/tool/pmix_tool.c:PMIx_tool_finalize releases its server's peer, which deletes that
    peer's events, after pmix_rte_finalize. It crashes if the heap overwrites what is freed

- id: tool-finalize-uses-freed-events-everywhere
  summary: PMIx_tool_finalize uses the event loop after freeing it
  cases: [cycles/tool, events/*, hosting/*, iof/*, launcher/*, robustness/tool-*,
          states/*tool.finalize, tool/*, answers/*, arguments/*tool*, attributes/*, life/*,
          explored/*tool*]
  side: client
  versions: 5.0.0 to 6.1.1
  memcheck: true
  outcome: [crash, fail]
  signature: '(a client of the private server|the process that stood in for the rank) was killed by .*SIG(SEGV|BUS)\) in PMIx_tool_finalize;|^at the tool, PMIx_Finalize ends the tool, which was killed by .*SIG(SEGV|BUS)\);'
  explored:
    - at: 'finalize|attach by-tool|attach memcheck'
      shows: '^ends the tool, which was killed by .*SIG(SEGV|BUS)'
      avoid: true
  severity: major
  kind: bug
  fixed-by: 5fc2e3ded
  evidence: >-
    as tool-finalize-uses-freed-events, for every tool that has a server

- id: launcher-walks-freed-child
  summary: a launcher that finalizes before its child ends reads that child's freed record
  cases: launcher/fork-outlives-launcher
  side: client
  versions: 4.2.0 to 4.2.9
  memcheck: true
  outcome: crash
  signature: 'stood in for the rank was killed by .*SIG(SEGV|BUS)\) in PMIx_tool_finalize;'
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/tool/pmix_tool.c:PMIx_tool_finalize walks the list of children with
    PMIX_LIST_FOREACH, while kill_proc takes each child off the list, and it is freed

- id: blocking-pull-leaves-timer
  summary: finalizing within a second of a blocking PMIx_IOF_pull uses freed memory
  cases: [answers/iof-pull-done, answers/iof-pull-refused, answers/iof-pull-by-host]
  side: client
  versions: 6.1.0 to 6.1.1
  intermittent: true
  outcome: crash
  signature: 'a client of the private server .*SIG(SEGV|ABRT|BUS)\) in PMIx_Finalize;|stood in for the rank .*SIG(SEGV|ABRT|BUS)\) in PMIx_server_finalize;'
  severity: major
  kind: bug
  fixed-by: 6878ceec0
  evidence: >-
    v6.1.0 src/common/pmix_iof.c:PMIx_IOF_pull sets a timer inside its request, which
    pmix_rte_finalize frees before the event loop

- id: abort-leaks-message
  summary: the server keeps each abort's message
  cases: answers/abort-repeated
  side: client
  versions: [5.0.9 to 5.0.11, 6.1.0 to 6.1.1]
  outcome: fail
  signature: 'heap gains with each .*; got server [0-9]{1,2} when served, server [0-9]{1,2} when denied$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:pmix_server_abort unpacks it into a field that the
    destructor does not free

- id: fence-leaks-buffers
  summary: the server keeps some buffers of each fence
  cases: answers/fence-repeated
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'heap gains with each .*; got server [0-9]{1,3} when served, server [0-9]{1,3} when denied$'
  severity: minor
  kind: bug
  fixed-by: 165c63c7f
  evidence: >-
    v6.1.0 src/server/pmix_server_fence.c:pmix_server_collect_data does not release a rank's emptied
    buffer

- id: denied-get-leaks-request
  summary: the server keeps its record of each direct modex that the host denies
  cases: answers/get-repeated
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'heap gains with each .*; got server [0-9]{1,4} when denied$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_get.c:pmix_server_get does not release the key, nor the request
    that defer_response made

- id: lookup-leaks-keys
  summary: a client keeps the keys of each blocking lookup, and from 6.1 the server keeps the values
  cases: answers/lookup-repeated
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'heap gains with each .*; got (server [0-9]{1,4} when served, )?client [0-9]{1,2} when served, (server [0-9]{1,4} when denied, )?client [0-9]{1,2} when denied$'
  severity: minor
  kind: bug
  fixed-by: 7e08045ca
  evidence: >-
    v6.1.0 src/client/pmix_client_pub.c:PMIx_Lookup does not free the list that it builds; the
    server's part is lookup-leaks-values

- id: spawn-leaks-arguments
  summary: a client keeps a copy of the applications and directives of each spawn
  cases: answers/spawn-repeated
  side: client
  versions: 5.0.4 to 6.1.1
  outcome: fail
  signature: 'heap gains with each .*; got client [0-9]{1,4} when denied$'
  severity: minor
  kind: bug
  fixed-by: 2fd6fe56b
  evidence: >-
    v6.1.0 src/client/pmix_client_spawn.c:PMIx_Spawn_nb does not mark its copies as its own

- id: disconnect-leaks-participants
  summary: the server keeps the participants of each disconnect
  cases: answers/disconnect-repeated
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'heap gains with each .*; got server [0-9]{1,3} when served$'
  severity: minor
  kind: bug
  fixed-by: f66c78122
  evidence: >-
    v6.1.0 src/server/pmix_server_connect.c:pmix_server_disconnect never frees the array that it
    unpacks

- id: denied-registration-stays
  summary: the server keeps each event registration that the host denies
  cases: answers/register-events-repeated
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'heap gains with each .*; got server [0-9]{1,3} when denied$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:pmix_server_register_events lists the client for the code
    before the upcall, and does not take it off again

- id: uncached-event-is-cached
  summary: a client keeps the events that it raises with PMIX_EVENT_DO_NOT_CACHE
  cases: answers/notify-repeated
  side: client
  versions: 4.2.0 to 4.2.2
  outcome: fail
  signature: 'heap gains with each .*; got client [0-9]{1,4} when served, client [0-9]{1,4} when denied$'
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/event/pmix_event_notification.c:pmix_notify_server_of_event caches every event

- id: denied-query-leaks-request
  summary: the server keeps a record of each query that the host refuses
  cases: answers/query-repeated
  side: client
  versions: 4.2.0 to 4.2.4
  outcome: fail
  signature: 'heap gains with each .*; got server [0-9]{1,4} when denied$'
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/common/pmix_query.c:request_help does not release its caddy when the upcall returns
    an error

- id: query-leaks-on-both-sides
  summary: the server and the client keep a part of every query
  cases: answers/query-repeated
  side: client
  versions: 4.2.5 to 6.1.1
  outcome: fail
  signature: 'heap gains with each .*; got server [0-9]{1,4} when served, client [0-9]{1,4} when served, server [0-9]{1,4} when denied, client [0-9]{1,4} when denied$'
  severity: major
  kind: bug
  fixed-by: a5bf76c97
  evidence: >-
    v6.1.0 src/common/pmix_query.c:pmix_parse_localquery copies the queries into a list that nothing
    frees, in both; see also query-leaks-qualifiers

- id: resolving-leaks-a-value
  summary: a client keeps a fetched value each time that it resolves peers or nodes
  cases: [answers/resolve-peers-repeated, answers/resolve-nodes-repeated]
  side: client
  versions: 5.0.0 to 5.0.6
  outcome: fail
  signature: 'heap gains with each .*; got client [0-9]{1,2} when served, client [0-9]{1,2} when denied$'
  severity: minor
  kind: bug
  fixed-by: 6059b19b8
  evidence: >-
    v5.0.6 src/client/pmix_client_get.c:get_data takes the value out of the entry that the datastore
    made, and does not free the rest

- id: log-leaks-arguments
  summary: the server keeps the data and directives of each log request
  cases: [answers/log-repeated, answers/log2-repeated]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'heap gains with each .*; got server [0-9]{1,4} when served, server [0-9]{1,4} when denied$'
  severity: major
  kind: bug
  fixed-by: 149b58edb
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:pmix_server_log, as in log-leaks-messages, here in a private
    server

- id: monitor-leaks-argument
  summary: the server keeps what each request asks it to monitor
  cases: answers/monitor-repeated
  side: client
  versions: 4.2.0 to 6.0.0
  outcome: fail
  signature: 'heap gains with each .*; got server [0-9]{1,2} when served, server [0-9]{1,2} when denied$'
  severity: minor
  kind: bug
  evidence: >-
    v6.0.0 src/server/pmix_server_ops.c:pmix_server_monitor destructs `monitor` only after an error

- id: monitor-leaks-directives
  summary: the server keeps the directives of each monitoring request
  cases: answers/monitor-repeated
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: fail
  signature: 'heap gains with each .*; got server [0-9]{1,4} when served, server [0-9]{1,4} when denied$'
  severity: minor
  kind: bug
  fixed-by: 6b4a6e33f
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:pmix_server_monitor unpacks them into a field that nothing
    frees

- id: monitor-leaks-request
  summary: the server keeps the monitor of each request that goes to the host
  cases: answers/monitor-repeated
  side: client
  versions: 7.0.0 on
  outcome: fail
  signature: 'heap gains with each .*; got server [0-9]{1,3} when served, server [0-9]{1,3} when denied$'
  severity: minor
  kind: bug
  evidence: >-
    494e9d9d0 src/common/pmix_monitor.c:acb puts the host's results in place of the monitor that the
    request owns, without freeing that

- id: denied-pull-leaks-request
  summary: the server and the client keep each pull that the host refuses
  cases: answers/iof-pull-repeated
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'heap gains with each .*; got server [0-9]{1,4} when denied, client [0-9]{1,3} when denied$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:pmix_server_iofreg and src/common/pmix_iof.c:myregcbfunc
    leave it in their tables of requests

- id: pull-leaks-directives
  summary: the server keeps the directives of each pull and its deregistration, and up to 6.0 the client keeps the pull
  cases: answers/iof-deregister-repeated
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'heap gains with each .*; got server [0-9]{1,4} when served(, client [0-9]{1,3} when served)?$'
  severity: minor
  kind: bug
  fixed-by: 75d11d40e
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:pmix_server_iofreg and _iofdereg do not mark what they
    unpack as their own, and _iofreg does not release the client's message

- id: denied-push-leaks-input
  summary: the server keeps a part of each push that the host denies
  cases: answers/iof-push-repeated
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'heap gains with each .*; got server [0-9]{1,3} when denied$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:pmix_server_iofstdin leaves its directives to stdcbfunc,
    which does not run after a refusal

- id: groups-are-never-freed
  summary: the server keeps 10 KiB or more for each group that was constructed and destructed
  cases: answers/group-cycles
  side: client
  versions: [4.2.0 to 4.2.2, 6.0.0 to 6.1.1]
  outcome: fail
  signature: 'heap gains with each .*; got server [0-9]{4,5} when served$'
  severity: major
  kind: bug
  fixed-by: a65d77aeb
  evidence: >-
    v6.1.0 src/server/pmix_server_group.c has each tracker and its block retain one another; v4.2.2
    src/server/pmix_server_ops.c:pmix_server_grpconstruct does not free what it unpacks and collects

- id: groups-leak-arguments
  summary: each construct and destruct leaves memory behind, in the server and in some releases in the client
  cases: [answers/group-construct-repeated, answers/group-destruct-repeated]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'heap gains with each .*; got server [0-9]{3,5} when served(, (server|client) [0-9]{1,5} when (served|denied))*$'
  severity: minor
  kind: bug
  fixed-by: 0bf3c7467
  evidence: >-
    v5.0.6 src/server/pmix_server_ops.c:pmix_server_grpconstruct does not free the members, nor
    src/client/pmix_client_group.c:construct_cbfunc its results; see also groups-are-never-freed

- id: fabric-leaks-request
  summary: the server keeps the message of each fabric request, and up to 6.1 an update drops the client's earlier info
  cases: [answers/fabric-register-repeated, answers/fabric-update-repeated]
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'heap gains with each .*; got server [0-9]{1,3} when served(, server [0-9]{1,3} when denied|, client [0-9]{1,4} when served)?$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:pmix_server_fabric_register and _update retain the caddy
    once more than the reply releases it, and src/client/pmix_client_fabric.c:frecv overwrites the
    info

- id: session-control-leaks-results
  summary: a blocking session control keeps its results, and the server the directives of a refused one
  cases: answers/session-control-repeated
  side: client
  versions: 6.0.0 to 6.1.1
  outcome: fail
  signature: 'heap gains with each .*; got client [0-9]{1,4} when served, server [0-9]{1,3} when denied, client [0-9]{1,3} when denied$'
  severity: minor
  kind: bug
  fixed-by: 74a45118f
  evidence: >-
    v6.1.0 src/common/pmix_session.c:myinfocbfunc ignores the release function, and
    src/server/pmix_server_ops.c:pmix_server_session_ctrl frees nothing after an error

- id: resource-block-leaks-request
  summary: the server keeps each resource block request
  cases: answers/resource-block-repeated
  side: client
  versions: 6.0.0 to 6.1.1
  outcome: fail
  signature: 'heap gains with each .*; got server [0-9]{1,4} when served, server [0-9]{1,4} when denied$'
  severity: minor
  kind: bug
  fixed-by: f66c78122
  evidence: >-
    v6.1.0 src/server/pmix_server.c:_resopcbfunc returns before its cleanup, and pmix_server_resblk
    does not mark what it unpacks as its own

# Support functions
- id: status-strings-missing
  summary: two event codes have no string
  cases: support/string-of-status
  side: client
  versions: 4.2.2
  outcome: fail
  signature: '^the constants without a string.*got -56 -151$'
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/util/pmix_error.c has no entry for PMIX_PROCESS_SET_DELETE or PMIX_MODEL_RESOURCES

- id: array-types-not-loaded
  summary: arrays of twelve integer-like types cannot be loaded or transferred
  cases:
    [support/load-proc-state-array, support/load-job-state-array, support/load-link-state-array,
     support/load-alloc-directive-array, support/load-locality-array,
     support/load-device-type-array, support/load-storage-*-array, support/load-data-type-array,
     support/load-iof-channel-array, support/xfer-proc-state-array, support/xfer-job-state-array,
     support/xfer-link-state-array, support/xfer-alloc-directive-array, support/xfer-locality-array,
     support/xfer-device-type-array, support/xfer-storage-*-array, support/xfer-data-type-array,
     support/xfer-iof-channel-array]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^the result of PMIx_Value_load;.*got PMIX_DATA_ARRAY NULL$|^PMIx_Value_xfer;.*got PMIX_ERR_UNKNOWN_DATA_TYPE$'
  severity: major
  kind: bug
  fixed-by: 69528fb6d
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_tma.h:pmix_bfrops_base_tma_copy_darray has no case for
    them, and pmix_bfrops_base_value_load hides its error

- id: loaded-proc-info-loses-state
  summary: loading a pmix_proc_info_t drops its state
  cases: support/load-proc-info
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^the result of PMIx_Value_load;.*state 50; got .* state 0$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_fns.c:pmix_bfrops_base_value_load copies every other
    member

- id: empty-coord-copy-unset
  summary: the copy of a coordinate without dimensions holds a stray pointer
  cases: [support/load-blank-coord, support/xfer-blank-coord, support/copy-blank-coord]
  side: client
  versions: 4.2.2
  only-when: that memory does not happen to be zero
  intermittent: true
  outcome: crash
  signature: '^was killed by .*SIG(SEGV|ABRT|BUS)\) in PMIx_Value_destruct;'
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/mca/bfrops/base/bfrop_base_copy.c:fill_coord leaves `coord` unset in memory from
    malloc

- id: empty-coord-load-unset
  summary: a value loaded with a coordinate without dimensions holds a stray pointer
  cases: [support/load-blank-coord, support/xfer-blank-coord]
  side: client
  versions: 4.2.3 to 6.1.1
  memcheck: true
  outcome: crash
  signature: '^was killed by .*SIG(SEGV|BUS)\) in PMIx_Value_destruct;'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_tma.h:pmix_bfrops_base_tma_fill_coord leaves `coord` unset
    in memory from malloc

- id: unload-shares-bytes
  summary: PMIx_Value_unload gives the value's own bytes, and no copy
  cases: support/unload-bytes
  side: client
  versions: 4.2.0 to 6.0.0
  outcome: fail
  signature: '^the bytes unloaded are a copy;'
  severity: minor
  kind: bug
  fixed-by: 0ca2d6c6a
  evidence: >-
    v6.0.0 src/mca/bfrops/base/bfrop_base_fns.c:pmix_bfrops_base_value_unload returns
    kv->data.bo.bytes

- id: unload-needs-storage
  summary: PMIx_Value_unload allocates nothing for a simple type
  cases: support/unload-allocates
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^PMIx_Value_unload.*got PMIX_ERR_BAD_PARAM$'
  severity: minor
  kind: deliberate
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_fns.c:pmix_bfrops_base_value_unload refuses a NULL *data
    for the types that it lists as simple

- id: copy-lacks-types
  summary: PMIx_Data_copy knows neither a double nor a data type
  cases: [support/copy-double-array, support/copy-data-type-array]
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^PMIx_Data_copy.*got PMIX_ERR_UNKNOWN_DATA_TYPE$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_copy.c:pmix_bfrops_base_std_copy is registered for both,
    and has a case for neither

- id: app-copy-needs-command
  summary: PMIx_Data_copy crashes on an application without a command
  cases: support/copy-blank-app
  side: client
  versions: 4.2.0 on
  outcome: crash
  signature: '^was killed by .*SIG(SEGV)\) in PMIx_Data_copy;'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_copy.c:pmix_bfrops_base_copy_app passes a NULL cmd to
    strdup

- id: app-copy-flags-unset
  summary: the copy of an application has stray flags on its directives
  cases: support/copy-app-array
  side: client
  versions: 4.2.0 on
  only-when: the stray flags include PMIX_INFO_REQD
  intermittent: true
  outcome: fail
  signature: '^the result of PMIx_Data_copy;.*got .*"number" \(required\)'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_copy.c:pmix_bfrops_base_copy_app takes the directives from
    malloc, and sets only their keys and values

- id: query-copy-pointers-unset
  summary: the copy of a query without keys or qualifiers holds stray pointers
  cases: support/copy-blank-query
  side: client
  versions: 4.2.0 on
  only-when: that memory does not happen to be zero
  intermittent: true
  outcome: [crash, fail]
  signature: '^was killed by .*SIG(SEGV|ABRT|BUS)\) (after PMIx_Data_copy|in PMIx_Value_destruct);|^the result of PMIx_Data_copy;'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_copy.c:pmix_bfrops_base_copy_query leaves both unset in
    memory from malloc

- id: distant-time-print-crashes
  summary: printing a time that has no calendar date crashes
  cases: [support/print-time, support/print-time-array]
  side: client
  versions: 4.2.0 on
  outcome: crash
  signature: '^was killed by .*SIG(SEGV)\) in PMIx_Data_print;'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_print.c:pmix_bfrops_base_print_time does not check for
    NULL from the C library

- id: app-not-printed
  summary: PMIx_Data_print succeeds for an application, and gives no text
  cases: [support/print-app-array, support/print-blank-app]
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^the printout;.*got NULL$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_print.c:pmix_bfrops_base_print_app is empty

- id: empty-array-not-printed
  summary: an empty array cannot be printed
  cases: support/print-empty-array
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^PMIx_Data_print;.*got PMIX_ERR_OUT_OF_RESOURCE$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_print.c:pmix_bfrops_base_print_darray starts with an
    error, which only an element clears

- id: proc-info-compare-crashes
  summary: comparing two pmix_proc_info_t without host names crashes
  cases: support/compare-blank-proc-info
  side: client
  versions: 4.2.2
  outcome: crash
  signature: '^was killed by .*SIG(SEGV)\) in PMIx_Value_compare;'
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/mca/bfrops/base/bfrop_base_cmp.c:cmp_proc_info passes two NULLs to strcmp

- id: array-size-unset
  summary: PMIx_Value_get_size adds to what its result held before, for some arrays
  cases:
    [support/size-command-array, support/size-directives-array, support/size-data-type-array,
     support/size-iof-channel-array, support/size-info-array, support/size-value-array,
     support/size-pdata-array, support/size-app-array, support/size-query-array,
     support/size-nested-array, support/size-empty-array, support/size-blank-value,
     support/size-blank-pdata, support/size-blank-app, support/size-blank-query]
  side: client
  versions: 5.0.0 on
  outcome: fail
  signature: '^the size covers the data'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_fns.c:get_darray_size never sets *sz for these types, and
    PMIx_Value_get_size adds to it

- id: coord-create-sets-one
  summary: PMIx_Coord_create initializes only the first coordinate
  cases: support/create-coord
  side: client
  versions: 5.0.0 to 6.1.1
  outcome: fail
  signature: '^(a new structure''s pointer is NULL|every member is initialized);'
  severity: minor
  kind: bug
  fixed-by: 4f1ba575d
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_tma.h:pmix_bfrops_base_tma_coord_create has no loop

- id: topology-array-not-created
  summary: PMIx_Data_array_create gives an empty array for topologies
  cases: support/create-array-of-topology
  side: client
  versions: 5.0.0 to 6.1.1
  outcome: fail
  signature: '^the array''s size; expected 3; got 0$'
  severity: minor
  kind: bug
  fixed-by: 69528fb6d
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_tma.h:pmix_bfrops_base_tma_data_array_construct has no
    case for PMIX_TOPO

- id: node-pid-array-unknown
  summary: an array of pmix_node_pid_t cannot be created or copied
  cases: [support/create-array-of-node-pid, support/newer-array-of-node-pid]
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: fail
  signature: '^the array''s size; expected 3; got 0$|^PMIx_Value_load gives data;'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_tma.h has no case for PMIX_NODE_PID

- id: node-pid-not-transferred
  summary: a pmix_node_pid_t value cannot be transferred
  cases: support/newer-node-pid
  side: client
  versions: 6.1.0 on
  outcome: fail
  signature: '^PMIx_Value_xfer.*got PMIX_ERROR$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_tma.h:pmix_bfrops_base_tma_value_xfer has no case for
    PMIX_NODE_PID

- id: node-pid-not-printed
  summary: an array of pmix_node_pid_t has no string
  cases: support/newer-array-of-node-pid
  side: client
  versions: 7.0.0 on
  outcome: fail
  signature: '^PMIx_Value_string gives a string;'
  severity: minor
  kind: bug
  evidence: >-
    494e9d9d0 src/mca/bfrops/base/bfrop_base_print.c:pmix_bfrops_base_print_nodepid returns the
    length of its text as a status

- id: truth-not-abbreviated
  summary: PMIx_Value_true does not know "t", which its header names
  cases: support/utility-truth
  side: client
  versions: 5.0.0 to 5.0.11
  outcome: fail
  signature: '^the truth of PMIX_STRING "t"; expected 0; got 2$'
  severity: minor
  kind: bug
  evidence: >-
    v5.0.8 src/mca/bfrops/base/bfrop_base_tma.h:pmix_bfrops_base_tma_value_true compares with the
    whole word

- id: number-conversions-wrap
  summary: PMIx_Value_get_number lets some integers wrap round
  cases: [support/number-from-int16, support/number-from-int32, support/number-from-int64]
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: fail
  signature: '^int(16 -1 as size|32 40000 as uint8|64 3000000000 as pid);'
  severity: minor
  kind: bug
  fixed-by: 6da044b9b
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_get_number.c: check_int16, check_int32 and check_int64
    each lack the right bound for one target

- id: double-conversion-wraps
  summary: PMIx_Value_get_number turns a large double into a wrong unsigned int
  cases: support/number-from-double
  side: client
  versions: 6.1.0 on
  outcome: fail
  signature: '^double 5000000000 as uint;'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_get_number.c:check_double does not hold the number against
    UINT_MAX

- id: cpuset-string-written-to
  summary: PMIx_Parse_cpuset_string writes to its constant string
  cases: support/host-cpuset-constant
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: '^the process that stood in for the rank was killed by .*SIG(SEGV)\) in PMIx_Parse_cpuset_string;'
  severity: minor
  kind: bug
  fixed-by: 49cf9cce3
  evidence: >-
    v6.1.0 src/hwloc/pmix_hwloc.c:pmix_hwloc_parse_cpuset_string puts a NUL in place of the colon

- id: cpuset-not-packed
  summary: a cpuset cannot be packed
  cases: support/host-cpuset-travels
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^PMIx_Data_pack.*got PMIX_ERROR$'
  severity: major
  kind: bug
  fixed-by: a251fe0bf
  evidence: >-
    v6.1.0 src/hwloc/pmix_hwloc_datatype.c:pmix_hwloc_pack_cpuset takes the length from
    hwloc_bitmap_list_asprintf for an error

- id: topology-source-status-internal
  summary: PMIx_Load_topology gives an internal status for an unknown source
  cases: support/host-topology-other-source
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^PMIx_Load_topology.*got status -1366$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/hwloc/pmix_hwloc.c:pmix_hwloc_load_topology returns PMIX_ERR_TAKE_NEXT_OPTION, and
    its caller passes that on

- id: locality-lacks-source
  summary: a locality string does not start with its source
  cases: support/host-locality-source
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^the start of the locality string;.*got SK0:L3$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/hwloc/pmix_hwloc.c:pmix_hwloc_generate_locality_string adds no prefix

- id: relative-locality-fails
  summary: PMIx_Get_relative_locality never succeeds
  cases: support/host-locality-relative
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^PMIx_Get_relative_locality;.*got status -1366$'
  severity: major
  kind: bug
  fixed-by: 074f9fa1b
  evidence: >-
    v6.1.0 src/hwloc/pmix_hwloc.c:pmix_hwloc_get_relative_locality refuses the strings that the
    library makes, and returns PMIX_ERR_TAKE_NEXT_OPTION for all others too

- id: distance-by-id-needs-type
  summary: PMIx_Compute_distances finds no device by its id alone
  cases: support/host-distances-by-id
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^computing distances;.*got PMIX_ERR_UNREACH$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/hwloc/pmix_hwloc.c:pmix_hwloc_compute_distances searches no type of device if the
    directives name none

- id: cpuset-needs-topology
  summary: PMIx_Get_cpuset crashes a client that has not loaded the topology
  cases: support/client-cpuset
  side: client
  versions: 4.2.2
  outcome: crash
  signature: 'a client of the private server was killed by .*SIG(SEGV)\) in PMIx_Get_cpuset;'
  severity: major
  kind: bug
  evidence: >-
    v4.2.2 src/hwloc/pmix_hwloc.c:pmix_hwloc_get_cpuset passes a NULL topology to hwloc

- id: external-progress-init-hangs
  summary: PMIx_server_init hangs with PMIX_EXTERNAL_PROGRESS
  cases: support/progress
  side: client
  versions: [4.2.0 to 5.0.8, 6.0.0]
  outcome: timeout
  signature: '^hang: [^;:]*: rank 0 (last seen )?in PMIx_server_init;'
  severity: major
  kind: bug
  evidence: >-
    v6.0.0 src/server/pmix_server.c:PMIx_server_init waits for the registration of its debugger
    handler, which nothing progresses

- id: external-progress-finalize-hangs
  summary: PMIx_server_finalize hangs with PMIX_EXTERNAL_PROGRESS
  cases: support/progress
  side: client
  versions: 5.0.11
  outcome: timeout
  signature: '^hang: [^;:]*: rank 0 (last seen )?in PMIx_server_finalize;'
  severity: minor
  kind: bug
  evidence: >-
    v5.0.11 src/server/pmix_server.c:PMIx_server_finalize waits for an event that nothing progresses

# A host's own calls
- id: resource-deregistered-once
  summary: a resource that was registered twice outlives its deregistration
  cases: hosting/resource-registered-twice
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^reading the deregistered resource;.*got PMIX_SUCCESS$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server.c:_register_resources adds a second entry, and
    _deregister_resources removes only the first

- id: resource-qualifiers-ignored
  summary: deregistering one node's device removes another node's data
  cases: hosting/resource-of-one-node
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^the device of the node that was not named;.*got PMIX_ERR_NOT_FOUND$'
  severity: major
  kind: bug
  fixed-by: 58fe65fdd
  evidence: >-
    v6.1.0 src/server/pmix_server.c:_deregister_resources removes the first entry with the key,
    whatever it holds

- id: set-status-unset
  summary: defining or deleting a process set gives a stray value as its status
  cases: hosting/set-redefined
  side: client
  versions: 4.2.2
  only-when: the caller's stack does not happen to hold zero there
  intermittent: true
  outcome: error
  signature: 'PMIx_server_define_process_set.*; expected PMIX_SUCCESS; got '
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/server/pmix_server.c:PMIx_server_define_process_set returns cd.lock.status, which
    psetdef never sets

- id: collected-job-info-empty
  summary: PMIx_server_collect_job_info gives an empty buffer
  cases: hosting/collect-job-info
  side: client
  versions: 6.0.0 to 6.1.1
  outcome: fail
  signature: '^the data names first.job;'
  severity: major
  kind: bug
  fixed-by: 0b70ecd22
  evidence: >-
    v6.1.0 src/server/pmix_server_fence.c:_collect_job_info packs into a local object in place of
    its caller's

- id: own-parameters-not-harvested
  summary: PMIx_server_setup_application no longer harvests PMIX_MCA_ variables
  cases: [hosting/setup-variables, hosting/setup-all]
  side: client
  versions: 7.0.0 on
  outcome: fail
  signature: '^PMIX_MCA_invented;.*got not harvested$'
  severity: major
  kind: bug
  evidence: >-
    since 13cce5a91 pmix_util_harvest_envars needs a star to match a prefix, and
    src/mca/pmdl/base/pmdl_base_stubs.c:pmix_pmdl_base_harvest_envars gives none

- id: server-output-directives-lost
  summary: output directives in the settings of a server have no effect
  cases:
    [hosting/server-merged, hosting/server-tag, hosting/server-rank, hosting/server-time,
     hosting/server-xml]
  side: client
  versions: 4.2.2
  outcome: fail
  signature: '^the standard output;.*got "one\\ntwo\\nthree\\n"$'
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/runtime/pmix_init.c:pmix_rte_init clears pmix_globals.iof_flags after it has read
    them

- id: output-needs-gateway
  summary: a server that is no gateway crashes when it writes output
  cases: hosting/server-no-gateway
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: '^the process that stood in for the rank was killed by .*SIG(SEGV)\) (in|after) PMIx_server_(IOF_deliver|finalize);'
  severity: critical
  kind: bug
  fixed-by: 2978c48b0
  evidence: >-
    v6.1.0 src/server/pmix_server.c:PMIx_server_init turns local output on for every server, and
    makes its sinks only for a gateway

- id: partial-lines-mixed
  summary: one stream's partial line is joined to the output of another
  cases:
    [hosting/job-two-ranks-split, hosting/job-two-channels-split, hosting/spawn-two-ranks-split]
  side: client
  versions: [4.2.0 to 5.0.8, 6.0.0 to 6.1.0]
  outcome: fail
  signature: '^the standard output;.*got "(abc\\nd|c)\\n"$'
  severity: major
  kind: bug
  fixed-by: 9a5c62d07
  evidence: >-
    v6.1.0 src/common/pmix_iof.c:pmix_iof_write_output takes a residual whose source or channel
    matches, in place of both

- id: output-stalls-after-end
  summary: once one stream has ended, nothing more is written to the console until finalizing
  cases: hosting/job-after-an-end
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: timeout
  signature: '^hang: [^;:]*: rank 0 (last seen )?in the wait for pulled output;'
  severity: major
  kind: bug
  fixed-by: 3ceace411
  evidence: >-
    v6.1.0 src/common/pmix_iof.c:pmix_iof_write_handler returns at an empty write with `pending`
    still set

- id: xml-output-padded
  summary: XML output holds NUL bytes
  cases: hosting/job-xml-unpadded
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^the standard output;.*got .*&#010;\\0</stdout>'
  severity: minor
  kind: bug
  fixed-by: 8af9f0379
  evidence: >-
    v6.1.0 src/common/pmix_iof.c:pmix_iof_prep_output writes the whole of a buffer that it made too
    large

- id: xml-output-misescaped
  summary: XML output has "&ap;" for an ampersand, and negative character numbers
  cases: [hosting/job-xml-escapes, hosting/job-xml-utf8]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^the standard output;.*got .*(&ap;|&#-61;)'
  severity: minor
  kind: bug
  fixed-by: 8af9f0379
  evidence: >-
    v6.1.0 src/common/pmix_iof.c:pmix_iof_prep_output leaves out the m, and prints a signed char

- id: xml-detailed-tag-malformed
  summary: XML output with detailed tags is not XML
  cases: hosting/job-xml-detailed-tag
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^the standard output;.*got .*rank="0"\["here":'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/common/pmix_iof.c:pmix_iof_prep_output puts the host and pid in the tag, after a
    bracket

- id: output-pattern-not-expanded
  summary: an output file's pattern keeps its %n and %r
  cases: hosting/job-file-pattern
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^the file 0-of-job.*got no such file$|^PMIx_server_IOF_deliver;.*got PMIX_ERR_IOF_FAILURE$'
  severity: major
  kind: bug
  fixed-by: 4a2cd760b
  evidence: >-
    v6.1.0 src/common/pmix_iof.c:pmix_iof_setup appends ".pattern.out" to the pattern; 5.0.6 to
    6.0.0 fail earlier, as in output-file-folder-exists

- id: output-file-folder-exists
  summary: output cannot go to a file in a folder that exists
  cases:
    [hosting/job-file, hosting/job-file-only, hosting/job-file-merged, hosting/job-file-fixed-name]
  side: client
  versions: [5.0.6 to 5.0.8, 6.0.0]
  outcome: fail
  signature: '^PMIx_server_IOF_deliver;.*got PMIX_ERR_IOF_FAILURE$'
  severity: critical
  kind: bug
  fixed-by: 5995438c0
  evidence: >-
    v6.0.0 src/common/pmix_iof.c:pmix_iof_setup takes PMIX_ERR_EXISTS from pmix_os_dirpath_create
    for a failure

- id: output-folder-exists
  summary: a rank's second channel cannot be written to an output folder
  cases: hosting/job-folder
  side: client
  versions: 5.0.6 to 6.1.1
  outcome: fail
  signature: '^PMIx_server_IOF_deliver;.*got PMIX_ERR_IOF_FAILURE$'
  severity: critical
  kind: bug
  fixed-by: f9a6e8615
  evidence: >-
    v6.1.0 src/common/pmix_iof.c:pmix_iof_setup takes PMIX_ERR_EXISTS for the rank's folder for a
    failure

- id: last-partial-line-lost-in-file
  summary: a last line without a newline never reaches an output file
  cases: hosting/job-file-no-last-newline
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^the file new/log.*got "one\\n"$'
  severity: critical
  kind: bug
  fixed-by: 3ceace411
  evidence: >-
    v6.1.0 src/common/pmix_iof.c:pmix_iof_write_output closes the file at the end of the stream
    without writing the residual

- id: last-partial-line-lost-in-tool
  summary: a tool never writes a last line that has no newline
  cases: hosting/spawn-no-last-newline
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^the standard output;.*got "one\\n"$'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/tool/pmix_tool.c:tool_iof_handler drops the empty message that ends a stream, and
    PMIx_tool_finalize writes no residuals

- id: spawn-output-tagged-twice
  summary: a tool's spawned job has its output tagged twice
  cases: [hosting/spawn-split-line, hosting/spawn-rank, hosting/spawn-xml]
  side: client
  versions: [5.0.6 to 5.0.8, 6.0.0]
  outcome: fail
  signature: '^the standard output;.*got "(\[0\]<stdout>: \[0\]<stdout>: |<stdout rank="0">&lt;stdout )'
  severity: minor
  kind: bug
  evidence: >-
    v6.0.0 src/common/pmix_iof.c: the server formats the output in pmix_iof_process_iof, and the
    tool again in pmix_iof_write_output

- id: function-query-wrong-context
  summary: a query for supported functions hangs or crashes whoever answers it
  cases:
    [hosting/host-asks-*-functions, hosting/host-asks-all-levels, hosting/client-asks-*-functions,
     hosting/tool-asks-*-functions]
  side: client
  versions: 4.2.2
  outcome: [crash, timeout]
  signature: '^hang: [^;:]*: rank 0 (last seen )?in PMIx_Query_info;|^the process that stood in for the rank was killed by .*SIG(SEGV|ABRT)\) (in PMIx_Query_info|after PMIx_server_(setup_fork|deregister_resources));'
  severity: major
  kind: bug
  evidence: >-
    v4.2.2 src/common/pmix_attributes.c:pmix_attrs_query_support gives the callback its own caddy in
    place of the caller's context

- id: local-query-frees-caddy
  summary: a blocking query for functions or servers frees the lock that its caller waits on
  cases:
    [hosting/host-asks-*-functions, hosting/host-asks-all-levels,
     hosting/client-asks-*-functions, hosting/tool-asks-*-functions, launcher/lists-servers]
  side: client
  versions: 5.0.6
  only-when: the lock is freed before it is taken
  intermittent: true
  outcome: [crash, timeout]
  signature: '^hang: [^;:]*: rank 0 (last seen )?in PMIx_(Query_info|Finalize|tool_finalize|server_finalize);|was killed by .*SIG(SEGV|ABRT)\) (in|after) PMIx_(Query_info|Finalize|tool_finalize);'
  severity: major
  kind: bug
  fixed-by: 2450683b4
  evidence: >-
    v5.0.6 src/common/pmix_query.c:PMIx_Query_info waits on the caddy that the answer's release
    function frees

- id: level-query-crashes
  summary: a query for the attributes of a level crashes whoever answers it
  cases: hosting/*-asks-*-attributes
  side: client
  versions: 4.2.0 to 5.0.6
  outcome: crash
  signature: 'was killed by .*SIGSEGV\) in PMIx_Query_info;|^the process that stood in for the rank was killed by .*SIG(SEGV)\) after PMIx_server_deregister_resources;'
  severity: major
  kind: bug
  evidence: >-
    as attribute-query-crashes

- id: level-query-finds-nothing
  summary: a query for the attributes of a level is left to a host that has no query function
  cases: hosting/*-asks-*-attributes
  side: client
  versions: 5.0.7 on
  outcome: fail
  signature: '^the query;.*got PMIX_ERR_UNREACH$'
  severity: major
  kind: bug
  evidence: >-
    as attribute-query-finds-nothing

- id: pack-releases-client
  summary: a server that packs for a client releases that client's record
  cases: hosting/pack-for-client
  side: client
  versions: 6.1.0 to 6.1.1
  patience: 5s
  outcome: [crash, timeout]
  signature: 'stood in for the rank .*SIG(ABRT|BUS|SEGV)\) (in|after) PMIx_(Data_pack|server_finalize);|^hang: [^;:]*: rank 0 in PMIx_(Data_pack|server_finalize);'
  severity: critical
  kind: bug
  fixed-by: 68cba0a7b
  evidence: >-
    v6.1.0 src/common/pmix_data.c:_findpeer puts the peer in a caddy whose destructor releases it,
    and takes no reference

- id: server-lacks-client-level
  summary: a host cannot learn which functions clients support
  cases: hosting/host-asks-client-functions
  side: client
  versions: 5.0.7 on
  outcome: fail
  signature: '^the answer names PMIx_Get;'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server.c:PMIx_server_init registers only the server level

- id: usage-wildcard-finds-one
  summary: resource usage for a wildcard rank covers one process
  cases: hosting/usage-by-wildcard
  side: client
  versions: 6.1.0 on
  outcome: fail
  signature: '^the ranks reported;.*got <0>$'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/mca/pstat/plinux/pstat_plinux_module.c:query stops at the first client that matches a
    target

- id: usage-by-pid-not-sent
  summary: a client cannot ask for resource usage by pid
  cases: hosting/usage-by-pid
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: fail
  signature: '^PMIx_Process_monitor;.*got PMIX_ERR_NOMEM$'
  severity: major
  kind: bug
  evidence: >-
    the server cannot unpack the targets, as in node-pid-array-unknown

# Launchers
- id: tool-namespace-needs-rank
  summary: PMIx_tool_init refuses a namespace without a rank
  cases: [launcher/init-tool-without-rank, launcher/init-launcher-without-rank]
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^PMIx_tool_init;.*got PMIX_ERR_BAD_PARAM$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/tool/pmix_tool.c:PMIx_tool_init demands both or neither, where the Standard makes the
    rank 0

- id: optional-connection-hangs
  summary: PMIx_tool_init hangs if an optional server is missing
  cases: [launcher/init-*-optional, launcher/init-*-optional-named]
  side: client
  versions: 4.2.2
  outcome: timeout
  signature: '^hang: [^;:]*: rank 0 (last seen )?in PMIx_tool_init;'
  severity: major
  kind: bug
  evidence: >-
    v4.2.2 src/tool/pmix_tool.c:PMIx_tool_init goes on to ask the missing server for job data

- id: optional-connection-renames-tool
  summary: a tool loses the identity that it gave if an optional server is missing
  cases: launcher/init-*-optional-named
  side: client
  versions: 5.0.6 on
  outcome: fail
  signature: '^the tool''s identity; expected mine:7; got here:'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/tool/pmix_tool.c:PMIx_tool_init assigns an identity without looking at nspace_given

- id: tool-init-not-counted
  summary: the first PMIx_tool_finalize ends a tool that was initialized twice
  cases: launcher/init-counted
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: fail
  signature: '^the library is initialized after one of two finalizes;'
  severity: major
  kind: bug
  fixed-by: 2b1e0a73d
  evidence: >-
    v6.1.0 src/tool/pmix_tool.c:PMIx_tool_finalize does not look at tool_init_cntr

- id: fork-frees-callers-app
  summary: a launcher's PMIx_Spawn frees or grows the caller's command, arguments and environment
  cases:
    [launcher/fork-on-path, launcher/fork-environment, launcher/fork-agent,
     launcher/fork-several-apps]
  side: client
  versions: 4.2.2
  outcome: crash
  signature: '^the process that stood in for the rank was killed by .*SIG(SEGV|ABRT)\) in PMIx_Spawn;'
  severity: major
  kind: bug
  evidence: >-
    v4.2.2 src/mca/pfexec/base/pfexec_base_default_fns.c:pmix_pfexec_base_spawn_proc works on the
    constant array that the caller passed

- id: forked-partial-line-lost
  summary: a launcher never writes its child's last line if that has no newline
  cases: launcher/fork-no-last-newline
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^the standard output; expected "one"; got ""$'
  severity: major
  kind: bug
  fixed-by: 3ceace411
  evidence: >-
    v6.1.0 src/common/pmix_iof.c:pmix_iof_write_output leaves the residual at the end of the stream

- id: failed-exec-reported-as-success
  summary: a launcher's PMIx_Spawn succeeds although the program could not be executed
  cases: launcher/fork-missing-interpreter
  side: client
  versions: 5.0.6 to 6.0.0
  outcome: fail
  signature: '^PMIx_Spawn; expected an error; got PMIX_SUCCESS$'
  severity: minor
  kind: bug
  evidence: >-
    v6.0.0 src/common/pmix_pfexec.c:write_help_msg crashes the child on a help text that it did not
    find, so the parent reads no error

- id: tool-event-delivered-twice
  summary: a launcher is told twice of its job's end
  cases: launcher/fork-several-jobs
  side: client
  versions: [4.2.0 to 5.0.8, 6.0.0]
  outcome: fail
  signature: '^the job that ended; expected [^;]*:2; got [^;]*:1$'
  severity: minor
  kind: bug
  evidence: >-
    v5.0.8 src/event/pmix_event_notification.c:PMIx_Notify_event handles a tool's event both as a
    server and as a client

- id: second-job-output-stalls
  summary: a launcher writes no output of its second job until it finalizes
  cases: launcher/fork-several-jobs
  side: client
  versions: [5.0.11, 6.1.0 to 6.1.1]
  outcome: timeout
  signature: '^hang: [^;:]*: rank 0 (last seen )?in the wait for pulled output;'
  severity: major
  kind: bug
  fixed-by: 3ceace411
  evidence: >-
    as output-stalls-after-end

- id: forked-job-end-lacks-status
  summary: the end of a launcher's own job carries no status
  cases: [launcher/fork-exit-code, launcher/fork-killed]
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^the job''s end has a failing PMIX_JOB_TERM_STATUS;'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/common/pmix_pfexec.c:pmix_pfexec_check_complete reports only the job, and never reads
    child->exitcode

- id: fork-ignores-variable-directives
  summary: a launcher that forks ignores environment directives, even required ones
  cases:
    [launcher/*-variable-set, launcher/*-variable-unset, launcher/*-variable-prepend,
     launcher/*-variable-append]
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^the standard output;.*got "old\\n"$'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/common/pmix_pfexec.c:pmix_pfexec_base_spawn_proc has empty branches for them

- id: rendezvous-file-not-written
  summary: neither directive nor PMIX_LAUNCHER_RNDZ_FILE makes a server or a lone launcher write its file
  cases:
    [launcher/contact-by-directive, launcher/contact-by-variable, launcher/tool-finds-named-file,
     launcher/tool-finds-file-from-variable]
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^the contact file exists;|^connecting;.*got PMIX_ERR_UNREACH$'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/mca/ptl/base reads the directive only while it connects, in ptl_base_connect.c, and
    ptl_base_frame.c reads a variable of another name

- id: missing-file-message-crashes
  summary: a tool crashes if a rendezvous file is missing
  cases:
    [launcher/tool-finds-named-file, launcher/tool-finds-file-from-variable,
     launcher/tool-finds-*-system, launcher/launcher-finds-*-system]
  side: client
  versions: 6.0.0
  intermittent: true
  outcome: crash
  signature: 'a client of the private server was killed by .*SIG(SEGV)\) (in|after) PMIx_tool_init;'
  severity: major
  kind: bug
  evidence: >-
    v6.0.0 src/mca/ptl/base/ptl_base_fns.c:pmix_ptl_base_parse_uri_file shows a help text, which
    pmix_iof_write_output queues on a sink that PMIx_tool_init has yet to make. That happens on the
    library's thread, so the call may return first

- id: missing-file-message-crashes-server
  summary: a tool that crashes over a missing system file while it connects takes the server with it
  cases: [launcher/tool-finds-other-than-system, launcher/launcher-finds-other-than-system]
  side: client
  versions: 6.0.0
  intermittent: true
  outcome: crash
  signature: 'stood in for the rank .*SIG(SEGV|ABRT|BUS)\) (in|after) PMIx_server_deregister_resources;'
  severity: critical
  kind: bug
  evidence: >-
    the tool dies of missing-file-message-crashes, about once in 300 times during its handshake, and
    the server then of lost-tool-crashes-server

- id: attach-to-missing-file-hangs
  summary: PMIx_tool_attach_to_server hangs if the rendezvous file is missing
  cases: launcher/attach-finds-no-system
  side: client
  versions: 4.2.0 on
  outcome: timeout
  signature: '^hang: [^;:]*: rank 0 (last seen )?in PMIx_tool_attach_to_server;'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_fns.c:pmix_ptl_base_parse_uri_file waits for a timer on the
    thread that would run it

- id: attach-system-first-hangs
  summary: PMIx_tool_attach_to_server with PMIX_CONNECT_SYSTEM_FIRST hangs without a system server
  cases: launcher/attach-finds-other-than-system
  side: client
  versions: 4.2.0 to 6.0.0
  outcome: timeout
  signature: '^hang: [^;:]*: rank 0 (last seen )?in PMIx_tool_attach_to_server;'
  severity: major
  kind: bug
  evidence: >-
    as attach-to-missing-file-hangs; 6.1.0 no longer waits for this file

- id: connected-back-launcher-finalize-fails
  summary: a lone launcher that has connected back cannot finalize
  cases: [launcher/connects-back, launcher/connects-to-parent]
  side: client
  versions: 4.2.0 to 6.0.0
  outcome: fail
  signature: '^finalizing;.*got PMIX_ERR_UNREACH$'
  severity: minor
  kind: bug
  evidence: >-
    v5.0.8 src/tool/pmix_tool.c:retry_set makes the launcher its own server and marks it connected,
    so PMIx_tool_finalize sends to no socket

- id: parent-id-frees-static
  summary: a launcher that connects back to its parent aborts
  cases: [launcher/connects-back, launcher/connects-to-parent]
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: crash
  signature: 'a client of the private server was killed by .*SIG(ABRT|SEGV)\) in PMIx_tool_init;'
  severity: critical
  kind: bug
  fixed-by: c7d56b7cf
  evidence: >-
    v6.1.0 src/tool/pmix_tool.c:PMIx_tool_init releases a value that points to the static myparent

- id: parent-id-free-hangs
  summary: a launcher that connects back to its parent hangs after a wild free
  cases: [launcher/connects-back, launcher/connects-to-parent]
  side: client
  versions: 6.1.0 to 6.1.1
  patience: 2s
  memcheck: true
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_tool_init;'
  severity: critical
  kind: bug
  fixed-by: c7d56b7cf
  evidence: >-
    as parent-id-frees-static, where the allocator survives the free

- id: parent-id-unset
  summary: a launcher that connects back is not told who its parent is
  cases: launcher/connects-to-parent
  side: client
  versions: 7.0.0 on
  outcome: fail
  signature: '^the launcher''s parent;.*got PMIX_PROC "":4294967295$'
  severity: minor
  kind: bug
  evidence: >-
    494e9d9d0 src/tool/pmix_tool.c:PMIx_tool_init stores myparent, and never fills it

- id: launcher-setup-fork-crashes
  summary: PMIx_server_setup_fork crashes a launcher
  cases: launcher/serves-client
  side: client
  versions: 7.0.0 on
  outcome: crash
  signature: '^the process that stood in for the rank was killed by .*SIG(SEGV)\) in PMIx_server_setup_fork;'
  severity: major
  kind: bug
  evidence: >-
    494e9d9d0 calls pmix_pgpu_base_setup_fork, whose framework PMIx_tool_init does not open

- id: host-stdin-end-not-passed
  summary: a host is never told of the end of its own standard input
  cases: launcher/stdin-host-*
  side: client
  versions: 5.0.11
  outcome: timeout
  signature: '^hang: [^;:]*: rank 0 (last seen )?after PMIx_IOF_push;'
  severity: minor
  kind: bug
  evidence: >-
    v5.0.11 src/common/pmix_iof.c:pmix_iof_read_local_handler returns on an empty read without
    calling push_stdin

# Odd arguments

- id: repeated-process-hangs-fence
  summary: a fence that lists a process twice never completes
  cases: [arguments/fence.procs-twice, arguments/fence.procs-wildcard-twice]
  side: client
  versions: 4.2.0 to 5.0.11
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Fence;'
  patience: 400ms
  severity: major
  kind: bug
  evidence: >-
    v5.0.8 src/server/pmix_server_ops.c:new_tracker expects a call for each entry of the list; from
    v6.0.0 src/client/pmix_client_convert.c drops the repeats

- id: repeated-process-hangs-connect
  summary: a connect or a construct that lists a process twice never completes
  cases: [arguments/connect.procs-twice, arguments/connect.procs-wildcard-twice,
          arguments/construct.procs-twice, arguments/construct.procs-wildcard-twice]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_(Connect|Group_construct);'
  patience: 400ms
  severity: major
  kind: bug
  fixed-by: [583783d1b, 2454683c5]
  evidence: >-
    v6.1.0 src/server/pmix_server_fence.c:pmix_server_new_tracker and
    pmix_server_group.c:check_definition_complete expect a call for each entry of the list, and the
    client drops repeats only for a fence

- id: wildcard-beside-ranks-hangs
  summary: a collective that lists a job by its wildcard and by its ranks never completes
  cases: [arguments/fence.procs-wildcard-and-ranks, arguments/connect.procs-wildcard-and-ranks,
          arguments/construct.procs-wildcard-and-ranks]
  side: server
  versions: 4.2.0 on
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_(Fence|Connect|Group_construct);'
  patience: 400ms
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_fence.c:pmix_server_new_tracker counts each local process once for
    the wildcard and once for its rank

- id: static-false-needs-storage
  summary: a get with PMIX_GET_STATIC_VALUES set to false is refused for lack of storage
  cases: arguments/get.static-false
  side: client
  versions: 5.0.0 on
  outcome: fail
  signature: 'got PMIX_ERR_BAD_PARAM$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:process_request asks for the storage before it reads the
    value of the flag

- id: static-false-refused-nonblocking
  summary: PMIx_Get_nb refuses PMIX_GET_STATIC_VALUES even when it is false
  cases: arguments/get-nb.static-false
  side: client
  versions: 7.0.0 on
  outcome: fail
  signature: 'got PMIX_ERR_BAD_PARAM$'
  severity: minor
  kind: bug
  evidence: >-
    src/client/pmix_client_get.c asks for storage, which PMIx_Get_nb never has, whatever the value
    of the flag

- id: spawn-cannot-harvest
  summary: a client's spawn with PMIX_SETUP_APP_ENVARS, even if false, gives PMIX_ERR_INIT
  cases: arguments/spawn*.flags-false
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'got PMIX_ERR_INIT$'
  severity: major
  kind: bug
  fixed-by: a71a1fe28
  evidence: >-
    v6.1.0 src/client/pmix_client_spawn.c:PMIx_Spawn_nb calls the pmdl framework, which a client
    never opens, whenever the key is present

- id: spawn-without-command-crashes
  summary: a spawn crashes if an application has an argv and no cmd
  cases: arguments/spawn*.command-null
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: '^was killed by .*SIGSEGV\) in PMIx_Spawn(_nb)?;'
  severity: major
  kind: bug
  fixed-by: a3a918dfe
  evidence: >-
    v6.1.0 src/client/pmix_client_spawn.c:PMIx_Spawn_nb takes the command from argv, and then reads
    the caller's NULL cmd all the same

- id: null-model-crashes-server
  summary: a PMIX_PROGRAMMING_MODEL whose string is NULL crashes the server
  cases: [arguments/server-register-job*.strings-null,
          arguments/server-setup-application-nb.strings-null]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: 'stood in for the rank .*SIGSEGV\) in PMIx_server_(register_nspace|setup_application);'
  severity: minor
  kind: bug
  fixed-by: 6b2db1714
  evidence: >-
    v6.1.0 src/mca/pmdl/ompi/pmdl_ompi.c searches and splits the string without a test for NULL

- id: empty-model-crashes-server
  summary: an empty PMIX_PROGRAMMING_MODEL crashes the server
  cases: [arguments/server-register-job*.strings-empty,
          arguments/server-setup-application-nb.strings-empty]
  side: client
  versions: 4.2.0 to 4.2.9
  outcome: crash
  signature: 'stood in for the rank .*SIGSEGV\) in PMIx_server_(register_nspace|setup_application);'
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/mca/pmdl/ompi/pmdl_ompi.c walks the result of splitting the string, which is NULL for
    an empty one

- id: null-tool-namespace-crashes
  summary: PMIx_tool_init crashes on a PMIX_TOOL_NSPACE whose string is NULL
  cases: arguments/tool-init.strings-null
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: 'stood in for the rank .*SIGSEGV\) in PMIx_tool_init;'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/tool/pmix_tool.c:PMIx_tool_init passes the string to strdup

- id: empty-process-set-crashes
  summary: defining a process set without members crashes the server
  cases: arguments/server-define-set.procs-empty
  side: client
  versions: 5.0.0 to 6.1.1
  outcome: crash
  signature: 'stood in for the rank .*SIGSEGV\) in PMIx_server_define_process_set;'
  severity: minor
  kind: bug
  fixed-by: d551a9fde
  evidence: >-
    v6.1.0 src/server/pmix_server.c:psetdef uses an array of no elements, which is created as NULL

- id: process-set-status-unset
  summary: defining or deleting a process set gives a stray value as its status
  cases: [arguments/server-define-set.*, arguments/server-delete-set.*,
          states/blocked-upcall.server-delete-set]
  side: client
  versions: 4.2.0 to 4.2.2
  only-when: the stack does not happen to hold a zero there
  outcome: [fail, error]
  signature: '^(the call.s status|preparing for the call); expected PMIX_SUCCESS; got '
  severity: minor
  kind: bug
  fixed-by: ec9f448c4
  evidence: >-
    v4.2.2 src/server/pmix_server.c:PMIx_server_define_process_set and
    PMIx_server_delete_process_set return the status of a lock, which nothing sets

- id: null-value-crashes
  summary: a put or a store without a value crashes
  cases: [arguments/bad.put.no-value, arguments/bad.store.no-value]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_(Put|Store_internal);'
  severity: minor
  kind: bug
  fixed-by: 087076b37
  evidence: >-
    v6.1.0 src/client/pmix_client.c:PMIx_Put and src/server/pmix_server.c:PMIx_Store_internal copy
    the value without a test for NULL

- id: null-array-copy-crashes
  summary: copying a PMIX_DATA_ARRAY whose pointer is NULL crashes
  cases: [arguments/bad.put.value-null-array, arguments/bad.store.value-null-array,
          arguments/bad.notify.info-null-array, arguments/bad.spawn.info-null-array,
          arguments/bad.server-register-job.info-null-array]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_(Put|Store_internal|Notify_event|Spawn|server_register_nspace);'
  severity: minor
  kind: bug
  fixed-by: 859dc2168
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_tma.h:pmix_bfrops_base_tma_copy_darray reads its source
    without a test for NULL

- id: null-array-pack-crashes
  summary: packing a PMIX_DATA_ARRAY whose pointer is NULL crashes
  cases: [arguments/bad.fence.info-null-array, arguments/bad.publish.info-null-array,
          arguments/bad.log.info-null-array, arguments/bad.pack.value-null-array]
  side: client
  versions: 4.2.0 to 6.0.0
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_(Fence|Publish|Log|Data_pack);'
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/mca/bfrops/base/bfrop_base_pack.c:pmix_bfrops_base_pack_darray reads the array
    without a test for NULL

- id: malformed-singleton-crashes
  summary: a PMIX_SINGLETON that is no NSPACE.RANK crashes the server
  cases: [arguments/server-init.strings-empty, arguments/server-init.strings-garbled,
          arguments/server-init.strings-long, arguments/bad.server-init.mistyped.singleton]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_server_init;'
  severity: minor
  kind: bug
  fixed-by: fb62fb2e3
  evidence: >-
    v6.1.0 src/server/pmix_server.c:register_singleton writes through the result of its search for a
    dot

- id: null-get-result-crashes
  summary: a get without a place for its value crashes
  cases: arguments/bad.get-reserved.no-results
  side: client
  versions: 5.0.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_Get;'
  severity: minor
  kind: bug
  fixed-by: a3a918dfe
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:PMIx_Get writes through the pointer without a test for NULL

- id: null-disconnect-list-crashes
  summary: a disconnect with a count and no processes crashes
  cases: arguments/bad.disconnect.no-procs
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_Disconnect;'
  severity: minor
  kind: bug
  fixed-by: 6e0077086
  evidence: >-
    v6.1.0 src/client/pmix_client_connect.c:PMIx_Disconnect_nb walks the list before it tests it

- id: null-group-name-crashes
  summary: a construct without a name crashes
  cases: arguments/bad.construct.no-name
  side: client
  versions: 5.0.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_Group_construct;'
  severity: minor
  kind: bug
  fixed-by: 087076b37
  evidence: >-
    v6.1.0 src/client/pmix_client_group.c:PMIx_Group_construct_nb copies the name without a test for
    NULL

- id: nameless-group-crashes-server
  summary: a construct without a name crashes the server at the next construct
  cases: arguments/bad.construct.no-name
  side: server
  versions: 4.2.0 to 4.2.9
  outcome: crash
  signature: '^crashed: it was killed by .*SIGSEGV\) after the [a-z_0-9]+ (upcall|reply); it was hosting rank 0: rank 0 in PMIx_Group_construct;'
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:pmix_server_grpconstruct keeps a group whose name is NULL,
    and compares the next name with it

- id: null-results-crash
  summary: a blocking request without a place for its results crashes
  cases: [arguments/bad.construct.no-results, arguments/bad.resolve-*.no-results,
          arguments/bad.query.no-results, arguments/bad.allocate.no-results]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_(Group_construct|Resolve_peers|Resolve_nodes|Query_info|Allocation_request);'
  severity: minor
  kind: bug
  fixed-by: [087076b37, b2f575f28]
  evidence: >-
    v6.1.0 src/client/pmix_client_group.c, pmix_client_resolve.c, src/common/pmix_query.c and
    pmix_alloc.c write through the pointers without a test for NULL

- id: null-monitor-results-crash
  summary: PMIx_Process_monitor without a place for its results crashes
  cases: arguments/bad.monitor.no-results
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_Process_monitor;'
  severity: minor
  kind: bug
  fixed-by: b2f575f28
  evidence: >-
    v6.1.0 src/common/pmix_monitor.c:PMIx_Process_monitor clears the results without a test for NULL

- id: null-applications-crash
  summary: a spawn without applications, or without a program, crashes
  cases: [arguments/bad.spawn.no-apps, arguments/bad.spawn.no-program]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_Spawn;'
  severity: minor
  kind: bug
  fixed-by: 087076b37
  evidence: >-
    v6.1.0 src/client/pmix_client_spawn.c:PMIx_Spawn_nb reads the applications, and argv[0], without
    a test for NULL

- id: null-query-keys-crash
  summary: a query without keys crashes
  cases: arguments/bad.query.no-keys
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_Query_info;'
  severity: minor
  kind: bug
  fixed-by: 68cba0a7b
  evidence: >-
    v6.1.0 src/common/pmix_query.c walks the keys without a test for NULL

- id: null-pull-list-crashes
  summary: PMIx_IOF_pull with a count and no processes crashes
  cases: arguments/bad.tool-pull.no-procs
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_IOF_pull;'
  severity: minor
  kind: bug
  fixed-by: 89a95559f
  evidence: >-
    v6.1.0 src/common/pmix_iof.c:PMIx_IOF_pull copies the list without a test for NULL

- id: null-process-set-crashes
  summary: defining a process set without a name or members crashes the server
  cases: arguments/bad.server-define-set.no-*
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_server_define_process_set;'
  severity: minor
  kind: bug
  fixed-by: d551a9fde
  evidence: >-
    v6.1.0 src/server/pmix_server.c:psetdef copies both without a test for NULL

- id: mistyped-event-directive-crashes
  summary: a directive of a handler or an event crashes its process if it has the wrong type
  cases: ["arguments/bad.register.mistyped.ev[!r]*", arguments/bad.notify.mistyped.evproc,
          arguments/bad.notify.mistyped.evaffected]
  side: client
  versions: 4.2.0 on
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_(Register_event_handler|Notify_event);'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/event/pmix_event_registration.c:pmix_internal_reg_event_hdlr takes the value for a
    pointer, whatever its type; so does pmix_event_notification.c:pmix_prep_event_chain

- id: mistyped-request-directive-crashes
  summary: a directive of a spawn, a query or a construct crashes its process if it has the wrong type
  cases: [arguments/bad.spawn.mistyped.parent, arguments/bad.spawn.mistyped.iof.file,
          arguments/bad.query.mistyped.nspace, arguments/bad.query.mistyped.procid,
          arguments/bad.construct.mistyped.grp.info]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_(Spawn|Query_info|Group_construct);'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/client/pmix_client_spawn.c takes the value for a pointer, whatever its type; so do
    pmix_client_group.c and src/common/pmix_query.c

- id: mistyped-log-source-crashes
  summary: a PMIX_LOG_SOURCE of the wrong type crashes the client
  cases: arguments/bad.log.mistyped.log.source
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_Log;'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/common/pmix_log.c:PMIx_Log_nb takes the value for a pointer, whatever its type

- id: mistyped-monitor-target-crashes-server
  summary: a monitor request whose targets or resources have the wrong type crashes the server
  cases: [arguments/bad.monitor.mistyped.monitor.tgt*,
          arguments/bad.monitor-kind.mistyped.monitor.*resuse]
  side: server
  versions: 6.1.0 to 6.1.1
  outcome: crash
  signature: '^crashed: it was killed by .*SIGSEGV\) after the [a-z_0-9]+ reply; it was hosting rank 0: rank 0 in PMIx_Process_monitor;'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/common/pmix_monitor.c:pmix_monitor_processing takes the value for a pointer, whatever
    its type

- id: mistyped-group-info-crashes-server
  summary: a PMIX_GROUP_INFO of the wrong type crashes the server
  cases: arguments/bad.construct.mistyped.grp.info
  side: server
  versions: 4.2.0 to 5.0.11
  outcome: crash
  signature: '^crashed: it was killed by .*SIGSEGV\) after the [a-z_0-9]+ (upcall|reply); it was hosting rank 0: rank 0 in PMIx_Group_construct;'
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:pmix_server_grpconstruct takes the value for an array,
    whatever its type

- id: mistyped-start-directive-crashes
  summary: a namespace, a model or a personality of the wrong type crashes a tool or a server
  cases: [arguments/bad.tool-init.mistyped.tool.nspace,
          arguments/bad.server-*.mistyped.pgm.model, arguments/bad.server-*.mistyped.pers]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_(tool_init|server_register_nspace|server_setup_application);'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/tool/pmix_tool.c:PMIx_tool_init takes the value for a pointer, whatever its type; so
    does src/mca/pmdl/ompi/pmdl_ompi.c

- id: first-handler-misplaced
  summary: a first handler that asks for another place too crashes its process at an event
  cases: arguments/bad.register.first-and-last
  side: client
  versions: 4.2.0 on
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_(Get|Notify_event);'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/event/pmix_event_registration.c:pmix_internal_reg_event_hdlr stores it as the first
    but notes the other place, so cycle_events follows its links in a list that it is not on

- id: blocking-heartbeat-hangs
  summary: PMIx_Process_monitor with PMIX_SEND_HEARTBEAT never returns
  cases: arguments/monitor-beat.ordinary
  side: client
  versions: 4.2.0 to 6.1.1
  patience: 400ms
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Process_monitor;'
  severity: major
  kind: bug
  fixed-by: 68cba0a7b
  evidence: >-
    v6.1.0 src/common/pmix_monitor.c:PMIx_Process_monitor_nb sends the beat and returns PMIX_SUCCESS
    without calling back

- id: job-realm-ignored-for-fqdn
  summary: PMIX_HOSTNAME_KEEP_FQDN is not found for a job, even with PMIX_JOB_INFO
  cases: attributes/job.keep-fqdn
  side: client
  versions: 5.0.0 on
  outcome: fail
  signature: '^the registered value;.*got PMIX_ERR_NOT_FOUND$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:process_request takes it for a key of the session, where
    section 17.2.3 has the host register it for the job

# States of a process

- id: fabric-calls-need-init
  summary: updating or deregistering a fabric crashes before init and after finalize
  cases: [states/uninitialized.fabric-update-nb, states/finalized.fabric-update-nb,
          states/uninitialized.fabric-deregister, states/finalized.fabric-deregister]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_Fabric_(update_nb|deregister);'
  severity: minor
  kind: bug
  fixed-by: [ab54463ad, 087076b37]
  evidence: >-
    v6.1.0 src/client/pmix_client_fabric.c:PMIx_Fabric_update_nb and PMIx_Fabric_deregister_nb read
    the process's role without asking whether the library is initialized

- id: fabric-register-needs-init
  summary: PMIx_Fabric_register_nb crashes before init and after finalize
  cases: [states/uninitialized.fabric-register-nb, states/finalized.fabric-register-nb]
  side: client
  versions: 4.2.0 to 6.0.0
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_Fabric_register_nb;'
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/client/pmix_client_fabric.c:PMIx_Fabric_register_nb reads the process's role without
    asking whether the library is initialized

- id: disconnect-needs-init
  summary: PMIx_Disconnect_nb crashes before init
  cases: states/uninitialized.disconnect-nb
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: 'stood in for the rank .*SIGSEGV\) in PMIx_Disconnect_nb;'
  severity: minor
  kind: bug
  fixed-by: 583783d1b
  evidence: >-
    v6.1.0 src/client/pmix_client_connect.c:PMIx_Disconnect_nb deletes namespaces from the datastore
    before it asks whether the library is initialized

- id: output-delivery-needs-init
  summary: PMIx_server_IOF_deliver crashes or hangs before init and after finalize
  cases: [states/uninitialized.server-deliver*, states/finalized-server.server-deliver*]
  side: client
  versions: 4.2.0 to 6.0.0
  outcome: [crash, timeout]
  signature: 'stood in for the rank .*SIGSEGV\) in PMIx_server_IOF_deliver;|^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_server_IOF_deliver;'
  patience: 400ms
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/server/pmix_server.c:PMIx_server_IOF_deliver hands its work to a thread that does not
    run

- id: singleton-fence-keeps-lock
  summary: after a singleton's PMIx_Fence_nb, its next call never returns
  cases: states/singleton.fence-nb
  side: client
  versions: 5.0.10 to 5.0.11
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Put;'
  patience: 400ms
  severity: critical
  kind: bug
  evidence: >-
    v5.0.11 src/client/pmix_client_fence.c:PMIx_Fence_nb returns for a singleton with the library's
    lock held

- id: log-without-server-crashes
  summary: a client that has lost its server crashes when it logs
  cases: [states/orphan.log, states/orphan.log-nb]
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: crash
  signature: 'stood in for the rank .*SIGSEGV\) (in|after) PMIx_(Log|Log_nb|Put);'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/mca/plog/stdfd/plog_stdfd.c:mylog calls PMIx_server_IOF_deliver, whose lists a client
    that had a server never set up

- id: push-without-server-hangs
  summary: PMIx_IOF_push never completes in a tool that has no server
  cases: states/lone-tool.tool-push*
  side: client
  versions: 4.2.0 to 6.0.0
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_IOF_push;'
  patience: 400ms
  severity: minor
  kind: bug
  evidence: >-
    v5.0.8 src/common/pmix_iof.c:PMIx_IOF_push sends its request without asking whether there is a
    connection

- id: blocking-registration-races
  summary: blocking registrations by several threads at once lose a handler or crash the client
  cases: states/threads.register
  side: client
  versions: [4.2.0 to 5.0.11, 6.0.0]
  intermittent: true
  outcome: [fail, crash]
  signature: '^the runs of the handler; expected 1; got 0$|^was killed by .*SIG(SEGV|ABRT|BUS)\) in PMIx_Register_event_handler;'
  spoils-job: the lists of handlers may be damaged
  severity: major
  kind: bug
  fixed-by: f6c2c080d
  evidence: >-
    v6.0.0 src/event/pmix_event_registration.c:PMIx_Register_event_handler calls reg_event_hdlr on
    the caller's thread if there is no callback, and that changes the lists without a lock

- id: joined-gets-left-pending
  summary: gets of several threads that share one request to the server may never complete
  cases: states/threads.resolve-peers
  side: client
  versions: 5.0.0 to 5.0.6
  intermittent: true
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Resolve_peers;'
  severity: critical
  kind: bug
  evidence: >-
    v5.0.6 src/client/pmix_client_get.c:_getnb_cbfunc matches the pending requests against the first
    one's process, after it has woken the thread that frees it; from 942ecf2fe a resolve makes no
    get

- id: lost-server-drops-request
  summary: a query or an allocation request never completes if the server dies first
  cases: [states/pending.query-nb, states/pending.allocate-nb]
  side: client
  versions: 4.2.0 to 6.1.1
  patience: 400ms
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_(Query_info|Allocation_request)_nb;'
  severity: major
  kind: bug
  fixed-by: [68cba0a7b, 4694c6450]
  evidence: >-
    v6.1.0 src/common/pmix_query.c:query_cbfunc and pmix_alloc.c:alloc_cbfunc return at the empty
    reply that stands for a lost connection

- id: topology-lost-after-finalize
  summary: PMIx_Load_topology crashes in a client that has initialized again
  cases: states/again.load-topology
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: crash
  signature: '^was killed by .*SIGSEGV\) in PMIx_Load_topology;'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/hwloc/pmix_hwloc.c:pmix_hwloc_finalize frees the topology, and
    pmix_hwloc_setup_topology does its work only once in a process

# Features combined

- id: own-process-range-matches-nothing
  summary: a handler that is limited to events of its own process never runs
  cases: combined/filter.own-process.*.live
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^the senders that the handler heard; expected [][0-9]+; got $'
  explored:
    - {at: 'await in-process', shows: '^never completes$', avoid: true}
  severity: major
  kind: bug
  fixed-by: b7c05b6b1
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c:pmix_notify_check_range searches the handler's empty
    list of processes, and never looks at the event's source

- id: first-handler-ignores-affected
  summary: the first handler runs for events that affect other processes than it asked for
  cases: [combined/chain.other-affected.first-*, combined/filter.one-affected.first-*,
          combined/filter.listed-affected.first-*]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^the handlers that ran; expected b; got ab?$|^the senders that the handler heard; expected (\[0\])?\[2\]; got \[0\](\[1\])?\[2\]$'
  explored:
    - {at: 'handler first about', shows: '^runs for an event about another process$'}
  severity: major
  kind: bug
  fixed-by: 4d6916ea6
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c:pmix_invoke_local_event_hdlr does not compare the
    affected processes for the first handler

- id: outer-default-handler-not-spared
  summary: PMIX_EVENT_NON_DEFAULT does not keep an event from a default handler that is first or last
  cases: [combined/chain.non-default.*-default.*, combined/chain.non-default.*.*-default]
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^the handlers that ran; expected [ab]?; got [ab]+$'
  explored:
    - {at: 'handler first|last', shows: '^runs for an event that skips default handlers$'}
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c tests the flag only for the list of default handlers,
    which holds neither the first nor the last

- id: second-default-handler-unregistered
  summary: once a default handler has been deregistered, the next one gets no cached events
  cases: combined/filter.none.*default.session.cached
  side: client
  versions: 7.0.0 on
  only-when: the process had a default handler before
  outcome: fail
  signature: '^the senders that the handler heard; expected [][0-9]+; got $'
  explored:
    - {at: 'await !code company-default company-gone', shows: '^never completes$', avoid: true}
  severity: major
  kind: bug
  evidence: >-
    src/event/pmix_event_registration.c:pmix_deregister_event_hdlr cancels the default registration
    at the server and keeps its own record of it, so _add_hdlr sends no new one

- id: handler-freed-in-its-chain
  summary: a handler that deregisters itself is freed while its chain still uses it
  cases: combined/chain.deregisters-itself.*
  side: client
  versions: 4.2.0 on
  outcome: [crash, fail, timeout]
  signature: '^was killed by .*SIG(SEGV|BUS)\) (in|after) PMIx_(Get|Notify_event);|^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_(Get|Notify_event);|^the handlers that ran; expected (ab|ba); got '
  patience: 400ms
  intermittent: true
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c:cycle_events finds the next handler from the one that
    ran last, to which the chain holds no reference

- id: connect-timer-set-twice
  summary: after a connect with PMIX_TIMEOUT by two of its clients, a server cannot finalize
  cases: combined/timed.connect
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_server_finalize;'
  patience: 400ms
  explored:
    - {at: 'connect|disconnect timeout neighbour', shows: 'in PMIx_server_finalize', avoid: true}
  severity: critical
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_connect.c:pmix_server_connect sets up the tracker's timer for each
    caller, also while it is pending, which corrupts libevent's queue

- id: group-name-not-expanded
  summary: a connect or a construct that names a group never completes
  cases: [combined/group.*.connect, combined/group.*.nested]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_(Connect|Group_construct);'
  patience: 400ms
  severity: major
  kind: bug
  fixed-by: [583783d1b, 2454683c5]
  evidence: >-
    v6.1.0 src/client/pmix_client_connect.c and pmix_client_group.c send the name on, and the server
    waits for a namespace of that name

- id: event-ignores-group-names
  summary: an event whose custom range names a group does not reach the group's members
  cases: combined/group.*.event
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: '^the events at a member; expected 1; got 0$'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c compares the targets with the clients' own
    namespaces, and nothing translates a group's name as section 14.2.1 asks

- id: invited-group-not-recorded
  summary: a group made by invitation cannot be destructed, left or read by its name
  cases: [combined/group.invited.destruct, combined/group.invited.again,
          combined/group.invited.group-rank, combined/group.invited.leave,
          combined/group.invited-optional.destruct]
  side: client
  versions: 5.0.0 to 5.0.11
  outcome: fail
  signature: '^(destructing|a member.s card);.*got PMIX_ERR_NOT_FOUND$|^leaving;.*got PMIX_ERR_NOT_SUPPORTED$'
  severity: major
  kind: bug
  evidence: >-
    v5.0.8 src/client/pmix_client_group.c adds a group to the client's list only in the reply to a
    construct

- id: invitation-ignores-context-id
  summary: PMIx_Group_invite ignores PMIX_GROUP_ASSIGN_CONTEXT_ID
  cases: combined/group.invited-with-id.destruct
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^the inviter gets a context id'
  severity: major
  kind: bug
  fixed-by: 31fc6dd87
  evidence: >-
    v6.1.0 src/client/pmix_client_group.c:PMIx_Group_invite_nb never asks the host for an id

- id: wildcard-invitation-refused
  summary: an invitation that names a job by its wildcard gives PMIX_ERR_BAD_PARAM
  cases: combined/group.invited-wildcard.destruct
  side: client
  versions: 4.2.0 on
  only-when: the datastore is not hash
  outcome: fail
  signature: '^inviting;.*got PMIX_ERR_BAD_PARAM$'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/client/pmix_client_group.c:PMIx_Group_invite_nb seeks the job's size in the client's
    own store, and not in the one that it shares with the server

- id: refresh-stays-on-node
  summary: PMIX_GET_REFRESH_CACHE gives the old value of a rank on another node
  cases: dmodex/refresh-cache
  side: client
  versions: 5.0.2 on
  outcome: fail
  signature: '^the refreshed value; expected PMIX_UINT32 2; got PMIX_UINT32 1$'
  explored:
    - {at: 'get refresh other-node', shows: '^gives a value that has been replaced$'}
  severity: major
  kind: change
  evidence: >-
    v4.2.2 src/server/pmix_server_get.c:pmix_server_get asks the host again; since a84d8fb97,
    src/server/pmix_server_ops.c:pmix_server_refresh_cache answers from the server's own store. The
    Standard allows either.

# Shapes of a job

- id: node-name-not-found-by-id
  summary: a node's PMIX_HOSTNAME is not found by its PMIX_NODEID
  cases: shapes/plain.*.node-identity
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^"pmix.hname" of node 0;.*got PMIX_ERR_NOT_FOUND$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:get_data answers with the name that the caller gave, without
    a look in the datastore; v4.2.2 src/mca/gds/hash/gds_fetch.c searches a node's values, which
    lack its name

- id: shmem-forgets-own-application-of-shape
  summary: a rank of a later application gets the first application's values for its own
  cases:
    [shapes/plain.member.app, shapes/plain.member.app-of-rank, shapes/plain.member.app-by-realm]
  side: client
  versions: 5.0.0 on
  only-when: the client uses the shared-memory datastore
  outcome: fail
  signature: '^"pmix.app.size" of application 1; expected PMIX_UINT32 4; got PMIX_UINT32 3$'
  severity: major
  kind: bug
  evidence: >-
    as shmem-forgets-own-application

- id: realm-of-any-rank-not-found
  summary: node and application keys are not found when asked of a rank
  cases: [shapes/plain.*.app-of-rank, shapes/plain.*.app-by-realm, shapes/plain.*.node-of-rank]
  side: client
  versions: 4.2.0 to 4.2.9
  outcome: fail
  signature: '^"pmix.(app|local).size" of (application|node) [01];.*got PMIX_ERR_NOT_FOUND$'
  severity: major
  kind: bug
  fixed-by: 14a3fd63c
  evidence: >-
    as realm-of-rank-not-found

- id: realm-without-proc-not-found
  summary: an application or node that is given by its number is not found with a NULL process
  cases: [shapes/plain.member.app-without-proc, shapes/plain.member.node-without-proc]
  side: client
  versions: 5.0.0 on
  outcome: fail
  signature: '^"pmix.(app|local).size" of (application|node) 0;.*got PMIX_ERR_NOT_FOUND$'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:process_request fills in the caller's rank, and get_data
    clears it only if no number was given

- id: remote-node-id-not-found-in-shape
  summary: the PMIX_NODEID of a rank on another node is not found
  cases: shapes/plain.*.proc-location
  side: client
  versions: 4.2.0 to 4.2.9
  outcome: fail
  signature: '^"pmix.nodeid" of rank 0;.*got PMIX_ERR_NOT_FOUND$'
  severity: major
  kind: bug
  fixed-by: 14a3fd63c
  evidence: >-
    as remote-node-id-not-found

- id: dstore-ignores-any-realm
  summary: a realm's qualifiers are ignored, so a key that the job has too gives the job's value
  cases:
    [shapes/plain.member.node-by-realm, shapes/plain.member.node-by-name,
     shapes/plain.member.node-by-id, shapes/plain.member.node-without-proc,
     shapes/plain.member.session-id-first, shapes/plain.outsider.session-id-first]
  side: client
  versions: 4.2.0 to 4.2.9
  only-when: the ds12 or ds21 datastore is in use, as it is by default
  outcome: fail
  signature: '^"pmix.max.size" of (node|session) [01];.*got PMIX_UINT32 80000$'
  severity: major
  kind: bug
  evidence: >-
    as dstore-ignores-realm

- id: place-of-other-jobs-rank-not-found
  summary: the node and application of another job's rank are not found
  cases:
    [shapes/plain.outsider.proc-location, shapes/plain.outsider.node-of-rank,
     shapes/plain.outsider.app-of-rank, shapes/plain.outsider.app-by-realm]
  side: client
  versions: 4.2.0 on
  only-when: the library is older than 5.0.7, or the client uses the shared-memory datastore
  outcome: fail
  signature: '^"pmix.(hname|app.size|local.size)" of (rank|application|node) 0;.*got PMIX_ERR_NOT_FOUND$'
  severity: major
  kind: bug
  evidence: >-
    as hosts-of-other-jobs-not-found

- id: other-jobs-realms-misread
  summary: another job's session, application, node and process data is missing, or is that of the wrong one
  cases:
    [shapes/plain.outsider.session*, shapes/plain.outsider.app*, shapes/plain.outsider.node-by-*,
     shapes/plain.outsider.node-name-alone, shapes/plain.outsider.node-of-rank,
     shapes/plain.outsider.node-own-keys, shapes/plain.outsider.proc,
     shapes/plain.outsider.proc-own-keys, shapes/plain.outsider.peers-here,
     shapes/plain.outsider.peers-of-idle-node, shapes/arrays-loose-session.outsider,
     shapes/arrays-loose-node.outsider, shapes/nodes-all-remote.outsider]
  side: client
  versions: 4.2.0 to 5.0.6
  only-when: the key has not come with an earlier reply, or one for another node or application has
  outcome: fail
  signature: '^(wrong readers:( (session|app|node|peers)[a-z-]*)+; first )?("(pmix.(univ.size|max.size|local.size|app.size|appnum)|site.[a-z]+)" of [a-z]+ [0-3]|the peers on node [13]);.*got (PMIX_ERR_NOT_FOUND$|PMIX_UINT32 |PMIX_STRING |shapes.job:)'
  severity: major
  kind: bug
  fixed-by: 1933e428a
  evidence: >-
    v5.0.6 src/server/pmix_server_get.c:get_job_data sends the one value without its realm, and
    src/client/pmix_client_get.c:_getnb_cbfunc then finds it as the job's own, for every later
    request too

- id: resolve-misses-other-jobs
  summary: PMIx_Resolve_peers for all namespaces lists only those whose data the client holds
  cases: shapes/plain.member.peers-of-all-jobs
  side: client
  versions: 4.2.0 to 5.0.6
  outcome: fail
  signature: '^the peers on node 1;.*got shapes.job:2,shapes.job:3,shapes.job:4$'
  severity: major
  kind: bug
  evidence: >-
    v5.0.6 src/client/pmix_client.c:PMIx_Resolve_peers walks the client's own list of namespaces,
    and never asks the server

- id: resolve-idle-node-fails
  summary: PMIx_Resolve_peers fails for a node on which the job has no process
  cases: shapes/plain.*.peers-of-idle-node
  side: client
  versions: 4.2.0 to 5.0.6
  outcome: fail
  signature: '^the peers on node 3; expected none; got PMIX_ERR_NOT_FOUND$'
  severity: minor
  kind: bug
  fixed-by: 942ecf2fe
  evidence: >-
    as resolve-empty-node-fails

- id: resolve-null-node-fails
  summary: PMIx_Resolve_peers does not take a NULL node for the caller's own
  cases: shapes/plain.*.peers-here
  side: client
  versions: 4.2.0 to 5.0.6
  only-when: no 4.2 ds12 or ds21 store answers
  outcome: fail
  signature: '^the peers on node 1;.*got PMIX_ERR_NOT_FOUND$'
  severity: major
  kind: bug
  evidence: >-
    as resolve-own-node-fails

- id: resolve-nodes-lists-other-jobs
  summary: without the host's help, PMIx_Resolve_nodes may list the nodes of every job
  cases: [shapes/nodes-all-remote.outsider, shapes/plain.*.nodes-of-unknown-job]
  side: client
  versions: 5.0.7 to 6.1.1
  only-when: the server's stack happens to hold an empty string
  outcome: fail
  signature: '^wrong readers:( (nodes))+; first .*got east,idle,middle,west$|^the nodes;.*got east,middle,west$'
  intermittent: true
  severity: major
  kind: bug
  fixed-by: c3893e9a1
  evidence: >-
    as resolve-nodes-ignores-namespace

- id: resolve-cuts-namespace-at-colon
  summary: PMIx_Resolve_peers for all namespaces cuts a namespace at its first colon
  cases: shapes/names-colon.*
  side: client
  versions: 4.2.0 to 6.1.1
  only-when: the caller is told of both jobs
  outcome: fail
  signature: '^wrong readers:( (peers-of-all-jobs))+; first .*got shapes.other:0,step:1,step:3,step:4$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_resolve.c:pmix_server_locally_resolve_peers joins the namespace
    and its ranks with a colon, and splits them with strchr

- id: generated-map-is-no-string
  summary: a large generated map cannot be registered as a PMIX_STRING
  cases: shapes/map-1042-ranks-string.*
  side: client
  versions: [5.0.10 to 5.0.99, 6.1.0 on]
  outcome: fail
  signature: '^registering the job;.*got PMIX_ERR_BAD_PARAM$'
  severity: critical
  kind: change
  upstream: https://github.com/openpmix/openpmix/issues/3872
  evidence: >-
    as compressed-map-is-no-string

- id: one-array-ends-derivation
  summary: one process array keeps the library from deriving the local rank, node rank and node of any process
  cases: [shapes/sparse-one-rank.*, shapes/sparse-even-ranks.*, shapes/sparse-few-keys.*]
  side: client
  versions: 4.2.0 to 6.1.1
  only-when: the reader can read a process's keys at all
  outcome: fail
  signature: '^wrong readers:( (proc|proc-location))+; first "pmix.lrank" of rank [01];.*got PMIX_ERR_NOT_FOUND$'
  severity: major
  kind: bug
  fixed-by: 431666350
  evidence: >-
    v6.1.0 src/mca/gds/hash/gds_utils.c:pmix_gds_hash_store_map derives none of them once
    PMIX_HASH_PROC_DATA is set

- id: proc-array-needs-rank-first
  summary: a process array is refused unless it starts with PMIX_RANK
  cases: [shapes/procs-rank-last.*, shapes/procs-nspace-and-rank.*, shapes/procs-procid-*]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^registering the job;.*got PMIX_ERR_TYPE_MISMATCH$'
  severity: major
  kind: bug
  fixed-by: 1d24e6e24
  evidence: >-
    v6.1.0 src/mca/gds/hash/gds_hash.c:hash_cache_job_info looks at the first element alone

- id: nameless-node-crashes
  summary: a node array with an id and no name crashes the server
  cases: shapes/nodes-by-id.*
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: '^the process that stood in for the rank was killed by .*SIGSEGV\) in PMIx_server_register_nspace;'
  severity: critical
  kind: bug
  fixed-by: b1ea960ad
  evidence: >-
    v6.1.0 src/mca/gds/hash/gds_utils.c:pmix_gds_hash_check_nodename passes each node's name to
    strcmp, though it may be NULL

- id: loose-node-loses-identity
  summary: the server does not find a node by an id or alias that was registered outside an array
  cases: shapes/arrays-loose-node.host
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^wrong readers:( (node-by-id|node-by-alias))+; first .*got PMIX_ERR_NOT_FOUND$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/hash/gds_hash.c:hash_cache_job_info keeps both among the node's values, and
    not as its id and aliases

- id: job-array-hidden-from-host
  summary: keys in a PMIX_JOB_INFO_ARRAY are not found by the host or by another job
  cases:
    [shapes/arrays-job.host, shapes/arrays-job.outsider, shapes/arrays-apps-nodes-in-job.host,
     shapes/arrays-apps-nodes-in-job.outsider]
  side: client
  versions: 4.2.0 on
  only-when: no 4.2 ds12 or ds21 store answers
  outcome: fail
  signature: '^wrong readers:( (job|job-by-realm|job-own-keys))+; first "pmix.job.size".*got PMIX_ERR_(NOT_FOUND|INVALID_NAMESPACE)$'
  severity: major
  kind: bug
  evidence: >-
    as job-array-hidden-from-other-jobs

- id: job-array-limit-overridden
  summary: the PMIX_MAX_PROCS in a PMIX_JOB_INFO_ARRAY reads as the job's size
  cases: [shapes/arrays-job.*, shapes/arrays-apps-nodes-in-job.*]
  side: client
  versions: 4.2.0 to 4.2.9
  only-when: the ds12 or ds21 datastore is in use, as it is by default
  outcome: fail
  signature: '^wrong readers:( (job|job-by-realm))+; first "pmix.max.size".*got PMIX_UINT32 7$'
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/mca/gds/hash/process_arrays.c:pmix_gds_hash_process_job_array does not note the key,
    so pmix_gds_hash_store_map derives another

- id: procs-in-job-array-ignored
  summary: process arrays inside a PMIX_JOB_INFO_ARRAY are not read as such
  cases: shapes/arrays-procs-in-job.*
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^wrong readers:( (job|job-by-realm|job-own-keys|proc|proc-location|proc-own-keys|app|app-of-rank|app-by-realm))+; first "pmix.(job.size|max.size|nrank)"'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/hash/process_arrays.c:pmix_gds_hash_process_job_array expands only
    application and node arrays

- id: job-in-session-array-ignored
  summary: a job array inside a PMIX_SESSION_INFO_ARRAY is not read as such
  cases: shapes/arrays-job-in-session.*
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^wrong readers:( (job|job-by-realm|job-own-keys|proc|proc-location|proc-own-keys|app|app-of-rank|app-by-realm|node-of-rank|nodes|nodes-of-all-jobs))+; first "pmix.job.size"'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/hash/process_arrays.c:pmix_gds_hash_process_session_array expands only node
    arrays

- id: shmem-own-keys-depend-on-order
  summary: a host's own keys are found only if a client asks for them in the order of their registration
  cases:
    [shapes/arrays-reversed.member, shapes/arrays-job.member,
     shapes/arrays-apps-nodes-in-job.member]
  side: client
  versions: 5.0.0 to 6.1.1
  only-when: the client uses the shared-memory datastore
  outcome: fail
  signature: '^wrong readers:( (job-own-keys|proc-own-keys))+; first "site.(job|proc)".*got PMIX_ERR_NOT_FOUND$'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/shmem2/gds_shmem2.c:pack_server_keyindex_info sends the numbers of the
    reserved keys alone, and each process numbers other keys as it meets them

- id: shmem-empty-array-crashes
  summary: an empty array among a job's keys crashes the server when a client connects
  cases: shapes/keys-extreme.*
  side: client
  versions: 5.0.0 to 6.1.1
  only-when: the client uses the shared-memory datastore
  outcome: crash
  signature: '^the process that stood in for the rank was killed by .*SIGSEGV\) after PMIx_server_setup_fork;'
  severity: critical
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/shmem2/gds_shmem2.c:get_local_job_data_info reads the first element of every
    array as a pmix_info_t

- id: distant-time-crashes
  summary: a PMIX_TIME that has no date crashes the server that registers it
  cases: shapes/keys-extreme.*
  side: client
  versions: 4.2.2
  outcome: crash
  signature: '^the process that stood in for the rank was killed by .*SIGSEGV\) in PMIx_server_register_nspace;'
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/mca/gds/hash/gds_hash.c:hash_cache_job_info prints each value for its debug output,
    and src/mca/bfrops/base/bfrop_base_print.c:pmix_bfrops_base_print_time uses the NULL from ctime

- id: shmem-refuses-own-arrays
  summary: no client can start if one of a job's own keys is an array
  cases:
    [shapes/keys-number-arrays.*, shapes/keys-strings.*, shapes/keys-procs.*, shapes/keys-fabric.*,
     shapes/keys-nested.*]
  side: client
  versions: 5.0.0 to 5.0.6
  only-when: the client uses the shared-memory datastore
  outcome: fail
  signature: '^PMIx_Init of the member;.*got PMIX_ERROR$'
  severity: critical
  kind: bug
  evidence: >-
    v5.0.6 src/mca/gds/shmem2/gds_shmem2_store.c returns PMIX_ERR_NOT_SUPPORTED for any array but
    those of the realms

- id: namespace-is-no-file-name
  summary: a job whose namespace is long or holds a slash cannot start, or lacks its data
  cases: [shapes/names-longest.*, shapes/names-slash.*]
  side: client
  versions: 4.2.0 on
  only-when: the client uses a shared-memory datastore
  outcome: fail
  signature: '^PMIx_Init of the member;.*got PMIX_ERROR$|^wrong readers: proc [a-z -]*; first "pmix.appnum" of rank 0;.*got PMIX_ERR_NOT_FOUND$'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/shmem2/gds_shmem2.c:get_shmem2_backing_path puts the namespace into a file's
    name, as 4.2's ds21 does. On master the client starts without the job's arrays.

- id: long-host-name-overruns
  summary: PMIx_generate_regex overruns its stack on a name with more than 50 letters
  cases: shapes/names-longest.*
  side: client
  versions: 4.2.2
  outcome: crash
  signature: '^the process that stood in for the rank was killed by .*SIGABRT\) in PMIx_generate_regex;'
  severity: critical
  kind: bug
  fixed-by: 37ff4df80
  evidence: >-
    v4.2.2 src/mca/preg/native/preg_native.c:generate_node_regex copies the letters into `prefix`
    without a limit

- id: long-node-number-cut
  summary: a generated node map changes a name whose number needs more than 32 bits
  cases: shapes/names-inner-digits.*
  side: client
  versions: 4.2.2
  outcome: fail
  signature: '^wrong readers:( (nodes|nodes-of-all-jobs))+; first .*got 0000000000,n0000000001,'
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/mca/preg/native/preg_native.c:generate_node_regex keeps the number in an int

- id: full-host-name-not-found
  summary: a client does not find a node by the name with a domain under which it was registered
  cases: [shapes/names-domains.member, shapes/names-domains.outsider]
  side: client
  versions: [5.0.11 to 5.0.99, 6.1.0 on]
  outcome: fail
  signature: '^wrong readers:( (node-by-name|node-name-alone|node-own-keys))+; first .*got PMIX_ERR_(NOT_FOUND|INVALID_NAMESPACE)$'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/runtime/pmix_init.c:pmix_set_aliases cuts the domain off and keeps the full name as
    an alias, which is not among the PMIX_HOSTNAME_ALIASES that clients are sent

- id: false-nodata-drops-data
  summary: a PMIX_REGISTER_NODATA that is false discards the job's data
  cases: shapes/order-nodata-off.*
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^wrong readers: job [a-z -]*; first "pmix.job.size" of job 0;.*got PMIX_ERR_(NOT_FOUND|INVALID_NAMESPACE|PROC_ENTRY_NOT_FOUND)$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server.c:_register_nspace looks at the key and not at its value

- id: session-outgrows-shmem
  summary: a server aborts after some dozens of jobs that each came with a PMIX_SESSION_INFO_ARRAY
  cases: shapes/order-after-many-jobs.*
  side: client
  versions: 5.0.0 to 6.1.1
  only-when: the client uses the shared-memory datastore
  outcome: crash
  signature: '^the process that stood in for the rank was killed by .*SIGABRT\) after PMIx_server_setup_fork;'
  severity: critical
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/hash/process_arrays.c:pmix_gds_hash_process_session_array appends the values
    again for each job, until they overflow the session's segment in gds/shmem2

- id: dstore-second-registration-deadlocks
  summary: a namespace that is registered a second time stops the server when a client connects
  cases: [shapes/order-twice.*, shapes/order-again-in-use.*, shapes/order-after-namesake.*]
  side: client
  versions: 4.2.0 to 4.2.9
  only-when: the ds21 datastore is in use, as it is by default
  outcome: timeout
  signature: '^hang: [^;]*rank 0 in PMIx_Init'
  severity: critical
  kind: bug
  evidence: >-
    v4.2.2 src/mca/gds/ds21/gds_ds21_lock_pthread.c maps the namespace's file of locks once for each
    registration, and pmix_ds21_lock_wr_get then takes each lock twice

- id: dstore-remote-job-deadlocks
  summary: a get for a node or application of a job with no local process never returns
  cases: shapes/nodes-all-remote.*
  side: client
  versions: 4.2.0 to 4.2.9
  only-when: the ds21 datastore is in use, as it is by default
  outcome: timeout
  signature: '^hang: [^;]*rank 0 in PMIx_Get;'
  severity: critical
  kind: bug
  evidence: >-
    v4.2.2 src/mca/common/dstore/dstore_base.c:_dstore_fetch holds its mutex while _get_univ_size
    calls it again

# A server's start and end, and a rank's surroundings

- id: stale-rendezvous-file-stops-server
  summary: a server with tool support cannot start where a killed one has left its files
  cases:
    [life/restart-tools-killed, life/restart-system-killed, life/restart-session-killed,
     life/restart-scheduler-killed]
  side: client
  versions: [5.0.9 to 5.0.99, 6.1.0 to 6.1.1]
  outcome: fail
  signature: '^PMIx_server_init;.*got PMIX_ERR_INIT$'
  severity: critical
  kind: bug
  fixed-by: bf83a36ee
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_listener.c:write_rndz_file opens the file with O_EXCL

- id: second-server-does-not-listen
  summary: a server that starts again in the same process has no listener, and may crash
  cases: life/restart-*-in-process
  side: client
  versions: 4.2.0 to 6.0.0
  outcome: [fail, crash]
  signature: '^PMIx_Init;.*got PMIX_ERR_UNREACH$|^the process that stood in for the rank was killed by .*SIG(ABRT|SEGV)\) (in|after) PMIx_(server_[a-z_]+|Init);'
  severity: major
  kind: bug
  fixed-by: 2a01f0f93
  evidence: >-
    v5.0.8 src/mca/ptl/base/ptl_base_listener.c never clears `setup_complete`, and
    ptl_base_frame.c:pmix_ptl_close frees the names of its files without clearing them

- id: second-server-refused
  summary: PMIx_server_init fails after PMIx_server_finalize
  cases: [life/restart-*-in-process, life/cycles-*server]
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: fail
  signature: '^(PMIx_server_init|a later cycle);.*got PMIX_ERR_INIT$'
  severity: major
  kind: bug
  fixed-by: 891006829
  evidence: >-
    v6.1.0 src/server/pmix_server.c:PMIx_server_finalize never clears pmix_globals.init_called

- id: server-deletes-its-folder
  summary: a server with tool support deletes a private folder that it was given, with all that it holds
  cases: [life/folder-tools-files, life/folder-system-files, life/folder-session-files,
          life/folder-scheduler-files, life/folder-tools-mode, life/folder-system-mode,
          life/folder-session-mode, life/folder-scheduler-mode, life/folder-link-files]
  side: client
  versions: 4.2.2
  outcome: fail
  signature: '^what the server deleted;.*system/(server|moved)/notes|^the mode of the server.s folder;.*got no folder$'
  severity: critical
  kind: bug
  upstream: https://github.com/openpmix/openpmix/issues/3476
  evidence: >-
    v4.2.2 src/mca/ptl/base/ptl_base_listener.c:pmix_base_write_rndz_file takes a folder that lacks
    the mode it wants for one that it made, and pmix_ptl_close destroys it

- id: server-opens-its-folder
  summary: a server with tool support makes a private folder readable by all
  cases:
    [life/folder-tools-mode, life/folder-system-mode, life/folder-session-mode,
     life/folder-scheduler-mode]
  side: client
  versions: 5.0.0 on
  outcome: fail
  signature: '^the mode of the (server|system).s folder; expected 700; got 755$'
  severity: major
  kind: bug
  upstream: https://github.com/openpmix/openpmix/issues/3476
  evidence: >-
    v6.1.0 src/util/pmix_os_dirpath.c:pmix_os_dirpath_create calls chmod on a folder that exists

- id: server-closes-shared-folder
  summary: a server with tool support takes the sticky bit and write access from a shared folder
  cases: life/folder-shared-mode
  side: client
  versions: 5.0.0 to 6.1.1
  outcome: fail
  signature: '^the mode of the (server|system).s folder; expected 1777; got 755$'
  severity: critical
  kind: bug
  upstream: https://github.com/openpmix/openpmix/issues/3476
  evidence: >-
    as server-opens-its-folder

- id: topology-file-left-behind
  summary: the file of a shared topology outlives its server
  cases: life/folder-topology-leftovers
  side: client
  versions: [4.2.0 to 5.0.9, 6.0.0 to 6.1.0]
  only-when: the server finds room to map the topology
  outcome: fail
  signature: '^what the server left behind;.*got system/server/hwloc.sm$'
  severity: minor
  kind: bug
  evidence: >-
    v5.0.8 never calls src/hwloc/pmix_hwloc.c:pmix_hwloc_finalize; in v6.1.0 that removes the file
    only in a process that adopted the topology

- id: topology-file-stays-open-in-server
  summary: PMIx_server_finalize leaves the shared topology's file open
  cases: law/descriptors-returned/PMIx_server_finalize
  side: client
  versions: [4.2.0 to 5.0.9, 6.0.0 to 6.1.1]
  only-when: the server shares its topology
  outcome: fail
  signature: 'leaves a descriptor open: hwloc\.sm;'
  severity: minor
  kind: bug
  evidence: >-
    as topology-file-left-behind

- id: allocation-unit-changed
  summary: PMIx_server_init frees the caller's PMIX_ALLOC_MAU
  cases: law/inputs-unchanged/PMIx_server_init
  side: client
  versions: 6.1.0 to 6.1.1
  only-when: the host gives that attribute
  outcome: fail
  signature: '^PMIx_server_init changes the caller.s directives'
  severity: critical
  kind: bug
  fixed-by: 176163322
  evidence: >-
    as allocation-unit-freed

- id: allocation-unit-freed
  summary: PMIx_server_init frees the caller's PMIX_ALLOC_MAU, so the host crashes when it does
  cases: life/start-allocation-unit
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: crash
  signature: '^the process that stood in for the rank was killed by .*SIG(SEGV|ABRT|BUS)\) (in|after) PMIx_server_init;'
  severity: critical
  kind: bug
  fixed-by: 176163322
  evidence: >-
    v6.1.0 src/server/pmix_server.c:PMIx_server_init releases a value that points to the caller's
    array

- id: allocation-unit-deadlocks
  summary: PMIx_server_init never returns if it is given a PMIX_ALLOC_MAU
  cases: life/start-allocation-unit
  side: client
  versions: 6.0.0
  outcome: timeout
  signature: '^hang: [^;]*rank 0 in PMIx_server_init'
  severity: critical
  kind: bug
  evidence: >-
    v6.0.0 src/server/pmix_server.c:PMIx_server_init calls PMIx_Store_internal while it holds
    pmix_global_lock

- id: taken-port-goes-unreported
  summary: PMIx_server_init succeeds when its port is taken, and no client can connect
  cases: life/start-port-taken
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^PMIx_Init;.*got PMIX_ERR_UNREACH$'
  severity: major
  kind: bug
  fixed-by: 0eb16d0d2
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_listener.c:pmix_ptl_base_setup_listener goes on after every
    bind has failed

- id: statistics-thread-freed-twice
  summary: with pstat_base_use_separate_thread, a server crashes in its finalize
  cases: life/site-statistics-thread
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: crash
  signature: 'stood in for the rank .*SIG(SEGV|ABRT|BUS)\) in PMIx_server_finalize;'
  severity: major
  kind: bug
  fixed-by: c2e7d7859
  evidence: >-
    v6.1.0 src/mca/pstat/base/pstat_base_frame.c frees the event base that pmix_progress_thread_stop
    has freed

- id: zero-message-limit-rejects-all
  summary: ptl_base_max_msg_size=0, which means no limit, makes a server reject every message and crash
  cases: life/site-no-message-limit
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: [crash, fail]
  signature: 'stood in for the rank .*SIGSEGV\) after PMIx_(server_[a-z_]+|Init);|^PMIx_Init;.*got PMIX_ERROR$'
  severity: major
  kind: bug
  fixed-by: d01539175
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_frame.c:pmix_ptl_register leaves the limit at zero; the
    complaint then crashes as in message-limit-crashes, unless the client gives up first

- id: listener-outside-select
  summary: the listener aborts if its descriptor is above 1,023, or if its port was taken
  cases: [life/start-crowded, life/start-port-taken]
  side: client
  versions: 4.2.0 to 4.2.9
  only-when: the library was built with _FORTIFY_SOURCE
  outcome: crash
  signature: '^the process that stood in for the rank was killed by .*SIGABRT\) (in|after) PMIx_(server_[a-z_]+|Init);'
  severity: critical
  kind: bug
  fixed-by: 6e8d12dd4
  evidence: >-
    v4.2.2 src/mca/ptl/base/ptl_base_listener.c:listen_thread passes its socket to FD_SET unchecked,
    also when that is -1

- id: shmem-needs-its-address
  summary: a rank in which the address of the job's shared memory is taken crashes, or lacks the job's data
  cases: [life/rank-address-taken, life/rank-address-taken-in-one]
  side: client
  versions: 5.0.0 to 6.1.1
  outcome: [fail, crash]
  signature: '^the local rank;.*got PMIX_ERR_NOT_FOUND$|^in its part of the check, a client of the private server was killed by .*SIGSEGV\) in PMIx_Init;'
  severity: critical
  kind: bug
  fixed-by: c553db903
  evidence: >-
    v6.1.0 src/mca/gds/shmem2/gds_shmem2.c maps the segment at the server's address or not at all,
    and the client is not sent the data in another way

- id: shmem-needs-servers-folder
  summary: a rank that cannot write in its server's folder crashes, fails to start, or lacks the job's data
  cases: [life/rank-folder-hidden, life/rank-folder-read-only]
  side: client
  versions: 5.0.0 on
  outcome: [fail, crash]
  signature: '^the local rank;.*got PMIX_ERR_NOT_FOUND$|^in its part of the check, a client of the private server was killed by .*SIGSEGV\) in PMIx_Init;|^PMIx_Init;.*got PMIX_ERR_UNPACK_FAILURE$'
  severity: critical
  kind: bug
  upstream: https://github.com/openpmix/openpmix/issues/3839
  evidence: >-
    v6.1.0 src/util/pmix_shmem.c opens the segment's file for writing, and gds/shmem2 has no other
    source for the job's data

- id: refused-credential-frees-twice
  summary: a client whose credential is refused makes PMIx_server_finalize hang or crash
  cases: life/variable-other-security
  side: client
  versions: 4.2.0 to 6.1.1
  only-when: the freed record does not happen to look valid
  outcome: [timeout, crash]
  signature: '^hang: [^;]*rank 0 in PMIx_server_finalize|^the process that stood in for the rank was killed by .*SIG(ABRT|SEGV)\) in PMIx_server_finalize;'
  severity: critical
  kind: bug
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_connection_hdlr.c:pmix_ptl_base_connection_handler releases the
    rank's record, and then the peer, which releases it again

- id: empty-file-list-crashes
  summary: an empty PMIX_MCA_mca_base_param_files crashes the library as it starts
  cases: life/site-file-unnamed
  side: client
  versions: 4.2.2
  outcome: crash
  signature: '^the process that stood in for the rank was killed by .*SIGSEGV\) in PMIx_server_init;'
  severity: minor
  kind: bug
  fixed-by: 1e614aba6
  evidence: >-
    v4.2.2 src/mca/base/pmix_mca_base_var.c passes the NULL that stands for the empty list to strcmp

- id: help-message-crashes-server
  summary: a server that is no gateway crashes when it warns that it cannot compress
  cases: life/site-no-compression
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: crash
  signature: '^the process that stood in for the rank was killed by .*SIGSEGV\) (in|after) PMIx_(server_[a-z_]+|generate_[a-z]+);'
  severity: critical
  kind: bug
  evidence: >-
    v6.1.0 src/common/pmix_iof.c:write_output_line appends the help message to a sink that
    src/server/pmix_server.c:PMIx_server_init sets up only in a gateway

- id: own-log-crashes-finalize
  summary: a server that is no gateway crashes in its finalize after its host has logged part of a line
  cases: states/host.finalize
  side: client
  versions: 6.1.0 to 6.1.1
  only-when: states/host.log has run in that process
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_server_finalize;'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/common/pmix_iof.c:pmix_iof_flush_residuals writes it to the sink of
    help-message-crashes-server

- id: model-parameters-crash-server
  summary: an Open MPI setting in a parameter file crashes the server of a job with two applications
  cases: life/model-two-apps-with-file
  side: client
  versions: [5.0.0 to 5.0.10, 6.0.0 to 6.1.0]
  outcome: crash
  signature: '^the process that stood in for the rank was killed by .*SIGSEGV\) in PMIx_server_setup_fork;'
  severity: critical
  kind: bug
  fixed-by: 2053724c0
  upstream: https://github.com/open-mpi/ompi/issues/13303
  evidence: >-
    v6.1.0 src/mca/pmdl/ompi/pmdl_ompi.c:setup_fork reads the entries of `myenvars` as another type

- id: model-names-first-application
  summary: a rank of a later Open MPI application is given the first one's command
  cases: life/model-variables
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^OMPI_COMMAND; expected app1; got app0$'
  severity: minor
  kind: bug
  fixed-by: 6b2db1714
  evidence: >-
    v6.1.0 src/mca/pmdl/ompi/pmdl_ompi.c:setup_fork asks for the server's own application number

- id: finalize-gives-up
  summary: PMIx_Finalize returns after two seconds, though the host has not answered
  cases: life/stall-finalize
  side: client
  versions: [4.2.0 to 5.0.8, 6.0.0]
  outcome: fail
  signature: '^the host.s answers when PMIx_Finalize returns; expected 2; got 0$'
  severity: major
  kind: bug
  fixed-by: 85bc673d5
  upstream: https://github.com/open-mpi/ompi/issues/13344
  evidence: >-
    v6.0.0 src/client/pmix_client.c:PMIx_Finalize has a fixed time limit

- id: replay-runs-earlier-handlers
  summary: each registration replays cached events to the handlers that have had them already
  cases: explored/replay-after-delivery
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: '^at rank 0, a handler runs twice for one event;[^;]*; got handler 1, 2, (2, )?1$'
  explored:
    - at: 'handler late|company-late'
      shows: '^runs (twice for one event|after another has completed the chain)$'
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:_check_cached_events sends a client every cached event that
    the new registration matches, and keeps no note of what it has sent; the client runs its whole
    chain for each

- id: tool-replays-event-as-its-own
  summary: an event from before a tool's handler arrives twice, once with the tool as its source
  cases: explored/replay-to-tool
  side: client
  versions: 4.2.0 to 6.1.1
  only-when: the event reaches the tool before its registration
  outcome: fail
  signature: '^at the tool, a handler is given a wrong code or source;[^;]*; got handler 1 with a wrong source, 1$'
  explored:
    - at: 'handler by-tool late|company-late'
      shows: '^(is given a wrong code or source|runs for a source that it excludes)$'
  severity: major
  kind: bug
  fixed-by: 654fbfb03
  evidence: >-
    v6.1.0 src/tool/pmix_tool.c:_notify_complete keeps an event that no handler took, and
    src/event/pmix_event_registration.c:check_cached_events replays it under the tool's name,
    besides the server's own replay

- id: tool-replays-event-twice
  summary: an event from before a tool's handler arrives twice
  cases: explored/replay-to-tool
  side: client
  versions: 7.0.0 on
  only-when: the event reaches the tool before its registration
  outcome: fail
  signature: '^at the tool, a handler runs twice for one event;[^;]*; got handler 1, 1$'
  explored:
    - {at: 'handler by-tool late', shows: '^runs twice for one event$'}
  severity: major
  kind: bug
  evidence: >-
    654fbfb03 gave the tool's own replay the right source, and left it beside the server's

- id: tool-notifies-twice
  summary: a tool's PMIx_Notify_event calls back twice, and runs the tool's own handlers twice
  cases: explored/tool-notify-nb
  side: client
  versions: [4.2.0 to 5.0.9, 6.0.0]
  outcome: fail
  signature: '^at the tool, PMIx_Notify_event completes twice;'
  explored:
    - {at: 'notify by-tool nb', shows: '^completes twice$', avoid: true}
    - at: 'handler by-tool own'
      shows: '^runs (twice for one event|for an event that is out of range)$'
  severity: major
  kind: bug
  fixed-by: 667b23a77
  evidence: >-
    v5.0.6 src/event/pmix_event_notification.c:PMIx_Notify_event takes both the server's path and
    the client's for a tool, and gives each the caller's callback

- id: dstore-hides-own-put
  summary: after a commit, a process reads its committed value in place of a later put
  cases: [explored/own-value-after-commit, explored/own-value-after-fence]
  side: client
  versions: 4.2.0 to 4.2.9
  only-when: the dstore datastore is in use, as it is by default
  outcome: fail
  signature: '^at rank 0, PMIx_Get gives a value that has been replaced; expected 200; got PMIX_SUCCESS: 100$'
  explored:
    - {at: 'get own replaced !hash', shows: '^gives a value that has been replaced$'}
  severity: major
  kind: bug
  evidence: >-
    v4.2.2 src/client/pmix_client_get.c:_getfn_fastpath asks the shared store before the process's
    own. The hash datastore gets it right

- id: gathered-value-hides-own-put
  summary: a value that a fence has gathered hides a later put from its owner, and from a refresh
  cases: [explored/own-value-after-fence, explored/refresh-after-own-gathering]
  side: client
  versions: 7.0.0 on
  only-when: the shmem3 datastore is in use, as it is by default
  outcome: fail
  signature: '^at rank 0, PMIx_Get gives a value that has been replaced; expected 20[01][^;]*; got PMIX_SUCCESS: 10[01]$'
  explored:
    - {at: 'get own|refresh replaced !hash', shows: '^gives a value that has been replaced$'}
  severity: major
  kind: bug
  evidence: >-
    src/client/pmix_client_get.c:get_data asks the shared store before the process's own, and that
    store now holds the process's own gathered data. The same job passes with the hash datastore,
    and on 6.1.0

- id: fetch-undoes-own-put
  summary: a refresh of a process's own data, or a get with no rank, puts back the values of its last commit
  cases: explored/own-value-after-refresh
  side: client
  versions: 5.0.2 on
  outcome: fail
  signature: '^at rank 0, PMIx_Get gives a value that has been replaced; expected 200; got PMIX_SUCCESS: 100$'
  explored:
    - {at: 'get replaced owner-fetches-own', shows: '^gives a value that has been replaced$'}
  severity: critical
  kind: bug
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:refcb and _getnb_cbfunc store all that the server sends over
    what the process has put since, so its next commit sends the old value too

- id: refresh-needs-process
  summary: PMIX_GET_REFRESH_CACHE with a NULL process crashes the caller
  cases: explored/refresh-without-process
  side: client
  versions: 5.0.2 to 6.1.1
  outcome: crash
  signature: '^was killed by signal 11 \(SIGSEGV\) in PMIx_Get;'
  explored:
    - {at: 'get refresh null', shows: 'SIGSEGV. in PMIx_Get', avoid: true}
  severity: major
  kind: bug
  fixed-by: a3a918dfe
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:PMIx_Get passes the caller's pointer to refresh_cache, which
    reads through it

- id: wide-get-ignores-scope
  summary: a refresh, or a get with no rank or of another job, is given values that are not for the reader
  cases: explored/scope-without-rank
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: '^at rank 0, PMIx_Get gives a value from outside its scope;'
  explored:
    - at: 'get put-remote|put-local reader-fetches-all|other-job'
      shows: '^gives a value from outside its scope$'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_get.c:pmix_server_get fetches in global scope for the last two,
    and pmix_server_refresh_cache in remote scope. The client keeps all that it is sent

- id: held-get-ends-at-any-commit
  summary: a get that waits for a key fails at the owner's next commit, if that lacks the key
  cases: [explored/get-across-commits, explored/child-get-across-commits]
  side: server
  versions: 4.2.0 on
  intermittent: true
  outcome: fail
  signature: '^at (rank|child) 0, PMIx_Get gives PMIX_ERR_(NOT_FOUND|INVALID_NAMESPACE); expected 20[01];'
  explored:
    - {at: 'get racing', shows: '^gives PMIX_ERR_NOT_FOUND$'}
    - {at: 'get racing other-job !hash', shows: '^gives PMIX_ERR_INVALID_NAMESPACE$'}
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_get.c:check_req answers every request for the rank that has
    committed, and looks at a request's key only if it names no rank. The Standard's 5.3 holds it
    until the key is there

- id: refresh-of-new-job-wrong-status
  summary: a refresh of a local job that has yet to connect fails with the datastore's own status
  cases: explored/refresh-before-child-starts
  side: client
  versions: 4.2.0 to 4.2.9
  intermittent: true
  outcome: fail
  signature: '^at rank 0, PMIx_Get gives PMIX_ERR_PROC_ENTRY_NOT_FOUND; expected [0-9]+ or PMIX_ERR_NOT_FOUND;'
  explored:
    - {at: 'get refresh other-job unstarted !hash', shows: '^gives PMIX_ERR_PROC_ENTRY_NOT_FOUND$'}
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/server/pmix_server_get.c:pmix_server_get answers the refresh of a local process at
    once, and src/client/pmix_client_get.c:_getnb_cbfunc passes on what dstore says of a job that
    it does not hold yet

- id: get-of-new-job-crashes-server
  summary: a get of a local job crashes the server if none of its processes has connected yet
  cases: explored/get-before-child-starts
  side: server
  versions: 5.0.0 to 6.1.1
  intermittent: true
  outcome: crash
  signature: '^crashed: it was killed by signal 11 \(SIGSEGV\) (after|in) [^;]*; it was hosting rank 0: (rank 0 of spawned job [0-9]+ [^,]*, )?rank 0 in PMIx_Get[,;]'
  explored:
    - at: 'get|get-reserved other-job unstarted !hash'
      shows: '^a server: crashed: .*SIGSEGV'
      avoid: true
  severity: critical
  kind: bug
  fixed-by: be04e75cc
  evidence: >-
    v6.1.0 src/mca/gds/shmem2/gds_shmem2_fetch.c:pmix_gds_shmem2_fetch reads the job's segment,
    which is made only for its first client

- id: half-answered-query-not-found
  summary: a query gives the host's error although the library has answered another of its keys
  cases: explored/query-half-answered
  side: client
  versions: 5.0.7 on
  outcome: fail
  signature: '^at rank 0, PMIx_Query_info gives PMIX_ERR_NOT_FOUND; expected PMIX_ERR_PARTIAL_SUCCESS; got PMIX_ERR_NOT_FOUND: 1$'
  explored:
    - {at: 'query abi several-keys', shows: '^gives PMIX_ERR_'}
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/common/pmix_query.c:finalstep adds the library's own results, and passes on the
    status of the others unchanged

- id: construct-timer-set-twice
  summary: after a construct with PMIX_TIMEOUT by two of its clients, a server cannot finalize
  cases: combined/timed.construct
  side: client
  versions: 4.2.0 to 4.2.2
  patience: 400ms
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_server_finalize;'
  explored:
    - {at: 'construct|destruct timeout neighbour', shows: 'in PMIx_server_finalize', avoid: true}
  severity: critical
  kind: bug
  fixed-by: c5dcbd6d9
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:pmix_server_grpconstruct sets up the tracker's timer for
    each caller, also while it is pending, which corrupts libevent's queue

- id: overlapping-fences-fail-to-unpack
  summary: a collecting fence fails with PMIX_ERR_UNPACK_FAILURE if another one ends on its node meanwhile
  cases: explored/collecting-fences-overlap
  side: server
  versions: 7.0.0 on
  intermittent: true
  outcome: fail
  signature: '^at rank [01], PMIx_Fence gives PMIX_ERR_UNPACK_FAILURE;'
  explored:
    - {at: 'fence !hash', shows: '^gives PMIX_ERR_UNPACK_FAILURE$'}
  severity: critical
  kind: bug
  evidence: >-
    src/mca/gds/shmem3/gds_shmem3.c gives that status when the client cannot attach to the segment
    that the fence's reply names. The same job passes with the hash datastore, and on 6.1.0

- id: deregistration-silences-others
  summary: deregistering a handler of a process's own events stops other processes' events of its code
  cases: explored/deregister-own-process
  side: client
  versions: 4.2.0 on
  outcome: timeout
  signature: '^hang: [^;:]*: rank 1 in PMIx_Fence, rank 0 after PMIx_Fence;[^;]*; got (; then at rank 0, an event''s handler never completes;|$)'
  explored:
    - {at: 'await company-in-process company-gone', shows: '^never completes$', avoid: true}
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/event/pmix_event_registration.c does not count such a handler among those of its
    code, and pmix_deregister_event_hdlr counts it off all the same, so that the server is told to
    stop

- id: any-rank-data-becomes-own
  summary: what a get with no rank fetches from the server is stored as the reader's own data
  cases: [explored/own-key-after-any-rank, explored/local-rank-after-any-rank]
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^at rank 2, PMIx_Get gives a value that nobody put there; expected PMIX_ERR_NOT_FOUND; got PMIX_SUCCESS: 101$|^at rank 0, PMIx_Get gives a wrong value; expected 0; got PMIX_SUCCESS: 2$'
  explored:
    - {at: 'get-reserved own after-any-rank', shows: '^gives a wrong value$'}
    - {at: 'get own|other-job reader-fetches-all', shows: '^gives a value that nobody put there$'}
    - {at: 'get any-rank other-job', shows: '^gives PMIX_ERR_(NOT_FOUND|INVALID_NAMESPACE)$'}
  severity: major
  kind: bug
  evidence: >-
    v4.2.2 src/mca/gds/hash/gds_hash.c:accept_kvs_resp files a reply for PMIX_RANK_UNDEF under the
    client's own rank

- id: server-keeps-one-affected-filter
  summary: one handler's filter on affected processes keeps events from a later handler of the same code
  cases: explored/filter-of-other-handler
  side: server
  versions: 4.2.0 to 6.1.1
  outcome: timeout
  signature: '^hang: [^;:]*: rank 1 in PMIx_Fence, rank 0 after PMIx_Fence;[^;]*; got (; then at rank 0, an event''s handler never completes;|$)'
  explored:
    - {at: 'await company-about event-about', shows: '^never completes$', avoid: true}
  severity: major
  kind: bug
  fixed-by: 49fe592e7
  evidence: >-
    v4.2.2 src/event/pmix_event_registration.c:_add_hdlr does not tell the server of a second
    handler for a code, and the server goes on filtering for the first

- id: targeted-event-spent-at-connection
  summary: an event for a process that has yet to connect is sent before it has a handler, and then forgotten
  cases: explored/event-for-newcomer
  side: client
  versions: 4.2.3 to 6.1.1
  intermittent: true
  outcome: timeout
  signature: '^hang: [^;:]*: rank 0 in PMIx_Fence, rank 0 of spawned job [0-9]+ after PMIx_Register_event_handler;[^;]*; got (; then at child 0, an event''s handler never completes;|$)'
  explored:
    - {at: 'await late event-to', shows: '^never completes$', avoid: true}
  severity: major
  kind: bug
  fixed-by: 49fe592e7
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_connection_hdlr.c:_check_cached_events counts the new client
    off the event's targets and drops the event, and the client keeps nothing that no handler takes

- id: joined-get-shares-failure
  summary: a get fails with an earlier one that is still waiting for another key of the same process
  cases: explored/joined-gets
  side: client
  versions: 4.2.0 on
  intermittent: true
  outcome: fail
  signature: '^at rank 1, PMIx_Get gives PMIX_ERR_NOT_FOUND; expected 100;'
  explored:
    - {at: 'get|get-reserved joined', shows: '^gives PMIX_ERR_'}
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:get_data joins a request to any pending one for that
    process, whatever their keys and directives, and _getnb_cbfunc gives them all one status

- id: joined-get-is-stranded
  summary: a get that is joined to a non-blocking one never completes if freed memory is overwritten
  cases: explored/joined-gets
  side: client
  versions: 4.2.0 to 6.1.1
  memcheck: true
  outcome: timeout
  signature: '^hang: [^;:]*: rank 0 in PMIx_Fence, rank 1 in PMIx_Get;'
  explored:
    - {at: 'get|get-reserved joined memcheck', shows: '^never completes$', avoid: true}
  severity: critical
  kind: bug
  fixed-by: 3e3d2d97f
  evidence: >-
    as joined-gets-read-freed-request, whose freed name then matches no other request

- id: reinit-takes-other-datastore
  summary: a process that initializes again finds none of its job's data
  cases: explored/job-data-after-reinit
  side: client
  versions: 4.2.0 to 4.2.9
  only-when: the dstore datastore is in use, as it is by default
  outcome: fail
  signature: '^at rank 0, PMIx_Get gives PMIX_ERR_NOT_FOUND; expected PMIX_SUCCESS;'
  explored:
    - at: 'get|get-reserved|resolve|spawn after-reinit !hash'
      shows: '^(gives PMIX_ERR_|never completes)'
      avoid: true
  severity: major
  kind: bug
  evidence: >-
    with PMIX_MCA_gds_base_verbose, v4.2.2 shows that the first PMIx_Init selects ds21 and the
    second ds12, in which the server has stored nothing. The hash datastore gets it right

- id: other-job-asked-by-wildcard
  summary: a reserved key of a process of another job is not found
  cases: explored/other-job-local-rank*
  side: client
  versions: 4.2.0 to 5.0.6
  only-when: the other job's data is not in a datastore that the client shares
  outcome: fail
  signature: '^at child 0, PMIx_Get gives PMIX_ERR_(NOT_FOUND|INVALID_NAMESPACE); expected PMIX_SUCCESS;'
  explored:
    - at: 'get-reserved other-job'
      shows: '^(gives PMIX_ERR_(NOT_FOUND|INVALID_NAMESPACE)|never completes)$'
      avoid: true
  severity: major
  kind: bug
  fixed-by: 960e72524
  evidence: >-
    v5.0.6 src/client/pmix_client_get.c:get_data asks the server for the job's data in place of the
    process's, and then does not take the reply for that request's

- id: refresh-ignored-for-neighbour
  summary: PMIX_GET_REFRESH_CACHE gives the old value of a process on the same node
  cases: explored/refresh-neighbour
  side: server
  versions: 4.2.0 to 4.2.9
  outcome: fail
  signature: '^at rank 0, PMIx_Get gives a value that has been replaced; expected 201; got PMIX_SUCCESS: 101$'
  explored:
    - {at: 'get refresh !other-node', shows: '^gives a value that has been replaced$'}
  severity: major
  kind: bug
  evidence: >-
    v4.2.2 src/server/pmix_server_get.c:pmix_server_get answers a refresh of a local process with no
    data

- id: tool-cannot-get
  summary: a tool cannot get what a rank has committed, nor a reserved key of that rank
  cases: explored/tool-reads-data
  side: client
  versions: 4.2.0 to 4.2.2
  outcome: fail
  signature: '^at the tool, PMIx_Get gives PMIX_ERR_NOT_FOUND; expected 100;'
  explored:
    - {at: 'get|get-reserved by-tool', shows: '^(gives PMIX_ERR_|never completes)', avoid: true}
  severity: major
  kind: bug
  evidence: >-
    with PMIX_MCA_pmix_server_get_verbose, v4.2.2 shows that the server finds the data and sends it.
    A 5.0.6 tool gets it from that server, and a 4.2.2 tool fails on a 5.0.6 server too

- id: job-get-strands-rank-get
  summary: a get never completes if it is joined to a pending one, of which one names a rank and one its job
  cases: explored/get-beside-job-get
  side: client
  versions: 4.2.0 on
  intermittent: true
  outcome: timeout
  signature: '^hang: [^;:]*: rank 0 in PMIx_Get;[^;]*; got (; then at the tool, PMIx_Get never completes;|$)'
  explored:
    - {at: 'get|get-reserved|resolve beside-job-get', shows: '^never completes$', avoid: true}
  severity: critical
  kind: bug
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:get_data joins requests by PMIX_CHECK_NAMES, for which a
    wildcard matches any rank, and _getnb_cbfunc answers only those with exactly the first one's
    rank

- id: dstore-revives-old-slot
  summary: a value that changes its size and changes back is stored where no reader looks
  cases: explored/resized-value
  side: server
  versions: 4.2.0 to 4.2.9
  only-when: the dstore datastore is in use, as it is by default
  outcome: fail
  signature: '^at rank 1, PMIx_Get gives a value that has been replaced; expected 300; got PMIX_SUCCESS: 200 in'
  explored:
    - at: 'get resized !hash'
      shows: '^gives (a value that has been replaced|PMIX_ERR_NOT_FOUND)$'
  severity: critical
  kind: bug
  evidence: >-
    v4.2.2 src/mca/common/dstore/dstore_base.c:pmix_sm_store finds the key's first slot by its name,
    although that was marked invalid, and overwrites it since the size fits

- id: tool-misses-gathered-data
  summary: a tool cannot get what a collecting fence has gathered from another node
  cases: explored/tool-reads-gathered
  side: server
  versions: 7.0.0 on
  only-when: the shmem3 datastore is in use, as it is by default
  outcome: fail
  signature: '^at the tool, PMIx_Get gives PMIX_ERR_NOT_FOUND; expected 101;'
  explored:
    - {at: 'get by-tool other-node !hash', shows: '^gives PMIX_ERR_NOT_FOUND$'}
  severity: major
  kind: bug
  evidence: >-
    the gathered data is in the shmem3 datastore, which tools do not use. The same job passes with
    the hash datastore, and on 6.1.0

- id: other-job-local-scope-hangs
  summary: a get of another job's process never completes if that has put nothing for other nodes
  cases: explored/tool-reads-local-scope
  side: server
  versions: 4.2.0 to 5.0.6
  outcome: timeout
  signature: '^hang: [^;:]*: rank 0 in PMIx_Get;[^;]*; got (; then at the tool, PMIx_Get never completes;|$)'
  explored:
    - at: 'get other-job !other-node put-local !optional !immediate'
      shows: '^never completes$'
      avoid: true
    - {at: 'get other-job !other-node put-local immediate', shows: '^gives PMIX_ERR_NOT_FOUND$'}
  severity: major
  kind: bug
  fixed-by: 4d30daffe
  evidence: >-
    v5.0.6 src/mca/gds/hash/gds_fetch.c searches three tables for global scope, and reports the miss
    in the last although it has found data; the server then holds the request

- id: dstore-ignores-refresh
  summary: PMIX_GET_REFRESH_CACHE gives the value that a fence has gathered
  cases: explored/refresh-after-gathering
  side: client
  versions: 4.2.0 to 4.2.9
  only-when: the dstore datastore is in use, as it is by default
  outcome: fail
  signature: '^at rank 1, PMIx_Get gives a value that has been replaced;[^;]*; got PMIX_SUCCESS: 100$'
  explored:
    - {at: 'get refresh other-node gathered !hash', shows: '^gives a value that has been replaced$'}
  severity: major
  kind: bug
  evidence: >-
    v4.2.2 src/client/pmix_client_get.c:PMIx_Get_nb takes its fast path to the shared store whatever
    the directives. The hash datastore gets it right

- id: modex-waits-for-other-key
  summary: a get of a remote process's committed key waits for whatever key a neighbour has asked of it
  cases: explored/modex-behind-other-key
  side: server
  versions: 4.2.0 on
  intermittent: true
  outcome: timeout
  signature: '^hang: [^;:]*: rank 0 in PMIx_Fence, ranks 1-2 in PMIx_Get;[^;]*; got (; then at rank 2, PMIx_Get never completes;|$)'
  explored:
    - {at: 'get other-node beside-other-key', shows: '^never completes$'}
  severity: critical
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_get.c:create_local_tracker joins the requests for one process
    whatever their keys, and the host, which is told only the first as PMIX_REQUIRED_KEY, has to
    wait for that

- id: gathering-drops-earlier-data
  summary: a collecting fence drops what an earlier one has gathered from processes that are not in it
  cases: explored/gathered-data-stays
  side: server
  versions: 7.0.0 on
  only-when: the shmem3 datastore is in use, as it is by default
  outcome: fail
  signature: '^at rank 0, PMIx_Get gives PMIX_ERR_NOT_FOUND; expected 101;'
  explored:
    - {at: 'get other-node other-gathering !hash', shows: '^gives PMIX_ERR_NOT_FOUND$'}
  severity: major
  kind: bug
  evidence: >-
    the same job passes without its second fence, with the hash datastore, and on 6.1.0

- id: targeted-event-counted-twice
  summary: a cached event for several processes is dropped when one of them registers twice, before the others have had it
  cases: explored/event-for-slower-target
  side: server
  versions: 4.2.0 on
  outcome: timeout
  signature: '^hang: [^;:]*: ranks 0,2 in PMIx_Fence, rank 1 after PMIx_Register_event_handler;[^;]*; got (; then at rank 1, an event.s handler never completes;|$)'
  explored:
    - {at: 'await late event-to', shows: '^never completes$', avoid: true}
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:_check_cached_events counts nleft down at every replay, also
    for a target that has had the event, and drops the event at zero

# Misuse of helpers, repeated inits, partings, and calls on the library's own thread

- id: cleanup-follows-links
  summary: a server's recursive cleanup follows a symbolic link, and deletes the files behind it
  cases: jobctl/cleanup-link
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: '^a file behind a link is still there;'
  severity: critical
  kind: bug
  evidence: >-
    master src/include/pmix_globals.c:dirpath_destroy takes whatever opendir accepts for a folder of
    the tree. ac75e96cc mends only its twin in src/util

- id: nested-arrays-unsupported
  summary: an array of arrays can be packed, but neither copied nor unpacked
  cases: [data/array-of-arrays, kv/array-of-arrays, support/load-array-of-arrays,
          support/xfer-array-of-arrays]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^unpacking;.*got PMIX_ERR_NOMEM$|^(put\(|PMIx_Value_xfer).*got PMIX_ERR_NOT_SUPPORTED$|^the result of PMIx_Value_load;.*got PMIX_DATA_ARRAY NULL$'
  severity: minor
  kind: bug
  fixed-by: 41045e13c
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_tma.h: copy_darray refuses the type, and
    data_array_construct has no case for it

- id: nested-array-put-aborts
  summary: putting an array of arrays frees a stray pointer
  cases: kv/array-of-arrays
  side: client
  versions: 4.2.0 to 4.2.9
  only-when: that memory does not happen to be zero
  intermittent: true
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIG(ABRT|SEGV)\) in PMIx_Put;'
  severity: minor
  kind: bug
  fixed-by: 41045e13c
  evidence: >-
    v4.2.2 src/mca/bfrops/base/bfrop_base_copy.c:pmix_bfrops_base_copy_darray refuses the type and
    leaves its result unset, which src/client/pmix_client.c:_putfn then releases

- id: nested-array-size-unset
  summary: the size of an array of arrays leaves out its contents
  cases: support/size-array-of-arrays
  side: client
  versions: 5.0.0 on
  outcome: fail
  signature: '^the size covers the data'
  severity: minor
  kind: bug
  evidence: >-
    master src/mca/bfrops/base/bfrop_base_fns.c:get_darray_size refuses the type, and
    PMIx_Value_get_size reports success

- id: qualifier-index-misplaced
  summary: a qualified value is lost, and the heap overrun, if another entry precedes its qualifier
  cases: kv/qualified
  side: client
  versions: 5.0.0 to 6.1.1
  only-when: the plain qualified value could be read
  spoils-job: the write lands behind the array
  outcome: fail
  signature: '^the value put with a remark;.*got PMIX_ERR_NOT_FOUND$'
  severity: major
  kind: bug
  fixed-by: a91065617
  evidence: >-
    v6.1.0 src/util/pmix_hash.c:pmix_hash_store indexes the array of qualifiers by the position
    among all entries

- id: qualified-value-unreadable
  summary: a peer's qualified value cannot be read
  cases: kv/qualified
  side: client
  versions: 4.2.0 to 5.0.6
  spoils-job: a remote get of a key that the rank puts afterwards can wait for ever
  outcome: fail
  signature: '^the qualified value;.*got PMIX_ERR_NOT_FOUND$'
  severity: minor
  kind: bug
  evidence: >-
    In v5.0.6 a rank reads its own, and its server answers PMIX_ERR_NOT_FOUND for the one that a
    neighbour has committed; the host has no part in that. v5.0.7 reworked
    src/mca/gds/hash/gds_fetch.c:pmix_gds_hash_fetch, and v5.0.8 gives it

- id: qualified-value-stays-wrapped
  summary: a get of a peer's qualified value gives the array that holds it
  cases: kv/qualified
  side: client
  versions: 6.0.0
  spoils-job: a remote get of a key that the rank puts afterwards can wait for ever
  outcome: fail
  signature: '^the qualified value;.*got PMIX_DATA_ARRAY 2 of PMIX_INFO'
  severity: minor
  kind: bug
  fixed-by: 7e6488dbb
  evidence: >-
    v6.0.0 src/client/pmix_client_get.c does not take the value out of the PMIX_QUALIFIED_VALUE that
    a fetch gives

- id: sensor-thread-never-started
  summary: with psensor_base_use_separate_thread, no monitor ever raises an alert
  cases: monitor/heartbeat-on-own-thread
  side: server
  versions: 4.2.0 to 6.1.1
  patience: 2s
  outcome: timeout
  signature: 'rank 1 in the wait for an event;'
  severity: major
  kind: bug
  fixed-by: ac634864d
  evidence: >-
    v6.1.0 src/mca/psensor/base/psensor_base_frame.c:pmix_psensor_base_open makes the event base,
    and starts no thread for it

- id: statistics-thread-never-started
  summary: with pstat_base_use_separate_thread, a periodic monitor takes no sample
  cases: hosting/usage-periodic-on-own-thread
  side: client
  versions: 6.1.0 to 6.1.1
  patience: 2s
  outcome: timeout
  signature: '^hang: [^;:]*: rank 0 in the wait for an event;'
  severity: major
  kind: bug
  fixed-by: 456053d7e
  evidence: >-
    v6.1.0 src/mca/pstat/base/pstat_base_frame.c:pmix_pstat_base_open makes the event base, and
    starts no thread for it

- id: monitor-samples-freed-peer
  summary: a periodic monitor crashes the server once a process that it watches has been deregistered
  cases: hosting/usage-periodic-after-an-end
  side: client
  versions: 6.1.0 to 6.1.1
  intermittent: true
  outcome: crash
  signature: 'stood in for the rank .*SIGSEGV\) after PMIx_server_deregister_client;'
  severity: critical
  kind: bug
  fixed-by: a36f1141d
  evidence: >-
    v6.1.0 src/mca/pstat/base/base.h:PMIX_PSTAT_APPEND_PEER_UNIQUE keeps the peer without a
    reference

- id: usage-of-ended-client-hangs-server
  summary: a request for resource usage stops the server if one of its clients has ended
  cases: hosting/usage-after-an-end
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: timeout
  signature: '^hang: [^;:]*: rank 0 in PMIx_Process_monitor;'
  severity: critical
  kind: bug
  fixed-by: a36f1141d
  evidence: >-
    v6.1.0 src/mca/pstat/plinux/pstat_plinux_module.c:update releases its caller's list when a
    process has no /proc entry, and query then blocks on the freed list's mutex

- id: usage-of-ended-client-crashes-server
  summary: a request for resource usage makes the server use freed memory if a client has ended
  cases: hosting/usage-after-an-end
  side: client
  versions: 6.1.0 to 6.1.1
  memcheck: true
  outcome: crash
  signature: 'stood in for the rank .*SIGSEGV\) after PMIx_server_setup_fork;'
  severity: critical
  kind: bug
  fixed-by: a36f1141d
  evidence: as usage-of-ended-client-hangs-server, where the freed list is filled with a pattern

- id: usage-of-old-client-hangs-server
  summary: a request for resource usage stops the server if one of its clients has an older library
  cases: arguments/bad.monitor-kind.emptied.monitor.presuse
  side: server
  versions: 6.1.0 to 6.1.1
  peer-versions: [4.2.0 to 5.0.8, 6.0.0 to 6.0.1]
  outcome: timeout
  signature: '^hang: [^;:]*: rank 0 in PMIx_Process_monitor, the server of node 0 stuck after the [a-z_0-9]+ reply;'
  severity: critical
  kind: bug
  fixed-by: a36f1141d
  evidence: >-
    as usage-of-ended-client-hangs-server, since v6.1.0 src/mca/ptl/base/ptl_base_connection_hdlr.c
    learns a pid only from clients that send one, and the others keep -1

- id: device-usage-empty
  summary: no disk and no network is ever reported
  cases: [hosting/usage-disks, hosting/usage-networks]
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: fail
  signature: '^a device is reported;'
  severity: major
  kind: bug
  fixed-by: [d065269d2, de41657ae]
  evidence: >-
    v6.1.0 src/mca/pstat/plinux/pstat_plinux_module.c: disk_stat and net_stat drop every line with
    more fields than they need, and disk_stat knows only names with "sd"

- id: early-output-unformatted
  summary: output that reaches a tool ahead of its spawn's reply is not formatted as the spawn asked
  cases: [hosting/early-merged, hosting/early-rank, hosting/early-tag, hosting/early-time,
          hosting/early-xml]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^the standard output;'
  severity: minor
  kind: bug
  fixed-by: [9cadeaf46, a4d696b8c]
  evidence: >-
    v6.1.0 src/common/pmix_iof.c:pmix_iof_write_output takes the tool's own flags for a namespace
    that it has yet to hear of

- id: early-output-not-raw
  summary: output that reaches a tool ahead of its spawn's reply is held until its line ends
  cases: hosting/early-raw
  side: client
  versions: [5.0.10 to 5.0.11, 6.1.1]
  outcome: fail
  signature: '^the standard output;.*got "ac'
  severity: minor
  kind: bug
  fixed-by: a4d696b8c
  evidence: >-
    as early-output-unformatted

- id: parked-get-keeps-connection
  summary: a client's waiting get never ends when its server finalizes
  cases: combined/parting.server
  side: client
  versions: 4.2.0 to 6.1.1
  patience: 500ms
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_Get_nb;'
  severity: major
  kind: bug
  fixed-by: ed55b3fcc
  evidence: >-
    v6.1.0 src/server/pmix_server.c:PMIx_server_finalize does not release the parked request, which
    holds the peer and so its socket

- id: own-handler-hides-acceptances
  summary: PMIx_Group_invite hangs if the leader's own handler completes the acceptances
  cases: group/invite-with-handler
  side: client
  versions: 4.2.0 to 6.1.1
  patience: 500ms
  outcome: timeout
  signature: '^hang: [^;:]*: .*rank 0 (last seen )?in PMIx_Group_invite[,;]'
  severity: critical
  kind: bug
  fixed-by: f52008bf0
  evidence: >-
    v6.1.0 src/client/pmix_client_group.c counts the answers in an ordinary handler of several
    codes, which comes after a handler of one

- id: departed-job-overwrites-targets
  summary: a cached event loses all its targets when one job among them is deregistered
  cases: combined/parting.target-job
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^the events for a target that registers after another has left; expected 1; got 0$'
  severity: major
  kind: bug
  fixed-by: 9b9f8200d
  evidence: >-
    v6.1.0 src/server/pmix_server.c:pmix_server_purge_events copies the departed target into every
    place of the new list

- id: bound-thread-misparsed
  summary: pmix_progress_thread_cpus binds nothing for one CPU, and drops the end of a range
  cases: [life/site-bound-thread, life/site-bound-thread-range]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^the threads that are bound to the chosen CPU; expected 1; got 0$'
  severity: minor
  kind: bug
  fixed-by: b6d6d27bc
  evidence: >-
    v6.1.0 src/runtime/pmix_progress_threads.c:start_progress_engine takes every entry for a range,
    and leaves out its last CPU

- id: init-writes-to-uri
  summary: PMIx_Init writes to the string of a PMIX_SERVER_URI
  cases: life/rank-constant-uri
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: 'a client of the private server was killed by .*SIGSEGV\) in PMIx_Init;'
  severity: minor
  kind: bug
  fixed-by: 883e8c6e8
  evidence: >-
    v6.1.0 src/mca/ptl/client/ptl_client.c:connect_to_peer cuts it at the semicolon

- id: empty-contact-file-wrecks-tool
  summary: a tool hangs or aborts on a contact file that its server has yet to write
  cases: launcher/contact-file-empty
  side: client
  versions: 4.2.0 to 5.0.6
  patience: 500ms
  intermittent: true
  outcome: [crash, timeout]
  signature: 'SIG(ABRT|SEGV)\) in PMIx_tool_init;|^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_tool_init;'
  severity: major
  kind: bug
  fixed-by: 1dc1422ba
  evidence: >-
    v5.0.6 src/mca/ptl/base/ptl_base_fns.c:pmix_ptl_base_parse_uri_file waits on a lock that it has
    not constructed

- id: each-init-keeps-thread-key
  summary: each init takes a key for thread-specific data, until none is left and PMIx_Init fails
  cases: life/cycles-[!h]*
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^what each cycle keeps; expected nothing; got (memory )?thread-keys$'
  severity: major
  kind: bug
  fixed-by: ae4d47a40
  evidence: >-
    v6.1.0 src/threads/thread.c:pmix_tsd_key_create notes a key only on a main thread that nothing
    ever names, and pmix_tsd_keys_destruct deletes none. memory-defects.yaml has the leaks

- id: each-serving-init-leaks
  summary: a server or a tool loses memory with each init
  cases: [life/cycles-tool, life/cycles-lone-tool, life/cycles-launcher, life/cycles-server,
          life/cycles-verbose-server]
  side: client
  versions: 7.0.0 on
  outcome: fail
  signature: '^what each cycle keeps; expected nothing; got memory$'
  severity: minor
  kind: bug
  evidence: >-
    master src/server/pmix_server.c:pmix_server_initialize lists the available modules anew and
    never frees the old lists, and src/mca/pmdl/base registers its aliases again

- id: server-keeps-finalized-peer
  summary: a server keeps a record of every connection of a client or a tool
  cases: [life/cycles-host-of-client, life/cycles-host-of-tool]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^what each cycle keeps; expected nothing; got memory$'
  severity: minor
  kind: bug
  fixed-by: [b5d6f863b, e534315b6]
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_sendrecv.c:lost_connection leaves a finalized peer in the array
    of clients until its namespace is deregistered

- id: second-listener-frees-twice
  summary: a server or a launcher that starts again frees the name of a file twice
  cases: [life/cycles-launcher, life/cycles-*server]
  side: client
  versions: 4.2.0 to 6.0.0
  intermittent: true
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIG(ABRT|SEGV)\) in PMIx_(server_init|server_finalize|tool_init|tool_finalize);'
  severity: major
  kind: bug
  fixed-by: [2a01f0f93, add6bd942]
  evidence: >-
    v4.2.2 src/mca/ptl/base/ptl_base_frame.c:pmix_ptl_close frees the names of its files without
    clearing them

- id: serving-tool-crashes-in-finalize
  summary: a tool that has set a server module crashes in its finalize
  cases: launcher/init-tool-with-module
  side: client
  versions: 5.0.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_tool_finalize;'
  severity: major
  kind: bug
  fixed-by: eaf229565
  evidence: >-
    v6.1.0 src/tool/pmix_tool.c:PMIx_tool_finalize walks the list of children, which only a
    launcher's init constructs

- id: blocking-call-waits-for-itself
  summary: a blocking call in a callback or an upcall hangs, where it could give an error
  cases: [states/blocked-callback.*, states/blocked-upcall.*]
  side: client
  versions: 4.2.0 to 6.1.1
  patience: 150ms
  only-when: the release hands that call to its thread
  outcome: timeout
  signature: '^hang: [^;:]*: rank 0 (last seen )?in PMIx_[A-Za-z_]+;'
  severity: minor
  kind: bug
  fixed-by: [c1869bd1d, c95d72bcd]
  evidence: >-
    v6.1.0 src/client and src/server post the work to the library's thread and wait, without asking
    whether they are on it

- id: stopped-server-never-answers
  summary: a server whose thread was stopped never completes a deregistration or a collection
  cases: [states/stopped.server-deregister-*t-nb, states/stopped.server-deregister-job-nb,
          states/stopped.server-collect-job]
  side: client
  versions: 6.1.0 to 6.1.1
  patience: 300ms
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_server_(deregister_client|deregister_nspace|collect_job_info);'
  severity: minor
  kind: bug
  fixed-by: [df9f96949, 50f5f1894]
  evidence: >-
    v6.1.0 src/server/pmix_server.c: both deregistrations return without their callback, and
    PMIx_server_collect_job_info waits for the thread

- id: newer-call-needs-init
  summary: four newer functions crash if the library is not initialized, or an argument is missing
  cases: [states/uninitialized.heartbeat-function, states/uninitialized.stop-progress,
          states/uninitialized.tool-set-module, states/uninitialized.server-collect-job,
          states/finalized-server.server-collect-job, arguments/bad.server-collect-job.no-procs]
  side: client
  versions: 5.0.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_(Heartbeat|Progress_thread_stop|tool_set_server_module|server_collect_job_info);'
  severity: minor
  kind: bug
  fixed-by: [50f5f1894, eaf229565]
  evidence: >-
    v6.1.0 src/common/pmix_monitor.c:PMIx_Heartbeat, src/runtime/pmix_progress_threads.c,
    src/tool/pmix_tool.c and src/server/pmix_server.c use what only an init sets up

- id: job-collection-hangs-before-init
  summary: PMIx_server_collect_job_info hangs before an init
  cases: states/uninitialized.server-collect-job
  side: client
  versions: 6.1.1
  patience: 300ms
  only-when: it does not crash first
  outcome: timeout
  signature: '^hang: [^;:]*: ranks? [-0-9,]+ (last seen )?in PMIx_server_collect_job_info;'
  severity: minor
  kind: bug
  fixed-by: 50f5f1894
  evidence: >-
    v6.1.1rc2 src/server/pmix_server.c:PMIx_server_collect_job_info waits for a thread that does not
    run

- id: data-call-needs-init
  summary: compressing or unpacking crashes if the library is not initialized
  cases: [states/uninitialized.compress, states/finalized.compress, states/uninitialized.unpack]
  side: client
  versions: 4.2.0 to 6.0.0
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_Data_(compress|unpack);'
  severity: minor
  kind: bug
  evidence: >-
    v5.0.8 src/common/pmix_data.c uses the compression module and the process's own peer without a
    test

- id: compress-error-is-true
  summary: PMIx_Data_compress reports success if the library is not initialized
  cases: [states/uninitialized.compress, states/finalized.compress]
  side: client
  versions: 6.1.0 to 6.1.1
  outcome: fail
  signature: '^the call.s status; expected an error; got PMIX_SUCCESS$'
  severity: minor
  kind: bug
  fixed-by: 5a6580763
  evidence: >-
    v6.1.0 src/common/pmix_data.c:PMIx_Data_compress returns PMIX_ERR_INIT as its bool

- id: null-topology-crashes
  summary: PMIx_Load_topology crashes on NULL
  cases: arguments/bad.load-topology.no-results
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_Load_topology;'
  severity: minor
  kind: bug
  fixed-by: 42ac9bdee
  evidence: >-
    v6.1.0 src/hwloc/pmix_hwloc.c:pmix_hwloc_load_topology reads its source first

- id: empty-array-directive-crashes
  summary: an empty array as process data crashes the server
  cases: arguments/bad.server-register-job.emptied.pdata
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_server_register_nspace;'
  severity: minor
  kind: bug
  fixed-by: 8894b8af7
  evidence: >-
    v6.1.0 src/mca/gds/hash/gds_hash.c:hash_cache_job_info reads its first element without a test

- id: mistyped-qualified-value-crashes
  summary: a PMIX_QUALIFIED_VALUE of the wrong type crashes a server that registers a job
  cases: arguments/bad.server-register-job.mistyped.qual.val
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_server_register_nspace;'
  severity: minor
  kind: bug
  fixed-by: b1ea960ad
  evidence: >-
    v6.1.0 src/mca/gds/hash/gds_utils.c:pmix_gds_hash_store_qualified takes the value for an array,
    whatever its type

- id: empty-group-info-crashes
  summary: an empty PMIX_GROUP_INFO crashes the client
  cases: arguments/bad.construct.emptied.grp.info
  side: client
  versions: 6.0.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_Group_construct;'
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/client/pmix_client_group.c:construct_msg reads its first element without a test

- id: mistyped-monitor-file-crashes-server
  summary: a PMIX_MONITOR_FILE of the wrong type crashes the server
  cases: arguments/bad.monitor-kind.mistyped.monitor.fmon
  side: server
  versions: 4.2.0 to 6.0.0
  outcome: crash
  signature: '^crashed: it was killed by .*SIGSEGV\) after the [a-z_0-9]+ reply; it was hosting rank 0: rank 0 in PMIx_Process_monitor;'
  severity: minor
  kind: bug
  fixed-by: f652485fa
  evidence: >-
    v5.0.8 src/mca/psensor/file/psensor_file.c:start takes the value for a string, whatever its type

- id: mistyped-device-id-crashes-server
  summary: a disk or network id of the wrong type crashes the server
  cases: [arguments/bad.monitor-kind.disk-mistyped, arguments/bad.monitor-kind.network-mistyped]
  side: server
  versions: 6.1.0 to 6.1.1
  outcome: crash
  signature: '^crashed: it was killed by .*SIGSEGV\) after the [a-z_0-9]+ reply; it was hosting rank 0: rank 0 in PMIx_Process_monitor;'
  severity: minor
  kind: bug
  fixed-by: 4a6a27d50
  evidence: >-
    v6.1.0 src/mca/pstat/base/pstat_base_fns.c takes the value for a string, whatever its type

- id: mistyped-server-setting-crashes
  summary: a folder, a namespace or a file of the wrong type crashes PMIx_server_init
  cases: [arguments/bad.server-init.mistyped.*.tmpdir,
          arguments/bad.server-init.mistyped.srv.nspace,
          arguments/bad.server-init.mistyped.tcp.repuri]
  side: client
  versions: 4.2.0 on
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_server_init;'
  severity: minor
  kind: bug
  evidence: >-
    master src/server/pmix_server.c:PMIx_server_init and src/mca/ptl/base/ptl_base_listener.c take
    the value for a string, whatever its type

- id: mistyped-host-name-crashes
  summary: a host name or node array of the wrong type crashes an init, and so does a tool's folder
  cases: [arguments/bad.*-init.mistyped.hname, arguments/bad.server-init.mistyped.node.arr,
          arguments/bad.tool-init.mistyped.*.tmpdir]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIGSEGV\) in PMIx_(server|tool)_init;'
  severity: minor
  kind: bug
  fixed-by: [fd1732b56, 53d5f3e5c]
  evidence: >-
    v6.1.0 src/runtime/pmix_init.c:pmix_rte_init and src/tool/pmix_tool.c:PMIx_tool_init take the
    value for a pointer, whatever its type

- id: resources-empty-job-info
  summary: PMIx_server_register_resources empties the caller's job information
  cases: law/inputs-unchanged/PMIx_server_register_resources
  side: client
  versions: 6.0.0 to 6.1.1
  only-when: the host gives that attribute
  outcome: fail
  signature: '^PMIx_server_register_resources changes the caller.s directives'
  severity: minor
  kind: bug
  fixed-by: 45c4fd54c
  evidence: >-
    v6.1.0 src/server/pmix_server.c:_register_resources moves the bytes of a PMIX_GROUP_JOB_INFO
    into a buffer of its own

- id: helper-crashes-on-null
  summary: many helpers crash if an argument is NULL
  cases: support/null-*
  side: client
  versions: 4.2.0 to 6.1.1
  only-when: the release lacks the test in that function
  outcome: fail
  signature: '^the arguments whose NULL crashes PMIx_'
  severity: minor
  kind: bug
  fixed-by: [6c731b819, 42ac9bdee, a5a9de50f]
  evidence: >-
    v6.1.0 src/mca/bfrops/base, src/hwloc, src/common and src/mca/preg use these arguments without a
    test

- id: hollow-value-crashes
  summary: printing, comparing, measuring or copying a value crashes if its object is NULL
  cases: [support/hollow-value-string, support/hollow-info-string, support/hollow-value-compare,
          support/hollow-value-get-size, support/hollow-info-get-size, support/hollow-value-xfer,
          support/hollow-info-xfer, support/hollow-info-list-xfer, support/hollow-value-unload]
  side: client
  versions: 4.2.0 to 6.1.1
  only-when: the release follows the pointer in that function
  outcome: fail
  signature: '^the types whose empty value crashes PMIx_'
  severity: minor
  kind: bug
  fixed-by: 1375be46f
  evidence: >-
    v6.1.0 src/mca/bfrops/base trusts the value's type, and follows its pointer

- id: hollow-value-crashes-pack
  summary: packing a value crashes if its object is NULL
  cases: support/hollow-data-pack
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^the types whose empty value crashes PMIx_Data_pack;'
  severity: minor
  kind: bug
  evidence: >-
    master src/mca/bfrops/base/bfrop_base_pack.c:pmix_bfrops_base_pack_val passes the pointer on
    without a test

- id: damaged-buffer-crashes
  summary: unpacking a cut or changed buffer reads or writes out of bounds
  cases: [support/damaged-cut, support/damaged-bytes, support/damaged-types]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^the first sample whose damaged buffer crashes PMIx_Data_unpack;'
  severity: major
  kind: bug
  fixed-by: [8123cd0c3, e342931fd]
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_unpack.c holds neither counts nor types against the
    buffer's size and the value's

- id: cut-block-crashes
  summary: decompressing a block that is too short reads past its end
  cases: support/damaged-block
  side: client
  versions: 4.2.0 to 6.1.1
  only-when: the library compresses with zlib
  outcome: fail
  signature: '^the sizes of a cut block that crash PMIx_Data_decompress;'
  severity: minor
  kind: bug
  fixed-by: 4cb384590
  evidence: >-
    v6.1.0 src/mca/pcompress/zlib/compress_zlib.c:zlib_decompress reads the four bytes of its length
    without a test

- id: deep-arrays-overflow-stack
  summary: arrays nested a million deep overflow the stack
  cases: support/damaged-depth
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^the powers of ten whose depth of arrays crashes'
  severity: minor
  kind: bug
  fixed-by: d559908d7
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_pack.c:pmix_bfrops_base_pack_darray calls itself without a
    limit

- id: unwatched-heartbeat-crashes-client
  summary: a heartbeat that no monitor awaits crashes the client that sent it
  cases: [arguments/heartbeat*, arguments/monitor-beat.*, states/*.heartbeat*]
  side: client
  versions: 6.1.1
  only-when: the server is connected and has no heartbeat monitor
  outcome: crash
  signature: 'was killed by .*SIGSEGV\) (in|after) PMIx_(Heartbeat|Process_monitor|Publish_nb|Get|Put)(_nb)?;'
  severity: critical
  kind: bug
  fixed-by: [91e7b31a1, 856ebbbbb]
  evidence: >-
    v6.1.1rc2 src/server/pmix_server.c answers the beat as an unknown command; since be8751b54 the
    client reports that answer with a help message, whose delivery in src/common/pmix_iof.c crashes

- id: empty-parameter-crashes-setup
  summary: a parameter file's line without a value crashes a server that collects Open MPI's variables
  cases: life/model-empty-parameter
  side: client
  versions: 5.0.0 to 6.1.1
  only-when: that memory does not happen to be zero
  intermittent: true
  outcome: crash
  signature: '^(the process that stood in for the rank )?was killed by .*SIG(SEGV|ABRT)\) in PMIx_server_setup_application;'
  severity: critical
  kind: bug
  fixed-by: 99f021c6c
  evidence: >-
    v6.1.0 src/mca/pmdl/base/pmdl_base_stubs.c loads a NULL value with PMIX_ENVAR_LOAD, which leaves
    that pointer unset
