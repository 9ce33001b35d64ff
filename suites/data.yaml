defaults:
  client: data
  timeout: 30s

cases:
  - check: several-at-once
  - check: large-values
  - check: copy
  - check: wrong-type
  - check: past-the-end
  - check: too-few-slots
  - check: pack-null-buffer
  - check: unpack-null-buffer
  - check: null-data
  - check: pack-unknown-type
  - check: unpack-unknown-type
  - check: copy-unknown-type
  - check: copy-payload
  - check: unload-and-load
  - check: embed
  - check: float-precision
  - check: double-precision
  - check: job-state-array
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
  - check: array-of-arrays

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
       persistence-array, scope-array, range-array, proc-state-array, link-state-array,
       alloc-directive-array, string-array, bytes-array, nspace-array, envar-array, proc-array,
       coord-array, geometry-array, device-distance-array, endpoint-array, directives-array,
       iof-channel-array, info-array, value-array, pdata-array, app-array, query-array,
       nested-array, empty-array]
