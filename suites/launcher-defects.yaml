# Failures that are a launcher's. They apply only under the one that they name, or under an
# imitation of it. docs/clusters.md explains the keys. Each was seen in PRRTE 3.0.14 or Slurm 22.05.8.
# Its range has the releases, up to 4.1.0 and 26.05.3, whose source has the same cause.

# PRRTE. Files are those under src/ in v3.0.14 of github.com/openpmix/prrte.

- id: prrte-abort-returns
  summary: PMIx_Abort of the caller's own job returns before the job is ended
  cases: abort/ends-job
  launcher: prterun
  versions: 3.0.0 on
  intermittent: true
  outcome: fail
  signature: 'expected no return; got (PMIX_)?SUCCESS$'
  severity: minor
  kind: bug
  evidence: >-
    prted/pmix/pmix_server_gen.c:_client_abort calls back as soon as it has set the process's state

- id: prrte-drops-collected-data
  summary: a collecting fence brings no data from other nodes, so each get asks the owner's node
  cases: [fence/collect-data, fence/two-jobs-collect, kv/undefined-rank]
  launcher: prterun
  versions: 3.0.1 to 3.0.99
  only-when: the job has several nodes
  outcome: fail
  signature: '^(reading "[a-z.-]*card" of remote rank|a card that the fence collected|the unique key of rank).*got PMIX_ERR_NOT_FOUND$'
  severity: major
  kind: bug
  evidence: >-
    mca/grpcomm/direct/grpcomm_direct.c:allgather_recv puts its own byte object before the data, and
    prted/pmix/pmix_server_fence.c:pmix_server_release passes that on, where the library takes it
    for the end

- id: prrte-ignores-required
  summary: a required directive that the server does not know is ignored
  cases:
    [connect/required-directive, group/required-directive,
     log/required-unknown, publish/required-directive, publish/user-permissions,
     publish/group-permissions, query/required-qualifier, server/required-on-spawn,
     spawn/required-directive]
  launcher: prterun
  versions: 3.0.0 on
  outcome: fail
  signature: 'expected PMIX_ERR_(NOT_SUPPORTED|NO_PERMISSIONS); got PMIX_SUCCESS$|expected no process'
  severity: major
  kind: bug
  evidence: >-
    the only use of PMIX_INFO_IS_REQUIRED is for a group's PMIX_TIMEOUT, in
    prted/pmix/pmix_server_gen.c; runtime/data_server/ never reads PMIX_ACCESS_PERMISSIONS, which
    the checks require

- id: prrte-unknown-job-awaited
  summary: a get for a namespace that does not exist never returns
  cases:
    [dmodex/unknown-namespace, dmodex/unknown-namespace-again, group/group-rank,
     group/group-rank-permuted]
  launcher: prterun
  versions: 3.0.0 on
  only-when: the client's library asks the host, as 4.2.2 does, also for a group's name
  patience: 3s
  outcome: timeout
  signature: '^hang: [^;]* (last seen )?in PMIx_Get(, ranks? [-0-9,]+ [^,;]*)*;'
  severity: critical
  kind: bug
  evidence: >-
    prted/pmix/pmix_server_fence.c:dmodex_req keeps a request for an unknown job, with no time limit

