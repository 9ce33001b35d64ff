# Publish and lookup

- id: partial-lookup-loses-data
  summary: a lookup that finds some of its keys returns none of them
  cases: [publish/partial, publish/partial-nb]
  side: either
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^the item found;.*got PMIX_UNDEF$|^the items that the callback received;.*got 0$'
  evidence: >-
    v6.1.0 src/client/pmix_client_pub.c:wait_lookup_cbfunc unpacks data only for PMIX_SUCCESS, and
    v4.2.2 src/server/pmix_server.c:lookup_cbfunc packs it only then; fixed by 01de104e9

- id: publish-omits-group-id
  summary: publish, lookup and unpublish reach the host without the caller's PMIX_GRPID
  cases: publish/upcall-group-id
  side: server
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^the publish upcall.*got proc=.* pmix\.euid=[0-9]+$'
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:pmix_server_publish appends only PMIX_USERID; fixed by
    e81d5cdd9

# Queries

- id: partial-query-loses-results
  summary: a query that answers some of its keys returns none of them
  cases: query/partial
  side: client
  versions: 4.2.0 to 5.0.6
  outcome: fail
  signature: '^the number of results; expected 1; got 0$'
  evidence: >-
    v4.2.2 src/common/pmix_query.c:query_cbfunc unpacks results only for PMIX_SUCCESS; fixed by
    412ad0eca

- id: query-stops-at-local-answer
  summary: once the library has answered one key, it reports success without asking for the others
  cases: query/mixed-sources
  side: client
  versions: 4.2.0 to 5.0.4
  outcome: fail
  signature: '^the value of "pmix\.qry\.ns";.*got PMIX_ERR_NOT_FOUND$'
  evidence: >-
    v4.2.2 src/common/pmix_query.c:request_help subtracts the number of keys that it can answer
    from the number of queries

- id: local-query-never-returns
  summary: a query whose first key the library can answer, or has cached, never completes
  cases: [query/mixed-sources, query/refresh, query/abi-versions]
  side: client
  versions: 5.0.5 to 5.0.6
  outcome: timeout
  signature: '^hang'
  evidence: >-
    v5.0.6 src/common/pmix_query.c:pmix_parse_localquery reaches `complete` with PMIX_SUCCESS, for
    which it calls nobody; rewritten by 2450683b4

- id: cached-query-never-returns
  summary: a second query for a key about the caller's own job never completes
  cases: [query/two-keys, query/two-queries, query/local-proc-table]
  side: client
  versions: 5.0.5 to 5.0.6
  only-when: the client uses the hash datastore, in which it finds its earlier answer
  outcome: timeout
  signature: '^hang'
  evidence: as local-query-never-returns

- id: query-hides-requester
  summary: the host is told that its own server made a client's query, and gets no user or group id
  cases: [query/upcall-requester, query/upcall-ids]
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: 'got proc=[^ ]*\.servers:[0-9]+ queries=.*qualifiers=\{harness\.no-such-key=true\}'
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
  signature: SIGSEGV
  evidence: >-
    v6.1.0 src/common/pmix_query.c:pmix_parse_localquery writes through cb.proc before it is set;
    a server runs the same code if the client survives it; fixed by 72ddfb510

- id: attribute-query-crashes
  summary: a query for supported attributes, in the Standard's form, crashes whoever answers it
  cases: [query/client-attributes, query/host-attributes]
  side: either
  versions: 4.2.0 to 5.0.6
  outcome: crash
  signature: SIGSEGV
  evidence: >-
    v4.2.2 src/common/pmix_attributes.c:_get_attrs reads the level's boolean as a list of functions

- id: attribute-query-finds-nothing
  summary: a query for the attributes that a function supports finds none
  cases: [query/client-attributes, query/host-attributes]
  side: either
  versions: 5.0.7 on
  outcome: fail
  signature: '^querying attribute support;.*got PMIX_ERR_NOT_FOUND$'
  evidence: >-
    v6.1.0 src/common/pmix_attributes.c:_get_attrs looks for the function's name in the qualifier's
    key, and pmix_parse_localquery sends the name to the host as a query of its own

- id: abi-query-needs-init
  summary: the ABI versions cannot be queried before PMIx_Init
  cases: query/abi-versions-before-init
  side: client
  versions: 5.0.7 on
  outcome: fail
  signature: 'got PMIX_ERR_INIT$'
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
  evidence: as proc-info-loses-exit-code

