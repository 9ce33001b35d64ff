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
  evidence: >-
    v6.1.0 src/server/pmix_server.c:_mdxcbfunc overwrites the fence's status inside its loop over
    the participants; fixed by 75d11d40e

# Direct modex

- id: denied-namespace-wrong-status
  summary: a second get for a namespace that the host has denied fails with another status
  cases: dmodex/unknown-namespace-again
  side: server
  versions: 4.2.0 to 4.2.9
  outcome: fail
  signature: 'got PMIX_ERR_(PROC_ENTRY_NOT_FOUND|INVALID_NAMESPACE)$'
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
  evidence: >-
    as denied-namespace-wrong-status, in servers up to 6.1.0 too, but from v5.0.7
    src/client/pmix_client_get.c:get_data keeps a request for a reserved key from the host

# Abort

- id: abort-ignores-reply
  summary: PMIx_Abort returns success whatever the host answers
  cases: [abort/refused, server/absent-abort]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'got PMIX_SUCCESS$'
  evidence: v6.1.0 src/client/pmix_client.c:PMIx_Abort never reads the reply; fixed by 087076b37

# Job data

- id: session-id-unset
  summary: a rank reads its own PMIX_SESSION_ID as UINT32_MAX
  cases: jobinfo/session-id
  side: client
  versions: 5.0.0 to 6.1.1
  outcome: fail
  signature: 'got PMIX_UINT32 4294967295$'
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:get_data answers from pmix_globals.sessionid, which the
    shmem2 store never sets, and the hash store sets only from a key that its server does not send

- id: session-id-not-found
  summary: a rank does not find its own PMIX_SESSION_ID
  cases: jobinfo/session-id
  side: client
  versions: 4.2.2 to 4.2.9
  only-when: the hash datastore is in use
  outcome: fail
  signature: 'got PMIX_ERR_NOT_FOUND$'
  evidence: >-
    v4.2.2 src/mca/gds/hash/gds_fetch.c looks for the key among the session's values only, and
    process_arrays.c:pmix_gds_hash_process_session_array leaves it out of them

- id: realm-of-rank-not-found
  summary: node and application keys are not found when asked of a rank
  cases: [jobinfo/application-of-rank, jobinfo/node-of-rank]
  side: client
  versions: 4.2.0 to 4.2.9
  outcome: fail
  signature: 'of this rank;.*got PMIX_ERR_NOT_FOUND$'
  evidence: >-
    v4.2.2 src/client/pmix_client_get.c:PMIx_Get_nb keeps the rank when it looks in those realms;
    rewritten for 5.0 by 14a3fd63c

- id: remote-node-id-not-found
  summary: the PMIX_NODEID of a rank on another node is not found
  cases: jobinfo/process-node-ids
  side: client
  versions: 4.2.0 to 4.2.9
  only-when: the job has several nodes
  outcome: fail
  signature: 'of remote rank [0-9]+;.*got PMIX_ERR_NOT_FOUND$'
  evidence: >-
    v4.2.2 src/client/pmix_client_get.c:PMIx_Get_nb turns the request into one for a node's entry,
    which lacks that key, and never tries the rank's own data; rewritten for 5.0 by 14a3fd63c

- id: dstore-ignores-realm
  summary: PMIX_NODE_INFO is ignored, so a key that the job has too gives the job's value
  cases: jobinfo/node-realm
  side: server
  versions: 4.2.0 to 4.2.9
  only-when: the ds12 or ds21 datastore is in use, as it is by default
  outcome: fail
  signature: 'got PMIX_UINT32 [0-9]+$'
  evidence: >-
    v4.2.2 src/mca/common/dstore/dstore_base.c:pmix_common_dstor_fetch does not use its qualifiers

- id: dstore-undefined-rank-deadlock
  summary: a get with no rank, such as one with a NULL proc, deadlocks the client
  cases: jobinfo/own-namespace
  side: client
  versions: 4.2.0 to 4.2.9
  only-when: the ds12 or ds21 datastore is in use, as it is by default
  outcome: timeout
  signature: '^hang'
  evidence: >-
    v4.2.2 src/mca/common/dstore/dstore_base.c:_dstore_fetch holds its mutex while it calls
    _get_univ_size, which calls _dstore_fetch

- id: undefined-rank-not-found
  summary: a get with no rank, such as one with a NULL proc, does not search the ranks' data
  cases: jobinfo/own-namespace
  side: client
  versions: 5.0.0 to 5.0.7
  only-when: the shmem2 datastore is in use, as it is by default
  outcome: fail
  signature: 'got PMIX_ERR_NOT_FOUND$'
  evidence: >-
    v5.0.6 src/mca/gds/shmem2/gds_shmem2_fetch.c:pmix_gds_shmem2_fetch; the same job passes with
    the hash store, and on 5.0.8, after 960e72524 reworked that function