- id: prrte-local-group-has-no-members
  summary: constructing a group on one node fails
  cases: group/*
  launcher: prterun
  versions: 3.0.1 to 3.0.99
  only-when: the client's library is of the 5.0 series
  outcome: [fail, error]
  signature: '(construct|group.status).*got PMIX_ERR_BAD_PARAM$'
  explored:
    - {at: 'construct !other-node !context-id', shows: '^gives PMIX_ERR_BAD_PARAM$', avoid: true}
  severity: major
  kind: bug
  evidence: >-
    prted/pmix/pmix_server_gen.c:pmix_server_group_fn returns PMIX_OPERATION_SUCCEEDED for a local
    group, with no PMIX_GROUP_MEMBERSHIP; libpmix 5.0.8 then fails to unpack the members at
    src/client/pmix_client_group.c:1125

- id: prrte-old-client-cannot-destruct
  summary: a client of PMIx 4.2 cannot destruct a group
  cases: [group/whole-job, group/subset, group/one-node, group/name-reused, group/destruct-*]
  launcher: prterun
  versions: 3.0.0 to 3.0.99
  only-when: the client's library is of the 4.2 series, and the server's of 5.0
  outcome: fail
  signature: '(^destruct|yet to enter).*got PMIX_ERR_BAD_PARAM$'
  explored:
    - {at: 'destruct', shows: '^gives PMIX_ERR_BAD_PARAM$', avoid: true}
  severity: major
  kind: bug
  evidence: >-
    a fault of the library that PRRTE is built on, since our own host shows it with --pmix 5.0.8 and
    a client of 4.2.2; v5.0.8 src/server/pmix_server_ops.c refuses a destruct that lists no members

- id: prrte-old-client-misreads-context-id
  summary: a client of PMIx 4.2 gets one context id for two groups
  cases: group/context-id
  launcher: prterun
  versions: 3.0.0 to 3.0.99
  only-when: the client's library is of the 4.2 series, and the server's of 5.0
  outcome: fail
  signature: '^two live groups have different context ids'
  explored:
    - {at: 'construct context-id', shows: '^gives two groups one context id$'}
  severity: major
  kind: bug
  evidence: >-
    a fault of the library that PRRTE is built on, since our own host shows it with --pmix 5.0.8 and
    a client of 4.2.2; it passes under prterun with a client of 5.0.8

- id: prrte-pull-goes-to-own-output
  summary: output that a client pulls never reaches it
  cases: iof/pull-by-client
  launcher: prterun
  versions: 3.0.0 on
  patience: 3s
  outcome: timeout
  signature: '^hang: [^;]* last seen in the wait for pulled output;'
  severity: major
  kind: bug
  evidence: >-
    prted/pmix/pmix_server_gen.c:pmix_server_iof_pull_fn defines sinks on the server's own stdout
    and stderr; the client is sent nothing, whether its library is 4.2.2 or 5.0.8

- id: prrte-signals-whole-job
  summary: a signal for some ranks goes to all ranks of their job
  cases: jobctl/signal-listed
  launcher: prterun
  versions: 3.0.0 on
  intermittent: true
  outcome: fail
  signature: '^the signals that this rank got'
  severity: critical
  kind: bug
  evidence: >-
    prted/pmix/pmix_server_gen.c:pmix_server_job_ctrl_fn passes on only the namespace of the first
    target

- id: prrte-node-size-has-stray-bytes
  summary: the upper half of PMIX_NODE_SIZE is whatever the server's heap held
  cases: [jobinfo/own-node, jobinfo/node-of-rank, jobinfo/node-by-name, jobinfo/node-by-id]
  launcher: prterun
  versions: 3.0.0 to 4.1.0
  intermittent: true
  outcome: fail
  signature: '^reading "pmix.node.size" .*; got PMIX_UINT32 [0-9]{5,}$'
  severity: major
  kind: bug
  fixed-by: b46dc89dfb
  evidence: >-
    prted/pmix/pmix_server_register_fns.c:204 passes the 16 bits of a node's num_procs as a
    PMIX_UINT32; with MALLOC_PERTURB_=85, 3 ranks read 0xaaaa0003

- id: prrte-lacks-required-keys
  summary: a job lacks keys that the Standard requires
  cases: jobinfo/required-keys
  launcher: prterun
  versions: 3.0.0 on
  outcome: fail
  signature: '^the required keys that cannot be read;.*got( PMIX_(SESSION_ID|NSPACE|NODE_OVERSUBSCRIBED|SPAWNED|PACKAGE_RANK))+$'
  severity: minor
  kind: bug
  evidence: >-
    prted/pmix/pmix_server_register_fns.c registers no PMIX_NSPACE or PMIX_SPAWNED, a session only
    from 4.0.0, and the other two only for an oversubscribed node and a bound rank

- id: prrte-no-namespace-key
  summary: PMIX_NSPACE cannot be read
  cases: jobinfo/own-namespace
  launcher: prterun
  versions: 3.0.0 on
  outcome: fail
  signature: 'got PMIX_ERR_NOT_FOUND$'
  severity: minor
  kind: bug
  evidence: >-
    prted/pmix/pmix_server_register_fns.c never registers PMIX_NSPACE, which the Standard lists
    among the keys that a host must pass to PMIx_server_register_nspace

- id: prrte-wait-ignores-count
  summary: a waiting lookup returns PMIX_SUCCESS with the first key that is published
  cases: [publish/wait-for-all, publish/wait-for-one]
  launcher: prterun
  versions: 3.0.0 on
  outcome: fail
  signature: 'got PMIX_SUCCESS$'
  severity: major
  kind: bug
  evidence: >-
    runtime/data_server/ds_lookup.c takes PMIX_WAIT as a flag and drops its count

- id: prrte-accepts-duplicate-key
  summary: a key can be published twice in one range
  cases: [publish/duplicate, publish/default-range]
  launcher: prterun
  versions: 3.0.0 on
  outcome: fail
  signature: 'expected PMIX_ERR_DUPLICATE_KEY; got PMIX_SUCCESS$'
  severity: minor
  kind: bug
  evidence: >-
    runtime/data_server/ds_publish.c stores without searching; nothing in that folder returns
    PMIX_ERR_DUPLICATE_KEY

- id: prrte-ignores-range-of-request
  summary: the range of a lookup or an unpublish has no effect
  cases: [publish/several-ranges, publish/lookup-range]
  launcher: prterun
  versions: 3.0.0 on
  outcome: fail
  signature: '^looking up.*got PMIX_(ERR_NOT_FOUND|SUCCESS)$'
  severity: major
  kind: bug
  evidence: >-
    runtime/data_server/ds_main.c:prte_data_server_check_range looks only at the range of the data,
    never at the request's

- id: prrte-no-events-on-request
  summary: a spawn that asks for events about its job or processes does not get them all
  cases: [publish/persistence, spawn/launch-events]
  launcher: prterun
  versions: 3.0.0 on
  patience: 3s
  outcome: timeout
  signature: '^hang: [^;]* last seen in the wait for an event(, ranks? [-0-9,]+ [^,;]*)*;'
  severity: critical
  kind: bug
  evidence: >-
    no file reads PMIX_NOTIFY_JOB_EVENTS or PMIX_NOTIFY_PROC_TERMINATION; publish/persistence needs
    the latter to learn that a publisher has ended

- id: prrte-job-end-lacks-details
  summary: PMIX_EVENT_JOB_END has no namespace, job id or timestamp
  cases: [spawn/completion-event, spawn/orderly-child]
  launcher: prterun
  versions: 3.0.0 on
  outcome: fail
  signature: '"pmix.nspace".*got PMIX_ERR_NOT_FOUND$'
  severity: minor
  kind: bug
  evidence: >-
    mca/state/dvm/state_dvm.c sends only the status, PMIX_EVENT_AFFECTED_PROC and a message

- id: prrte-describes-every-job
  summary: PMIX_QUERY_NAMESPACE_INFO ignores the namespace that it is asked about
  cases: query/namespace-info
  launcher: prterun
  versions: 3.0.0 on
  outcome: fail
  signature: '^the jobs described; expected 1; got 2$'
  severity: minor
  kind: bug
  evidence: >-
    prted/pmix/pmix_server_queries.c loops over all jobs, its daemons' included

- id: prrte-no-spawned-key
  summary: a child cannot read PMIX_SPAWNED
  cases: [spawn/parent-id, spawn/nested]
  launcher: prterun
  versions: 3.0.0 on
  outcome: fail
  signature: '"pmix.spawned".*got PMIX_ERR_NOT_FOUND$'
  severity: minor
  kind: bug
  evidence: >-
    no file mentions PMIX_SPAWNED

- id: prrte-app-leader-is-zero
  summary: PMIX_APPLDR is 0 for every application
  cases: [spawn/own-app, spawn/app-by-number]
  launcher: prterun
  versions: 3.0.0 on
  outcome: fail
  signature: '"pmix.aldr".*got PMIX_PROC_RANK 0$'
  severity: major
  kind: bug
  evidence: >-
    prted/pmix/pmix_server_register_fns.c registers app->first_rank, which no mapper sets

- id: prrte-ignores-job-hosts
  summary: a spawn ignores PMIX_HOST and PMIX_HOSTFILE among the job's directives
  cases: [spawn/host-list, spawn/host-file]
  launcher: prterun
  versions: 3.0.0 on
  only-when: the job has several nodes
  outcome: fail
  signature: '^the node that started the child;'
  severity: major
  kind: bug
  evidence: >-
    prted/pmix/pmix_server_dyn.c reads them only from an application's directives

- id: prrte-remote-allocation-unanswered
  summary: an allocation request from any node but prterun's is never answered
  cases: alloc/*
  launcher: prterun
  versions: 3.0.0 to 3.0.99
  only-when: the job has several nodes
  patience: 3s
  outcome: timeout
  signature: '^hang: [^;]* last seen in PMIx_Allocation_request(_nb)?(, ranks? [-0-9,]+ [^,;]*)*;'
  severity: critical
  kind: bug
  evidence: >-
    prted/pmix/pmix_server_session.c:pass_request sends it to the master, whose
    pmix_server.c:pmix_server_sched has only a comment where the reply should be sent; --trace shows the
    unanswered upcalls

- id: prrte-connect-damages-heap
  summary: a connect damages the daemons' heaps, and any of them may abort
  cases: [connect/*, cycles/connect]
  launcher: prterun
  versions: 3.0.1 to 3.0.99
  only-when: the job has several nodes
  intermittent: true
  outcome: [crash, fail]
  signature: '^the launcher (crashed: .*SIG(ABRT|SEGV)|exited with status [0-9]+, with ).* last seen in PMIx_(Connect|Disconnect|Finalize)'
  severity: critical
  kind: bug
  evidence: >-
    prted/pmix/pmix_server_dyn.c:connect_release reads the byte object of prrte-drops-collected-data
    as entries, and destructs info[1] of an array of one

- id: prrte-disconnects-anybody
  summary: a disconnect of jobs that were never connected succeeds
  cases: connect/never-connected
  launcher: prterun
  versions: 3.0.0 on
  only-when: the job has several nodes
  outcome: fail
  signature: 'expected PMIX_ERR_INVALID_OPERATION; got PMIX_SUCCESS$'
  severity: minor
  kind: bug
  evidence: >-
    prted/pmix/pmix_server_dyn.c:pmix_server_disconnect_fn only runs a fence

- id: prrte-counts-nodes-twice
  summary: on any node but prterun's, PMIX_NUM_NODES is twice the true number
  cases: [jobinfo/job, cycles/jobinfo]
  launcher: prterun
  versions: 3.0.0 on
  only-when: the job has several nodes
  outcome: fail
  signature: '^reading "pmix.num.nodes" of the job; expected PMIX_UINT32 (2; got PMIX_UINT32 4|3; got PMIX_UINT32 6)$'
  severity: major
  kind: bug
  evidence: >-
    a daemon unpacks the map with its count, and mca/odls/base/odls_base_default_fns.c then counts
    each node again

- id: prrte-local-table-ignores-host
  summary: PMIX_QUERY_LOCAL_PROC_TABLE ignores the node that it is asked about
  cases: query/local-proc-table
  launcher: prterun
  versions: 3.0.0 on
  only-when: the job has several nodes
  outcome: fail
  signature: '^the rows of the table;'
  severity: minor
  kind: bug
  evidence: >-
    prted/pmix/pmix_server_queries.c takes the processes with PRTE_PROC_FLAG_LOCAL, whatever
    PMIX_HOSTNAME says

- id: prrte-group-stays-local
  summary: a construct does not wait for other nodes, or bring their data, unless it asks for a context id
  cases: [group/beside-fence, group/lost-neighbour, group/queries,
          group/waits-for-all, group/wildcard, group/concurrent, group/posted-data,
          group/lost-member, group/optional-status, group/destruct-waits-for-all]
  launcher: prterun
  versions: 3.0.0 to 3.0.99
  only-when: the job has several nodes
  outcome: fail
  signature: 'expected no completion yet; got PMIX_SUCCESS$|^times that a live group is listed; expected 1; got 0$|^the card of rank .*got PMIX_ERR_NOT_FOUND$|^call_wait\(call\); expected (an error|PMIX_ERR_PARTIAL_SUCCESS); got PMIX_SUCCESS$'
  severity: critical
  kind: bug
  evidence: >-
    prted/pmix/pmix_server_gen.c:pmix_server_group_fn returns PMIX_OPERATION_SUCCEEDED unless it has
    PMIX_EMBED_BARRIER or PMIX_GROUP_ASSIGN_CONTEXT_ID

- id: prrte-event-leaves-namespace
  summary: an event for one namespace reaches other jobs on other nodes
  cases: events/namespace-other-node
  launcher: prterun
  versions: 3.0.0 on
  only-when: the job has several nodes
  outcome: fail
  signature: '^the events from another job; expected ; got 1$'
  severity: major
  kind: bug
  evidence: >-
    prted/pmix sends every event that is not local to all daemons, whose library does not hold it to
    its source's namespace

- id: prrte-ignores-job-wdir
  summary: a spawn ignores PMIX_WDIR among the job's directives
  cases: spawn/impossible-setting
  launcher: prterun
  versions: 3.0.0 on
  outcome: fail
  signature: '"pmix.wdir" does not exist.*got PMIX_SUCCESS$'
  severity: major
  kind: bug
  evidence: >-
    prted/pmix/pmix_server_dyn.c reads PMIX_WDIR only from an application's directives

- id: prrte-session-cwd-crashes
  summary: a spawn with PMIX_SET_SESSION_CWD crashes prterun
  cases: spawn/working-directory
  launcher: prterun
  versions: 3.0.5 on
  outcome: crash
  signature: '^the launcher crashed: .*SIGSEGV'
  severity: critical
  kind: bug
  evidence: >-
    mca/odls/base/odls_base_default_fns.c:834 follows app->job for this directive, and unpacking an
    application does not set that pointer

- id: prrte-prefix-means-library
  summary: PMIX_PREFIX does not say where the program is
  cases: spawn/prefix
  launcher: prterun
  versions: 3.0.9 on
  outcome: fail
  signature: 'got PMIX_ERR_JOB_FAILED_TO_LAUNCH$'
  severity: major
  kind: deliberate
  evidence: >-
    prted/pmix/pmix_server_dyn.c takes it as PRTE_APP_PMIX_PREFIX, the place of the PMIx library

- id: prrte-misapplies-environment-directives
  summary: PMIX_ADD_ENVAR overwrites a variable, and a prefix is added twice
  cases: spawn/environment-directives
  launcher: prterun
  versions: 3.0.10 on
  outcome: fail
  signature: '^the child.s SPAWN_(ADD|PREPEND);'
  severity: major
  kind: bug
  evidence: >-
    a child whose application has SPAWN_ADD=old,new sees new, and one without SPAWN_PREPEND sees
    new,new; the Standard has the first directive leave a variable that is set alone

# Slurm. Files are those under src/plugins/mpi/pmix/, and messages are slurmstepd's.

- id: slurm-abort-returns
  summary: PMIx_Abort of the caller's own job returns before the job is ended
  cases: abort/ends-job
  launcher: srun
  versions: 22.05.0 on
  intermittent: true
  outcome: fail
  signature: 'expected no return; got (PMIX_)?SUCCESS$'
  severity: minor
  kind: bug
  evidence: >-
    the caller reports PMIX_SUCCESS, and the step is cancelled after that

- id: slurm-event-kills-step
  summary: any event that reaches the server kills the step
  cases: [events/*, monitor/*]
  launcher: srun
  versions: 22.05.0 on
  only-when: the event leaves its process
  outcome: [fail, error]
  signature: '^the launcher exited with status (137|143)|got PMIX_ERR_(UNREACH|LOST_CONNECTION)$'
  severity: critical
  kind: bug
  evidence: >-
    pmixp_client_v2.c:_errhandler is a default handler, which logs "Error handler invoked" and sends
    SIGKILL to the step; a monitor's alert is such an event, and races with the end of the check

- id: slurm-refuses-system-events
  summary: a handler for a system event cannot be registered
  cases:
    [events/system-event, events/registered-once, events/registration-ids,
     events/deregistration-upcall]
  launcher: srun
  versions: 22.05.0 on
  outcome: error
  signature: '^registering an event handler.*got PMIX_ERR_SERVER_FAILED_REQUEST$'
  severity: major
  kind: bug
  evidence: >-
    the registration fails with that status, and not with PMIX_ERR_NOT_SUPPORTED

- id: slurm-fence-does-not-wait
  summary: a fence that collects no data returns once the caller's own node has entered it
  cases: fence/holds-back
  launcher: srun
  versions: 22.05.0 on
  only-when: TreeWidth exceeds the number of nodes, and SLURM_PMIX_FENCE is not ring
  outcome: fail
  signature: '^rank 0 stays in a fence that a rank of another node has yet to enter'
  severity: critical
  kind: bug
  evidence: >-
    pmixp_coll_tree.c takes its tree from src/common/reverse_tree.c:reverse_tree_info, which gives
    no node a parent or a child when the width is that large; both nodes log child_cntr=0

- id: slurm-listed-fence-hangs
  summary: a fence that lists ranks of several nodes never completes
  cases: [fence/subset, fence/concurrent, fence/waits-for-all, fence/wildcard]
  launcher: srun
  versions: 22.05.0 on
  only-when: the job has several nodes
  patience: 3s
  outcome: timeout
  signature: '^hang: [^;]* (last seen )?in PMIx_Fence(_nb)?(, ranks? [-0-9,]+ [^,;]*)*;'
  explored:
    - {at: 'fence other-node !null !wildcard', shows: '^never completes$', avoid: true}
  severity: critical
  kind: bug
  evidence: >-
    pmixp_coll_belong_chk logs "No process controlled by this slurmstepd is involved in this
    collective" on a node that has one; the last two checks need such a fence to order their ranks

- id: slurm-ignores-required
  summary: a required directive that the server does not know is ignored
  cases: [fence/required-directive, log/required-unknown]
  launcher: srun
  versions: 22.05.0 on
  outcome: fail
  signature: 'expected PMIX_ERR_NOT_SUPPORTED; got PMIX_SUCCESS$'
  severity: major
  kind: bug
  evidence: >-
    both calls succeed with an invented directive that is marked as required

- id: slurm-get-never-answered
  summary: a get that the server cannot place is never answered
  cases:
    [dmodex/unknown-namespace, dmodex/unknown-namespace-again, jobinfo/node-by-name,
     jobinfo/node-by-id, kv/undefined-rank-timeout]
  launcher: srun
  versions: 22.05.0 on
  only-when: the client's library asks the host, as 4.2.2 does
  patience: 3s
  outcome: timeout
  signature: '^hang: [^;]* (last seen )?in PMIx_Get(, ranks? [-0-9,]+ [^,;]*)*;'
  severity: critical
  kind: bug
  evidence: >-
    for a request with no rank, pmixp_dmdx.c:_dmdx_req logs "Bad request ... asked for -1"; for an
    unknown namespace nothing is logged; the caller gets no reply to either

- id: slurm-invitation-never-completes
  summary: building a group by invitation never completes
  cases: [group/invite*, group/join-*, group/declined]
  launcher: srun
  versions: 22.05.0 on
  only-when: the job has several nodes
  patience: 3s
  outcome: timeout
  signature: '^hang: [^;]* last seen in (PMIx_Group_(invite|join)(_nb)?|the wait for an event)(, ranks? [-0-9,]+ [^,;]*)*;'
  severity: critical
  kind: bug
  evidence: >-
    invitations are events, and the module in pmixp_client_v2.c passes none between nodes

- id: slurm-lacks-required-keys
  summary: a job lacks keys that the Standard requires
  cases: jobinfo/required-keys
  launcher: srun
  versions: 22.05.0 on
  outcome: fail
  signature: '^the required keys that cannot be read;.*got( PMIX_(SESSION_ID|SERVER_NSPACE|SERVER_RANK|NSPACE|HOSTNAME_ALIASES|NODE_OVERSUBSCRIBED|LOCAL_PROCS|REINCARNATION|LOCALITY_STRING|PROCDIR|PACKAGE_RANK))+$'
  severity: minor
  kind: bug
  evidence: >-
    pmixp_client.c registers none of them

- id: slurm-no-namespace-key
  summary: PMIX_NSPACE cannot be read
  cases: jobinfo/own-namespace
  launcher: srun
  versions: 22.05.0 on
  outcome: fail
  signature: '^PMIX_NSPACE with a NULL proc;.*got PMIX_ERR_NOT_FOUND$'
  severity: minor
  kind: bug
  evidence: >-
    pmixp_client.c never registers it

- id: slurm-no-process-folder
  summary: PMIX_PROCDIR is not provided
  cases: jobinfo/folders
  launcher: srun
  versions: 22.05.0 on
  outcome: fail
  signature: '^reading "pmix.pdir".*got PMIX_ERR_NOT_FOUND$'
  severity: minor
  kind: bug
  evidence: >-
    jobinfo/folders reads PMIX_TMPDIR and PMIX_NSDIR, and then fails on this key

- id: slurm-global-rank-type
  summary: PMIX_GLOBAL_RANK is a uint32_t, not a pmix_rank_t
  cases: jobinfo/processes
  launcher: srun
  versions: 22.05.0 on
  outcome: fail
  signature: '"pmix.grank".*got PMIX_UINT32'
  severity: minor
  kind: bug
  evidence: >-
    the value has the type PMIX_UINT32 on every rank

- id: slurm-no-application-count
  summary: PMIX_JOB_NUM_APPS is not provided
  cases: jobinfo/application
  launcher: srun
  versions: 22.05.0 on
  outcome: fail
  signature: '"pmix.job.napps".*got PMIX_ERR_NOT_FOUND$'
  severity: minor
  kind: bug
  evidence: >-
    the key is missing on every rank

- id: slurm-query-unreachable
  summary: a query fails with PMIX_ERR_UNREACH, in place of PMIX_ERR_NOT_SUPPORTED
  cases: [query/*, cycles/leak-query]
  launcher: srun
  versions: 22.05.0 on
  only-when: the server's library is of the 4.2 series
  outcome: [fail, error]
  signature: 'got PMIX_ERR_UNREACH$'
  severity: minor
  kind: bug
  evidence: >-
    Slurm has no query callback, which brings on the library's absent-query-unreachable

- id: slurm-attribute-query-hangs
  summary: a query for the server's or the host's attributes never returns
  cases: [query/host-attributes, query/server-attributes]
  launcher: srun
  versions: 22.05.0 on
  only-when: the server's library is of the 4.2 series
  patience: 3s
  outcome: timeout
  signature: '^hang: [^;]* last seen in PMIx_Query_info(, ranks? [-0-9,]+ [^,;]*)*;'
  severity: critical
  kind: bug
  evidence: >-
    the library's attribute-query-crashes ends slurmstepd, and srun then waits until it is cancelled

- id: slurm-crashed-server-hangs-step
  summary: when libpmix crashes in slurmstepd, the step hangs
  cases: [kv/regex, kv/*-16mib*, query/rank-without-namespace]
  launcher: srun
  versions: 22.05.0 on
  only-when: the server's library has one of those defects
  patience: 5s
  outcome: [timeout, fail, error]
  signature: '^hang: [^;]* last seen in (the )?PMIx_(Put|Commit|Fence|Query_info)|^the launcher exited|got PMIX_ERR_(UNREACH|LOST_CONNECTION)$'
  severity: critical
  kind: bug
  evidence: >-
    the crashes are the library's regex-size-unset, dstore-large-value-crashes and
    rank-qualifier-crashes; srun then waits until it is cancelled
