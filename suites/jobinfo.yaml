defaults:
  client: jobinfo
  ranks-per-node: [2, 1]
  timeout: 30s
  datastores: [default, hash]

cases:
  - check: job
  - check: processes
  - check: process-hostnames
  - check: process-node-ids
  - check: local-peers
  - check: session
  - check: session-id
  - check: application
  - check: application-of-rank
  - check: own-node
  - check: node-of-rank
  - check: node-realm
  - check: node-by-name
  - check: node-by-id
  - check: placement-on-node
  - check: required-keys
  - check: absent-reserved-key
  - check: other-job
  - check: own-identifier
  - check: folders
  - check: own-namespace

  - name: job-array
    about: the same data, registered through PMIX_JOB_INFO_ARRAY
    checks: [job, processes, local-peers, session, application, own-node, node-by-name]
    options: -arrays
  - name: job-array-of-other-job
    check: other-job
    options: -arrays
  - name: fabric-resources
    about: a fabric's security key and endpoints, where the machine has a fabric
    check: job
    options: -net-test
    requirements: [SRV-14, SRV-15]
    datastores: default
