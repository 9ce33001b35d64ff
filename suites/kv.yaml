defaults:
  client: kv
  ranks-per-node: [2, 1]
  timeout: 30s
  datastores: [default, hash]

cases:
  - check: global-scope
  - check: local-scope
  - check: remote-scope
  - check: internal-scope
  - check: reserved-key
  - check: put-copies
  - check: waits-for-neighbour
  - check: optional
  - check: immediate
  - check: store-internal
  - check: overwrite
  - check: outside-scope
  - check: data-scope
  - check: other-data-scope
  - check: needs-commit
  - check: timeout
  - check: undefined-rank
  - check: undefined-rank-timeout
  - check: static-value
  - check: static-value-no-storage
  - check: pointer-value
  - check: float-precision
  - check: double-precision
  - check: proc-state-array
  - check: job-state-array
  - check: link-state-array
  - check: alloc-directive-array
  - check: locality-array
  - check: device-type-array
  - check: storage-medium-array
  - check: storage-access-array
  - check: storage-persistence-array
  - check: storage-access-type-array
  - check: regex
  - check: proc-info
  - check: proc-info-array
  - check: regattr
  - check: regattr-array
  - check: command-array
  - check: data-type-array
  - check: iof-channel-array
  - check: array-of-arrays
  - check: qualified
  - check: pointer
  - check: cpuset
  - check: topology
  - check: compressed-bytes
  - check: growing
  - check: read-during-fences
  - check: bytes-sizes
  - check: string-sizes
  - check: string-compressible
  - check: string-16mib
  - check: bytes-16mib-local
  - check: bytes-16mib

  # The types that no release gets wrong share jobs, to save time.
  - name: single-values
    checks:
      [undefined, bool, byte, size, pid, int, int8, int16, int32, int64, uint, uint8, uint16,
       uint32, uint64, float, double, timeval, time, status, rank, persistence, scope, range,
       proc-state, job-state, link-state, alloc-directive, locality, device-type, storage-medium,
       storage-access, storage-persistence, storage-access-type, string, string-null, bytes, nspace,
       envar, proc, coord, geometry, device-distance, endpoint]
  - name: arrays
    checks:
      [bool-array, byte-array, size-array, pid-array, int-array, int8-array, int16-array,
       int32-array, int64-array, uint-array, uint8-array, uint16-array, uint32-array, uint64-array,
       float-array, double-array, timeval-array, time-array, status-array, rank-array,
       persistence-array, scope-array, range-array, string-array, bytes-array, nspace-array,
       envar-array, proc-array, coord-array, geometry-array, device-distance-array, endpoint-array,
       directives-array, info-array, value-array, pdata-array, app-array, query-array, nested-array,
       empty-array]
