# Groups

- id: wildcard-group-taken-for-local
  summary: a construct over a job's wildcard rank completes on each node without the others
  cases: group/wildcard
  side: server
  versions: 4.2.0 to 4.2.2
  outcome: fail
  signature: 'has yet to enter; expected no completion yet; got PMIX_SUCCESS$'
  spoils-job: the late rank's server keeps a construct that can never complete
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:pmix_server_grpconstruct finds that the wildcard matches a
    local client, takes the group for local and skips the host; v4.2.3 calls the host even then

- id: nonblocking-group-not-recorded
  summary: a group made by PMIx_Group_construct_nb cannot be destructed
  cases: group/destruct-after-nonblocking
  side: client
  versions: 6.0.0 to 6.1.1
  outcome: fail
  signature: '^destruct.*got PMIX_ERR_NOT_FOUND$'
  evidence: >-
    v6.1.0 src/client/pmix_client_group.c calls add_group only from info_cbfunc, the callback of
    the blocking form; fixed by f0a2fb24d

- id: get-ignores-group-names
  summary: PMIx_Get takes a group's name for an unknown namespace
  cases: [group/group-rank, group/group-rank-permuted]
  side: client
  versions: 4.2.0 to 4.2.3
  outcome: fail
  signature: '^the card of rank 0 of group-rank.*got PMIX_ERR_NOT_FOUND$'
  evidence: >-
    in v4.2.2 neither src/client/pmix_client_get.c nor src/server/pmix_server_get.c looks at groups;
    added by 9bd119482

- id: group-ranks-are-sorted
  summary: group ranks follow the members' sorted order, not their order in the construct
  cases: group/group-rank-permuted
  side: client
  versions: 4.2.4 on
  outcome: fail
  signature: '^the card of rank 0 of group-rank.*got PMIX_UINT32 1000$'
  evidence: >-
    v5.0.8 src/client/pmix_client_group.c:construct_cbfunc and v6.1.0 add_group sort the membership
    that the host returns, on purpose since 9bd119482

- id: fence-by-group-name-hangs
  summary: a fence that names a group never reaches the host
  cases: group/fence-by-name
  side: client
  versions: 4.2.4 to 5.0.11
  outcome: timeout
  signature: '^hang: '
  evidence: >-
    0355df7cc took the expansion out of src/server/pmix_server_ops.c:pmix_server_fence, and v5.0.8
    src/client/pmix_client_fence.c has none, so the server waits for a namespace of that name; fixed
    by 70a3e1908

- id: group-waits-for-lost-neighbour
  summary: a construct hangs on the node of a member that ended without calling it
  cases: group/lost-neighbour
  side: server
  versions: 4.2.0 to 6.1.1
  outcome: timeout
  signature: '^hang: '
  evidence: >-
    v6.1.0 src/server/pmix_server_group.c:pmix_server_group, like pmix_server_grpconstruct in
    v4.2.2 and v5.0.8, makes no upcall until every local member has called, and
    src/mca/ptl/base/ptl_base_sendrecv.c:lost_connection makes none for a group; fixed by f5a712d26

- id: construct-drops-membership
  summary: a construct never returns the final membership
  cases: [group/optional-membership, group/loss-notifies-all]
  side: either
  versions: 4.2.0 to 4.2.3
  outcome: fail
  signature: '^the value of "pmix.grp.mbrs".*got PMIX_ERR_NOT_FOUND$'
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:_grpcbfunc passes on only the status and the context id;
    fixed by 46e04f4f5

- id: partial-construct-drops-membership
  summary: a construct that partly succeeds does not return the final membership
  cases: group/optional-membership
  side: server
  versions: 4.2.4 on
  outcome: fail
  signature: '^the value of "pmix.grp.mbrs".*got PMIX_ERR_NOT_FOUND$'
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
  evidence: >-
    v6.1.0 src/client/pmix_client_group.c:invite_handler passes cb->cbdata to relcbfunc, which calls
    PMIX_RELEASE on it; fixed by 81f5ec8a3

- id: join-completes-early
  summary: PMIx_Group_join completes once its answer is sent, and so with no membership
  cases: [group/join-waits-for-all, group/join-membership]
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^(a join while .*got PMIX_SUCCESS|the value of "pmix.grp.mbrs".*got PMIX_ERR_NOT_FOUND)$'
  evidence: >-
    v6.1.0 src/client/pmix_client_group.c:PMIx_Group_join_nb completes from the callback of
    PMIx_Notify_event, and PMIx_Group_join never sets its results; fixed by bc00010dd

- id: leave-not-supported
  summary: PMIx_Group_leave is refused by the library's own server
  cases: group/leave
  side: client
  versions: 4.2.0 to 4.2.3
  outcome: fail
  signature: '^PMIx_Group_leave.*got PMIX_ERR_NOT_SUPPORTED$'
  evidence: >-
    v4.2.2 src/client/pmix_client_group.c:PMIx_Group_leave_nb sends PMIX_GROUP_LEAVE_CMD, which
    src/server/pmix_server.c:server_switchyard does not know; fixed by 071a5dc24

- id: leave-crashes
  summary: PMIx_Group_leave crashes a member of any group
  cases: group/leave
  side: client
  versions: 4.2.4 to 6.1.1
  outcome: crash
  signature: 'SIGSEGV'
  evidence: >-
    v6.1.0 src/client/pmix_client_group.c:PMIx_Group_leave_nb leaves cb->grpid NULL, and
    destruct_cbfunc passes it to strcmp; fixed by 071a5dc24

- id: group-data-filed-under-wrong-job
  summary: in a group over jobs on different nodes, one member's data is read as another's
  cases: group/two-jobs-data
  side: server
  versions: 5.0.0 to 5.0.11
  outcome: fail
  signature: '^the card of rank 0 .*got PMIX_UINT32 200[01]$'
  evidence: >-
    v5.0.8 src/server/pmix_server_ops.c:_collect_data names a rank by its offset into the namespaces
    that have processes on that node, and other nodes read it against their own; fixed by
    184ca966e

- id: group-data-filed-under-wrong-job-in-hash
  summary: in a group over jobs on different nodes, one member's data is read as another's
  cases: group/two-jobs-data
  side: server
  versions: 4.2.0 to 4.2.9
  only-when: the server uses the hash datastore
  outcome: fail
  signature: '^the card of rank 0 .*got PMIX_UINT32 200[01]$'
  evidence: as group-data-filed-under-wrong-job, in v4.2.2 src/server/pmix_server_ops.c:_collect_data

- id: replayed-invitation-loses-inviter
  summary: an invitation that came before its handler names the invitee as its source
  cases: group/invited-before-listening
  side: client
  versions: 4.2.0 to 6.1.1
  only-when: the event reaches the client before its handler is in place, and is cached there
  outcome: fail
  signature: '^the inviter.s rank; expected 0; got [0-9]+$'
  evidence: >-
    v4.2.2 and v6.1.0 src/event/pmix_event_registration.c:check_cached_events give a replayed event
    the client's own id as its source; fixed by 654fbfb03