- id: resolve-empty-node-fails
  summary: PMIx_Resolve_peers fails for a node on which the job has no process
  cases: query/resolve-empty-node
  side: client
  versions: 4.2.0 to 5.0.6
  outcome: fail
  signature: '^the peers of a job on node1;.*got PMIX_ERR_(TIMEOUT|NOT_FOUND)$'
  evidence: >-
    v5.0.6 src/client/pmix_client.c:PMIx_Resolve_peers returns the status of its get of
    PMIX_LOCAL_PEERS; rewritten by 942ecf2fe

- id: resolve-own-node-fails
  summary: PMIx_Resolve_peers does not take a NULL node for the caller's own
  cases: query/resolve-own-node
  side: client
  versions: 5.0.6
  outcome: fail
  signature: '^the peers of a job on this node;.*got PMIX_ERR_NOT_FOUND$'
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
  evidence: as resolve-own-node-fails

- id: resolve-nodes-ignores-namespace
  summary: without the host's help, PMIx_Resolve_nodes may list the nodes of every job
  cases: query/resolve-nodes-unaided
  side: server
  versions: 5.0.7 to 6.1.1
  only-when: the server's stack happens to hold an empty string
  outcome: fail
  signature: '^the nodes of the job; expected node[0-9]+; got node0,'
  evidence: >-
    v6.0.0 src/server/pmix_server_resolve.c:pmix_server_locally_resolve_node never sets `nspace`;
    fixed by c3893e9a1

# Process sets

- id: pset-names-ignore-definitions
  summary: PMIX_PSET_NAMES lacks the sets that the host defined after the launch
  cases: [pset/names-overlap, pset/names-refresh]
  side: server
  versions: [4.2.0 to 4.2.5, 5.0.0]
  outcome: fail
  signature: 'expected ice,ocean; got ocean$'
  evidence: >-
    v4.2.2 src/server/pmix_server.c:psetdef records the set in a list that no get reads; v4.2.6 and
    v5.0.1 read it in src/server/pmix_server_get.c:pmix_server_get

- id: pset-names-stay-cached
  summary: PMIX_GET_REFRESH_CACHE does not renew PMIX_PSET_NAMES
  cases: pset/names-refresh
  side: client
  versions: 5.0.0 on
  outcome: fail
  signature: 'expected ice,ocean; got ocean$'
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:refresh_cache asks only for the process's stored data, and
    the get then finds its earlier answer; only pmix_server_get reads the list of sets

# Packing

- id: unpack-ignores-type
  summary: unpacking a value as another type succeeds
  cases: data/wrong-type
  side: client
  versions: 4.2.0 on
  only-when: the library is no debug build, and PMIX_MCA_bfrops_base_default_type is not set
  outcome: fail
  signature: 'got PMIX_SUCCESS$'
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_frame.c makes buffers PMIX_BFROP_BUFFER_NON_DESC, which
    hold no types

- id: null-buffer-crashes
  summary: packing into a NULL buffer, or unpacking from one, crashes
  cases: [data/pack-null-buffer, data/unpack-null-buffer]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: crash
  signature: SIGSEGV
  evidence: >-
    v4.2.2 src/common/pmix_data.c:PMIx_Data_pack and PMIx_Data_unpack read the buffer unchecked;
    fixed by b2f575f28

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
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_unpack.c:pmix_bfrops_base_unpack_darray gets no array from
    PMIX_DATA_ARRAY_CONSTRUCT, which has no case for them; fixed by 69528fb6d

- id: packed-reals-lose-precision
  summary: floats and doubles are packed with six decimal places
  cases: [data/float-precision, data/double-precision]
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'got PMIX_(FLOAT|DOUBLE) 1$'
  evidence: as reals-lose-precision

- id: packed-proc-info-loses-exit-code
  summary: a pmix_proc_info_t is packed without its exit code
  cases: [data/proc-info, data/proc-info-array]
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'got .* pid 2147483647 exit 0 state 50'
  evidence: as proc-info-loses-exit-code

- id: packed-data-type-garbled
  summary: a pmix_data_type_t is unpacked as another number
  cases: [data/regattr, data/regattr-array, data/data-type-array]
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'got .*("name\.string" type 65535 |PMIX_DATA_TYPE \[0, 32768\])'
  evidence: as data-type-number-garbled

- id: unpacked-regex-size-unset
  summary: a PMIX_REGEX value is unpacked without its size
  cases: data/regex
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'got PMIX_REGEX ""$'
  evidence: as regex-size-unset