# Keys and values

- id: put-accepts-reserved-key
  summary: PMIx_Put accepts a key that starts with "pmix"
  cases: kv/reserved-key
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'got PMIX_SUCCESS$'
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
  signature: 'SIGSEGV|SIGABRT|SIGBUS|^put.*got PMIX_ERR_UNKNOWN_DATA_TYPE$'
  spoils-job: the client has freed whatever an unset pointer pointed to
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
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_tma.h:pmix_bfrops_base_tma_copy_darray has no case for
    them; fixed by 69528fb6d

- id: command-array-not-unpacked
  summary: an array of PMIX_COMMAND is committed without error and never arrives
  cases: kv/command-array
  side: server
  versions: 4.2.0 to 6.1.1
  only-when: a peer reads it
  outcome: fail
  signature: 'got PMIX_ERR_NOT_FOUND$'
  spoils-job: the server stops unpacking every later commit at this value
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_tma.h:pmix_bfrops_base_tma_data_array_construct has no
    case for the type; fixed by 69528fb6d

- id: proc-info-loses-exit-code
  summary: a pmix_proc_info_t arrives without its exit code
  cases: [kv/proc-info, kv/proc-info-array]
  side: either
  versions: 4.2.0 on
  only-when: a peer reads it, or a 4.2 datastore holds it
  outcome: fail
  signature: 'got .* pid 2147483647 exit 0 state 50'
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
  evidence: >-
    v6.1.0 src/mca/bfrops/base: pmix_bfrops_base_pack_datatype writes a PMIX_UINT16, and
    pmix_bfrops_base_unpack_datatype reads a PMIX_INT16, which is encoded differently

- id: regex-size-unset
  summary: a PMIX_REGEX value is unpacked without its size, which crashes the server
  cases: kv/regex
  side: either
  versions: 4.2.0 to 6.1.1
  outcome: [crash, fail]
  signature: 'SIGSEGV|SIGABRT|SIGBUS|^PMIx_Commit|got PMIX_REGEX'
  spoils-job: the server copies from beyond the value
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_unpack.c:pmix_bfrops_base_unpack_regex fills only the
    pointer, and pmix_bfrops_base_tma_value_xfer then copies `size` bytes

- id: cpuset-cannot-be-packed
  summary: a cpuset that is not empty cannot be committed
  cases: kv/cpuset
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^PMIx_Commit.*got PMIX_ERROR$'
  spoils-job: every later commit packs the value again, and fails
  evidence: >-
    v6.1.0 src/hwloc/pmix_hwloc_datatype.c:pmix_hwloc_pack_cpuset takes hwloc's length for an
    error; fixed by a251fe0bf

- id: topology-comparison-crashes
  summary: the server crashes when it is given a topology that it holds already
  cases: kv/topology
  side: either
  versions: 4.2.0 on
  outcome: crash
  signature: SIGSEGV
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_cmp.c:cmp_topo passes hwloc's object where
    pmix_hwloc_print_topology expects a pmix_topology_t

- id: string-stays-compressed
  summary: a string of more than 4 KiB comes back as a PMIX_COMPRESSED_STRING
  cases: [kv/string-sizes, kv/string-compressible, kv/string-16mib]
  side: client
  versions: [5.0.10 to 5.0.11, 6.1.0 to 6.1.1]
  outcome: fail
  signature: 'got PMIX_COMPRESSED_STRING'
  evidence: >-
    PMIx_Put compresses and PMIx_Get does not expand; earlier releases hide it because their zlib
    component never compresses; fixed by 4f51a4b30

- id: dstore-large-value-crashes
  summary: a value larger than a 4 MiB datastore segment crashes the server
  cases: kv/*-16mib*
  side: server
  versions: 4.2.0 to 4.2.9
  only-when: the ds12 or ds21 datastore is in use, and NS_DATA_SEG_SIZE is not raised
  outcome: crash
  signature: 'SIGSEGV|SIGABRT'
  evidence: >-
    v4.2.2 src/mca/common/dstore/dstore_base.c:put_data_to_the_end refuses the value, and
    pmix_sm_store then crashes in free() on its error path

- id: message-limit-crashes
  summary: committing 16 MiB in global scope exceeds the 32 MiB message limit, and crashes the server
  cases: [kv/bytes-16mib, kv/string-16mib]
  side: server
  versions: 6.1.0 on
  only-when: >-
    PMIX_MCA_ptl_base_max_msg_size is not raised; for the string, the client is of a release that
    does not compress it
  outcome: [crash, fail]
  signature: 'SIGSEGV|^PMIx_Commit'
  spoils-job: the server has dropped the rank's connection
  evidence: >-
    e3a8c50e4 set the limit; the complaint goes to v6.1.0 src/common/pmix_iof.c:write_output_line,
    whose channel PMIx_server_init sets up only in a gateway
