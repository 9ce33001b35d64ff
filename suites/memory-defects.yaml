# What --memcheck finds in libpmix. docs/memcheck.md explains the keys, and how the list was made.
# Commits, files and tags are those of github.com/openpmix/openpmix.

# Memory errors

- id: joined-gets-read-freed-request
  summary: the reply to several gets reads the first request after freeing it
  versions: 4.2.0 to 6.1.1
  errors-in: _getnb_cbfunc < pmix_ptl_base_process_msg
  severity: critical
  kind: bug
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:_getnb_cbfunc matches the pending requests against the first
    one's process, which gcbfn has released

- id: parent-id-wild-free
  summary: a launcher that connects back frees a static variable
  versions: 6.1.0 to 6.1.1
  errors-in: kvdes < PMIx_tool_init
  severity: critical
  kind: bug
  fixed-by: c7d56b7cf
  evidence: >-
    as parent-id-frees-static in known-defects.yaml

- id: cut-map-read-past-end
  summary: the server reads past the end of a compressed map that was given as a string
  versions: 6.1.0 to 6.1.1
  errors-in: parse_procs < pmix_preg_base_parse_procs
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/mca/preg/compress/preg_compress.c:parse_procs seeks the rest of its header behind the
    NUL that ends the string

- id: fork-frees-foreign-variable
  summary: a launcher that forks frees a variable that it did not allocate
  versions: 4.2.0 to 4.2.9
  errors-in: pmix_environ_merge_inplace
  severity: major
  kind: bug
  evidence: >-
    v4.2.2 src/mca/pfexec/base/pfexec_base_default_fns.c:pmix_pfexec_base_spawn_proc lets
    pmix_environ_merge_inplace reallocate the caller's own `env`

- id: joined-gets-use-freed-name
  summary: the reply to gets of several threads looks up a name that one of them has freed
  versions: 5.0.0 to 5.0.7
  errors-in: pmix_gds_shmem2_get_job_tracker
  severity: critical
  kind: bug
  evidence: >-
    as joined-gets-left-pending in known-defects.yaml

- id: regex-copied-without-size
  summary: a server copies a PMIX_REGEX value with a size that was never set
  versions: 4.2.0 to 6.1.1
  errors-in: pmix_hash_store
  severity: critical
  kind: bug
  evidence: >-
    as regex-size-unset in known-defects.yaml

- id: shared-cpuset-read-from-server
  summary: a client reads a cpuset through a pointer of the server's
  versions: 7.0.0 on
  errors-in: pmix_hwloc_copy_cpuset
  severity: critical
  kind: bug
  evidence: >-
    as shared-value-points-into-server in known-defects.yaml

- id: cut-map-decoded-past-end
  summary: the server decodes past the end of a compressed map that was given as a string
  versions: 7.0.0 on
  errors-in: pmix_preg_base_legacy_decode
  severity: major
  kind: bug
  evidence: >-
    master src/mca/preg/base/preg_base_legacy.c:pmix_preg_base_legacy_decode is given no bound for a
    string, and seeks the label behind its NUL

- id: short-address-read-past-end
  summary: a client reads past the end of a server address that is cut short
  versions: 4.2.0 to 6.1.1
  errors-in: pmix_ptl_base_setup_connection
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_fns.c:pmix_ptl_base_setup_connection skips seven characters
    without a test of the length

- id: second-server-frees-twice
  summary: a server that starts again in the same process frees a block twice
  versions: 5.0.0 to 6.0.0
  errors-in: PMIx_server_init
  severity: major
  kind: bug
  fixed-by: 2a01f0f93
  evidence: >-
    as second-server-does-not-listen in known-defects.yaml

- id: late-reply-uses-freed-request
  summary: a direct modex reply uses a request that a commit has resolved and freed
  versions: 5.0.0 to 6.1.1
  errors-in: _process_dmdx_reply < progress_engine
  severity: critical
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_get.c:pmix_pending_resolve releases the request while the host
    still holds it as its cbdata

- id: dstore-large-value-wild-free
  summary: a value larger than a datastore segment makes the server free a pointer into a buffer
  versions: 4.2.0 to 4.2.9
  errors-in: _store_data_for_rank < pmix_common_dstor_store
  severity: critical
  kind: bug
  evidence: >-
    as dstore-large-value-crashes in known-defects.yaml

# Leaks

- id: nested-directive-lost
  summary: a nested directive leaks with the request that holds it
  versions: 5.0.0 to 5.0.7
  leaks-in: pmix_bfrops_base_unpack_darray < pmix_bfrops_base_unpack_darray
  severity: minor
  kind: bug
  evidence: >-
    v5.0.6 loses it in arguments/queries, where the stack ends inside the unpacking; master does not

- id: leak-in-accept-kvs-resp
  summary: what accept_kvs_resp allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: accept_kvs_resp < pmix_ptl_base_process_msg
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/hash/gds_hash.c:accept_kvs_resp allocates it, as in kv/single-values; master
    loses nothing there in any case

- id: leak-in-aggregate-info
  summary: what aggregate_info allocates is held by blocks that leak
  versions: 6.0.0 to 6.1.1
  leaks-in: aggregate_info < pmix_server_group
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_group.c:aggregate_info allocates it, and in answers/overdue only
    other lost blocks still point to it

- id: leak-in-announce-step
  summary: what announce_step allocates is held by blocks that leak
  versions: 7.0.0 on
  leaks-in: announce_step < pmix_invoke_local_event_hdlr
  severity: minor
  kind: bug
  evidence: >-
    master src/client/pmix_client_group.c:announce_step allocates it, and in group/declined only
    other lost blocks still point to it

- id: leak-in-assemb-kvs-req
  summary: what assemb_kvs_req allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: assemb_kvs_req < pmix_server_get
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/hash/gds_hash.c:assemb_kvs_req allocates it, as in connect/posted-data;
    master loses nothing there in any case

- id: leak-in-cnct
  summary: what _cnct allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: _cnct < progress_engine
  severity: minor
  kind: bug
  fixed-by: 5c32db44d
  evidence: >-
    v6.1.0 src/server/pmix_server.c:_cnct allocates it, as in connect/round-trip; master loses
    nothing there in any case

- id: leak-in-collect-data
  summary: what _collect_data allocates is never freed
  versions: 4.2.0 to 5.0.11
  leaks-in: [_collect_data < pmix_server_fence, _collect_data < pmix_server_grpconstruct]
  severity: major
  kind: bug
  evidence: >-
    v5.0.8 src/server/pmix_server_ops.c:_collect_data allocates it, as in abort/ends-peer; master
    loses nothing there in any case

- id: leak-in-construct-cbfunc
  summary: what construct_cbfunc allocates is never freed
  versions: 5.0.0 to 5.0.11
  leaks-in: construct_cbfunc < pmix_ptl_base_process_msg
  severity: minor
  kind: bug
  fixed-by: 978153526
  evidence: >-
    v5.0.8 src/client/pmix_client_group.c:construct_cbfunc allocates it, as in answers/overdue;
    master loses nothing there in any case

- id: leak-in-defer-response
  summary: what defer_response allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: defer_response < pmix_server_get
  severity: minor
  kind: bug
  fixed-by: 7dad36669
  evidence: >-
    v6.1.0 src/server/pmix_server_get.c:defer_response allocates it, as in answers/modex; master
    loses nothing there in any case

- id: leak-in-dstore-fetch
  summary: what _dstore_fetch allocates is never freed
  versions: 4.2.0 to 4.2.9
  leaks-in: _dstore_fetch < pmix_common_dstor_fetch
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/mca/common/dstore/dstore_base.c:_dstore_fetch allocates it, as in answers/modex;
    master loses nothing there in any case

- id: data-print-leaks
  summary: PMIx_Data_print leaks parts of its text
  versions: 4.2.0 on
  leaks-in: expect_printed
  severity: minor
  kind: bug
  evidence: >-
    master src/mca/bfrops/base/bfrop_base_print.c:pmix_bfrops_base_print_pinfo frees neither of its
    two partial texts, and print_darray not all of its own

- id: leak-in-fetch-all-node-info
  summary: what fetch_all_node_info allocates is held by blocks that leak
  versions: 6.0.0 to 6.1.1
  leaks-in: fetch_all_node_info < pmix_gds_shmem2_fetch
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/shmem2/gds_shmem2_fetch.c:fetch_all_node_info allocates it, and in
    connect/round-trip only other lost blocks still point to it

- id: leak-in-fetch-appinfo
  summary: what fetch_appinfo allocates is never freed
  versions: 5.0.0 to 6.1.1
  leaks-in: fetch_appinfo < pmix_gds_shmem2_fetch
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/shmem2/gds_shmem2_fetch.c:fetch_appinfo allocates it, as in attributes/job;
    master loses nothing there in any case

- id: leak-in-fetch-nodeinfo
  summary: what fetch_nodeinfo allocates is never freed
  versions: 5.0.0 to 6.1.1
  leaks-in: fetch_nodeinfo < pmix_gds_shmem2_fetch
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/shmem2/gds_shmem2_fetch.c:fetch_nodeinfo allocates it, as in attributes/job;
    master loses nothing there in any case

- id: leak-in-fetch-sessioninfo
  summary: what fetch_sessioninfo allocates is never freed
  versions: 5.0.0 to 6.1.1
  leaks-in: fetch_sessioninfo < pmix_gds_shmem2_fetch
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/shmem2/gds_shmem2_fetch.c:fetch_sessioninfo allocates it, as in
    attributes/job; master loses nothing there in any case

- id: leak-in-frecv
  summary: what frecv allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: frecv < pmix_ptl_base_process_msg
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/client/pmix_client_fabric.c:frecv allocates it, as in answers/resources; master loses
    nothing there in any case

- id: leak-in-get-data
  summary: what get_data allocates is never freed
  versions: 5.0.0 to 6.1.1
  leaks-in: get_data < progress_engine
  severity: minor
  kind: bug
  fixed-by: 6cc8a57f0
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:get_data allocates it, as in arguments/data; master loses
    nothing there in any case

- id: leak-in-get-fns
  summary: what _get_fns allocates is never freed
  versions: 5.0.0 to 6.1.1
  leaks-in: _get_fns < pmix_attrs_query_support
  severity: minor
  kind: bug
  fixed-by: 06347f9d4
  evidence: >-
    v6.1.0 src/common/pmix_attributes.c:_get_fns allocates it, as in hosting/attributes; master
    loses nothing there in any case

- id: leak-in-getnb-cbfunc
  summary: what _getnb_cbfunc allocates is never freed
  versions: 6.0.0
  leaks-in: _getnb_cbfunc < pmix_ptl_base_process_msg
  severity: minor
  kind: bug
  fixed-by: 20213cdd2
  evidence: >-
    v6.0.0 src/client/pmix_client_get.c:_getnb_cbfunc allocates it, as in group/member-info; master
    loses nothing there in any case

- id: leak-in-grpcbfunc
  summary: what _grpcbfunc allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: _grpcbfunc < progress_engine
  severity: minor
  kind: bug
  fixed-by: a65d77aeb
  evidence: >-
    v6.1.0 src/server/pmix_server_group.c:_grpcbfunc allocates it, as in group/member-info; master
    loses nothing there in any case

- id: leak-in-hash-register-job-info
  summary: what hash_register_job_info allocates is held by blocks that leak
  versions: 6.0.0 to 6.1.1
  leaks-in: hash_register_job_info < pmix_server_message_handler
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/hash/gds_hash.c:hash_register_job_info allocates it, and in
    answers/connections only other lost blocks still point to it

- id: leak-in-hash-store-job-info
  summary: what hash_store_job_info allocates is held by blocks that leak
  versions: 5.0.0 to 5.0.7
  leaks-in: hash_store_job_info < pmix_ptl_base_process_msg
  severity: minor
  kind: bug
  evidence: >-
    v5.0.6 src/mca/gds/hash/gds_hash.c:hash_store_job_info allocates it, and in connect/round-trip
    only other lost blocks still point to it

- id: leak-in-hash-store-modex
  summary: what _hash_store_modex allocates is never freed
  versions: 6.0.0 to 6.1.1
  leaks-in: _hash_store_modex < pmix_gds_base_store_modex
  severity: minor
  kind: bug
  fixed-by: f22d9965c
  evidence: >-
    v6.1.0 src/mca/gds/hash/gds_hash.c:_hash_store_modex allocates it, as in kv/single-values;
    master loses nothing there in any case

- id: leak-in-hostcb
  summary: what hostcb allocates is never freed
  versions: 6.1.0 to 6.1.1
  leaks-in: hostcb < on_monitor
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/common/pmix_monitor.c:hostcb allocates it, as in hosting/usage; master loses nothing
    there in any case

- id: loaded-namespace-not-freed
  summary: a PMIX_PROC_NSPACE that is loaded into an array is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: info_add
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/bfrops/base/bfrop_base_tma.h:pmix_bfrops_base_tma_value_destruct has no case for
    PMIX_PROC_NSPACE

- id: leak-in-info-cbfunc
  summary: what info_cbfunc allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: info_cbfunc < pmix_ptl_base_process_msg
  severity: minor
  kind: bug
  fixed-by: 825ec3211
  evidence: >-
    v6.1.0 src/client/pmix_client_group.c:info_cbfunc allocates it, as in answers/group; master
    loses nothing there in any case

- id: leak-in-invite-setup
  summary: what invite_setup allocates is held by blocks that leak
  versions: 7.0.0 on
  leaks-in: invite_setup < PMIx_Group_invite_nb
  severity: minor
  kind: bug
  evidence: >-
    master src/client/pmix_client_group.c:invite_setup allocates it, and in group/invited only other
    lost blocks still point to it

- id: leak-in-iof-write-event-construct
  summary: what iof_write_event_construct allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: [iof_write_event_construct < PMIx_Init, iof_write_event_construct < PMIx_server_init,
             iof_write_event_construct < PMIx_tool_init,
             iof_write_event_construct < pmix_iof_write_output,
             iof_write_event_construct < pmix_pfexec_base_spawn_proc]
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/common/pmix_iof.c:iof_write_event_construct allocates it, as in
    hosting/output-by-job; master loses nothing there in any case

- id: leak-in-local-delivery
  summary: what local_delivery allocates is never freed
  versions: 6.0.0
  leaks-in: local_delivery < pmix_show_help
  severity: minor
  kind: bug
  fixed-by: 1c74010de
  evidence: >-
    v6.0.0 src/util/pmix_show_help.c:local_delivery allocates it, as in life/site; master loses
    nothing there in any case

- id: leak-in-localquery
  summary: what localquery allocates is never freed
  versions: 4.2.0 to 4.2.9
  leaks-in: localquery < progress_engine
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/common/pmix_query.c:localquery allocates it, as in query/mixed-sources; master loses
    nothing there in any case

- id: leak-in-lookup-cbfunc
  summary: what lookup_cbfunc allocates is never freed
  versions: 6.1.0 to 6.1.1
  leaks-in: [lookup_cbfunc < lkcbfunc < deliver_found, lookup_cbfunc < lkcbfunc < reply_send]
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 lookup_cbfunc allocates it, as in answers/publish; master loses nothing there in any case

- id: fetched-value-copy-lost
  summary: a get loses a copy of the value that it fetched
  versions: 6.0.0 on
  leaks-in: make_copy < pmix_hash_fetch
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/util/pmix_hash.c:make_copy copies for every fetch, and pmix_client_get.c does not
    release all copies; on master only a get with PMIX_GET_POINTER_VALUES loses one

- id: copied-namespace-not-freed
  summary: a PMIX_PROC_NSPACE that is copied is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: model_info
  severity: minor
  kind: bug
  evidence: >-
    as loaded-namespace-not-freed

- id: leak-in-new-tracker
  summary: what new_tracker allocates is held by blocks that leak
  versions: 4.2.0 to 5.0.7
  leaks-in: [new_tracker < pmix_server_connect, new_tracker < pmix_server_grpconstruct,
             new_tracker < pmix_server_grpdestruct]
  severity: minor
  kind: bug
  evidence: >-
    v5.0.6 src/server/pmix_server_ops.c:new_tracker allocates it, and in arguments/connect only
    other lost blocks still point to it

- id: leak-in-notify-client-event
  summary: what _notify_client_event allocates is held by blocks that leak
  versions: 4.2.0 to 6.1.1
  leaks-in: _notify_client_event < progress_engine
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c:_notify_client_event allocates it, and in
    combined/group-lifetime only other lost blocks still point to it

- id: leak-in-pdiedfn
  summary: what pdiedfn allocates is never freed
  versions: 4.2.0 to 6.0.0
  leaks-in: pdiedfn < progress_engine
  severity: minor
  kind: bug
  evidence: >-
    v6.0.0 pdiedfn allocates it, as in launcher/without-server; master loses nothing there in any
    case

- id: leak-in-pmix41-bfrops-base-pack-general-int
  summary: what pmix41_bfrops_base_pack_general_int allocates is never freed
  versions: 4.2.0 to 5.0.7
  leaks-in: [pmix41_bfrops_base_pack_general_int < pmix_server_get,
             pmix41_bfrops_base_pack_general_int < pmix_server_grpconstruct,
             pmix41_bfrops_base_pack_general_int < pmix_server_message_handler,
             pmix41_bfrops_base_pack_general_int < progress_engine]
  severity: minor
  kind: bug
  evidence: >-
    v5.0.6 src/mca/bfrops/v41/bfrop_pmix41.c:pmix41_bfrops_base_pack_general_int allocates it, as in
    answers/iof; master loses nothing there in any case

- id: leak-in-attrs-query-support
  summary: what pmix_attrs_query_support allocates is never freed
  versions: 5.0.7 to 6.1.1
  leaks-in: pmix_attrs_query_support
  severity: minor
  kind: bug
  fixed-by: 47f2922ea
  evidence: >-
    v6.1.0 src/common/pmix_attributes.c:pmix_attrs_query_support allocates it, as in
    hosting/attributes; master loses nothing there in any case

- id: leak-in-basename
  summary: what pmix_basename allocates is held by blocks that leak
  versions: 5.0.0 to 6.1.1
  leaks-in: pmix_basename
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/util/pmix_basename.c:pmix_basename allocates it, and in launcher/fork only other lost
    blocks still point to it

- id: leak-in-connect-nb
  summary: what PMIx_Connect_nb allocates is never freed
  versions: 6.0.0 to 6.1.1
  leaks-in: [PMIx_Connect_nb, pmix_hwloc_copy_topology < pmix_gds_hash_fetch < PMIx_Connect_nb]
  severity: minor
  kind: bug
  fixed-by: a3a918dfe
  evidence: >-
    v6.1.0 src/client/pmix_client_connect.c:PMIx_Connect_nb allocates it, as in connect/round-trip;
    master loses nothing there in any case

- id: leak-in-environ-merge-inplace
  summary: what pmix_environ_merge_inplace allocates is held by blocks that leak
  versions: 5.0.0 to 6.1.1
  leaks-in: pmix_environ_merge_inplace
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/util/pmix_environ.c:pmix_environ_merge_inplace allocates it, and in launcher/fork
    only other lost blocks still point to it

- id: leak-in-gds-base-modex-unpack-kval
  summary: what pmix_gds_base_modex_unpack_kval allocates is never freed
  versions: 4.2.0 to 5.0.11
  leaks-in: pmix_gds_base_modex_unpack_kval
  severity: minor
  kind: bug
  evidence: >-
    v5.0.8 src/mca/gds/base/gds_base_fns.c:pmix_gds_base_modex_unpack_kval allocates it, as in
    kv/single-values; master loses nothing there in any case

- id: leak-in-gds-base-store-modex
  summary: what pmix_gds_base_store_modex allocates is never freed
  versions: 4.2.0 to 5.0.11
  leaks-in: pmix_gds_base_store_modex
  severity: major
  kind: bug
  evidence: >-
    v5.0.8 src/mca/gds/base/gds_base_fns.c:pmix_gds_base_store_modex allocates it, as in
    abort/ends-peer; master loses nothing there in any case

- id: leak-in-gds-hash-check-session
  summary: what pmix_gds_hash_check_session allocates is held by blocks that leak
  versions: 5.0.0 to 5.0.7
  leaks-in: pmix_gds_hash_check_session < pmix_ptl_base_process_msg
  severity: minor
  kind: bug
  evidence: >-
    v5.0.6 src/mca/gds/hash/gds_utils.c:pmix_gds_hash_check_session allocates it, and in
    connect/round-trip only other lost blocks still point to it

- id: leak-in-gds-hash-fetch
  summary: what pmix_gds_hash_fetch allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: pmix_gds_hash_fetch < pmix_server_get
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/hash/gds_fetch.c:pmix_gds_hash_fetch allocates it, as in shapes/keys; master
    loses nothing there in any case

- id: leak-in-gds-hash-fetch-appinfo
  summary: what pmix_gds_hash_fetch_appinfo allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: [pmix_gds_hash_fetch_appinfo < pmix_server_get,
             pmix_gds_hash_fetch_appinfo < pmix_server_message_handler,
             pmix_gds_hash_fetch_appinfo < progress_engine]
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/hash/gds_fetch.c:pmix_gds_hash_fetch_appinfo allocates it, as in
    jobinfo/application-hash; master loses nothing there in any case

- id: leak-in-gds-hash-fetch-nodeinfo
  summary: what pmix_gds_hash_fetch_nodeinfo allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: [pmix_gds_hash_fetch_nodeinfo < pmix_server_get,
             pmix_gds_hash_fetch_nodeinfo < pmix_server_message_handler,
             pmix_gds_hash_fetch_nodeinfo < progress_engine]
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/hash/gds_fetch.c:pmix_gds_hash_fetch_nodeinfo allocates it, as in
    jobinfo/local-peers-hash; master loses nothing there in any case

- id: leak-in-gds-hash-process-app-array
  summary: what pmix_gds_hash_process_app_array allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: pmix_gds_hash_process_app_array < progress_engine
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/hash/process_arrays.c:pmix_gds_hash_process_app_array allocates it, as in
    shapes/keys; master loses nothing there in any case

- id: leak-in-gds-hash-process-node-array
  summary: what pmix_gds_hash_process_node_array allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: [pmix_gds_hash_process_node_array < pmix_ptl_base_process_msg,
             pmix_gds_hash_process_node_array < progress_engine]
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/hash/process_arrays.c:pmix_gds_hash_process_node_array allocates it, as in
    shapes/arrays; master loses nothing there in any case

- id: leak-in-gds-hash-process-session-array
  summary: what pmix_gds_hash_process_session_array allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: pmix_gds_hash_process_session_array < progress_engine
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/hash/process_arrays.c:pmix_gds_hash_process_session_array allocates it, as in
    shapes/arrays; master loses nothing there in any case

- id: leak-in-gds-hash-xfer-sessioninfo
  summary: what pmix_gds_hash_xfer_sessioninfo allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: [pmix_gds_hash_xfer_sessioninfo < pmix_ptl_base_process_msg,
             pmix_gds_hash_xfer_sessioninfo < pmix_server_get,
             pmix_gds_hash_xfer_sessioninfo < pmix_server_message_handler,
             pmix_gds_hash_xfer_sessioninfo < progress_engine]
  severity: major
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/hash/gds_fetch.c:pmix_gds_hash_xfer_sessioninfo allocates it, as in
    shapes/arrays; master loses nothing there in any case

- id: leak-in-get-nb
  summary: what PMIx_Get_nb allocates is never freed
  versions: 4.2.0 to 4.2.9
  leaks-in: PMIx_Get_nb
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/client/pmix_client_get.c:PMIx_Get_nb allocates it, as in
    server/own-id-calls-back-later; master loses nothing there in any case

- id: pending-construct-lost
  summary: a construct that is pending at a finalize is never freed
  versions: 4.2.0 on
  leaks-in: PMIx_Group_construct_nb
  severity: minor
  kind: bug
  evidence: >-
    master src/client/pmix_client_group.c:PMIx_Group_construct_nb releases its caddy only when the
    answer comes, and a finalize does not

- id: leak-in-group-destruct-nb
  summary: what PMIx_Group_destruct_nb allocates is never freed
  versions: 4.2.0 to 4.2.9
  leaks-in: PMIx_Group_destruct_nb
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/client/pmix_client_group.c:PMIx_Group_destruct_nb allocates it, as in answers/group;
    master loses nothing there in any case

- id: invitation-lost
  summary: the tracker of an invitation is not always freed
  versions: 4.2.0 on
  leaks-in: PMIx_Group_invite_nb
  severity: minor
  kind: bug
  evidence: >-
    master src/client/pmix_client_group.c:PMIx_Group_invite_nb releases its caddy only when the
    answer comes, and a finalize does not; earlier releases also lose answered ones

- id: leak-in-group-leave-nb
  summary: what PMIx_Group_leave_nb allocates is never freed
  versions: 4.2.0 to 4.2.9
  leaks-in: PMIx_Group_leave_nb
  severity: minor
  kind: bug
  fixed-by: 978153526
  evidence: >-
    v4.2.2 src/client/pmix_client_group.c:PMIx_Group_leave_nb allocates it, as in group/leave;
    master loses nothing there in any case

- id: leak-in-hash-fetch
  summary: what pmix_hash_fetch allocates is never freed
  versions: 4.2.0 to 5.0.11
  leaks-in: pmix_hash_fetch
  severity: major
  kind: bug
  evidence: >-
    v5.0.8 src/util/pmix_hash.c:pmix_hash_fetch allocates it, as in abort/ends-peer; master loses
    nothing there in any case

- id: leak-in-hash-store
  summary: what pmix_hash_store allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: pmix_hash_store
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/util/pmix_hash.c:pmix_hash_store allocates it, as in kv/single-values; master loses
    nothing there in any case

- id: computed-distances-lost
  summary: the distances that the library computes are never freed
  versions: 7.0.0 on
  leaks-in: pmix_hwloc_compute_distances
  severity: minor
  kind: bug
  evidence: >-
    master src/client/pmix_client_topology.c:distcb copies the array of
    pmix_hwloc_compute_distances, and the release function frees only its caddy

- id: leak-in-hwloc-pack-cpuset
  summary: what pmix_hwloc_pack_cpuset allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: pmix_hwloc_pack_cpuset
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/hwloc/pmix_hwloc_datatype.c:pmix_hwloc_pack_cpuset allocates it, as in
    support/topology-in-client; master loses nothing there in any case

- id: info-string-leaks
  summary: PMIx_Info_string leaks parts of its text
  versions: 4.2.0 on
  leaks-in: PMIx_Info_string
  severity: minor
  kind: bug
  evidence: >-
    as data-print-leaks

- id: leak-in-invoke-local-event-hdlr
  summary: what pmix_invoke_local_event_hdlr allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: pmix_invoke_local_event_hdlr
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c:pmix_invoke_local_event_hdlr allocates it, as in
    events/return-object; master loses nothing there in any case

- id: leak-in-iof-prep-output
  summary: what pmix_iof_prep_output allocates is never freed
  versions: 5.0.0 to 6.1.1
  leaks-in: pmix_iof_prep_output
  severity: minor
  kind: bug
  fixed-by: cf3351de0
  evidence: >-
    v6.1.0 src/common/pmix_iof.c:pmix_iof_prep_output allocates it, as in hosting/output-by-server;
    master loses nothing there in any case

- id: leak-in-iof-pull
  summary: what PMIx_IOF_pull allocates is never freed
  versions: 4.2.0 to 6.0.0
  leaks-in: PMIx_IOF_pull
  severity: minor
  kind: bug
  fixed-by: cf3351de0
  evidence: >-
    v6.0.0 src/common/pmix_iof.c:PMIx_IOF_pull allocates it, as in answers/iof; master loses nothing
    there in any case

- id: leak-in-iof-read-local-handler
  summary: what pmix_iof_read_local_handler allocates is never freed
  versions: 6.1.0 to 6.1.1
  leaks-in: pmix_iof_read_local_handler
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/common/pmix_iof.c:pmix_iof_read_local_handler allocates it, as in launcher/fork;
    master loses nothing there in any case

- id: leak-in-log-nb
  summary: what PMIx_Log_nb allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: PMIx_Log_nb
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/common/pmix_log.c:PMIx_Log_nb allocates it, as in answers/events; master loses
    nothing there in any case

- id: leak-in-lookup
  summary: what PMIx_Lookup allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: PMIx_Lookup
  severity: minor
  kind: bug
  fixed-by: 7e08045ca
  evidence: >-
    v6.1.0 src/client/pmix_client_pub.c:PMIx_Lookup allocates it, as in answers/publish

- id: pending-lookup-lost
  summary: a lookup that is pending at a finalize is never freed
  versions: 4.2.0 on
  leaks-in: PMIx_Lookup_nb
  severity: minor
  kind: bug
  evidence: >-
    master src/client/pmix_client_pub.c:PMIx_Lookup_nb releases its caddy only when the answer
    comes, and a finalize does not

- id: leak-in-notify-event
  summary: what PMIx_Notify_event allocates is held by blocks that leak
  versions: 6.1.0 on
  leaks-in: PMIx_Notify_event
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c:PMIx_Notify_event allocates it, and in
    events/host-range only other lost blocks still point to it

- id: unanswered-notification-lost
  summary: a notification that the server does not answer is never freed
  versions: 4.2.0 on
  leaks-in: pmix_notify_server_of_event
  severity: minor
  kind: bug
  evidence: >-
    master src/event/pmix_event_notification.c:pmix_notify_server_of_event releases its caddy only
    when the answer comes, and a finalize does not; see host-range-event-lost in known-defects.yaml

- id: leak-in-parse-localquery
  summary: what pmix_parse_localquery allocates is never freed
  versions: 5.0.7 to 6.1.1
  leaks-in: pmix_parse_localquery
  severity: minor
  kind: bug
  fixed-by: 72ddfb510
  evidence: >-
    v6.1.0 src/common/pmix_query.c:pmix_parse_localquery allocates it, as in answers/query; master
    loses nothing there in any case

- id: leak-in-path-access
  summary: what pmix_path_access allocates is held by blocks that leak
  versions: 5.0.0 to 6.1.1
  leaks-in: pmix_path_access
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/util/pmix_path.c:pmix_path_access allocates it, and in launcher/fork only other lost
    blocks still point to it

- id: leak-in-pfexec-base-spawn-proc
  summary: what pmix_pfexec_base_spawn_proc allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: pmix_pfexec_base_spawn_proc
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/common/pmix_pfexec.c:pmix_pfexec_base_spawn_proc allocates it, as in launcher/fork;
    master loses nothing there in any case

- id: leak-in-pfexec-check-complete
  summary: what pmix_pfexec_check_complete allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: pmix_pfexec_check_complete
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/common/pmix_pfexec.c:pmix_pfexec_check_complete allocates it, as in launcher/fork;
    master loses nothing there in any case

- id: leak-in-pmdl-base-harvest-envars
  summary: what pmix_pmdl_base_harvest_envars allocates is held by blocks that leak
  versions: 4.2.0 on
  leaks-in: pmix_pmdl_base_harvest_envars
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/pmdl/base/pmdl_base_stubs.c:pmix_pmdl_base_harvest_envars allocates it, and in
    alloc/block-names only other lost blocks still point to it

- id: leak-in-process-monitor-nb
  summary: what PMIx_Process_monitor_nb allocates is never freed
  versions: 6.1.0 to 6.1.1
  leaks-in: PMIx_Process_monitor_nb
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/common/pmix_monitor.c:PMIx_Process_monitor_nb allocates it, as in answers/control;
    master loses nothing there in any case

- id: leak-in-ptl-base-connect-to-peer
  summary: what pmix_ptl_base_connect_to_peer allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: pmix_ptl_base_connect_to_peer
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_connect.c:pmix_ptl_base_connect_to_peer allocates it, as in
    attributes/server; master loses nothing there in any case

- id: connection-record-lost
  summary: a server loses a connection's records
  versions: 4.2.0 on
  leaks-in: pmix_ptl_base_connection_handler
  severity: major
  kind: bug
  evidence: >-
    master src/mca/ptl/base/ptl_base_connection_hdlr.c does not free a tool that the host refuses; a
    leaked request also holds its peer

- id: leak-in-ptl-base-parse-uri
  summary: what pmix_ptl_base_parse_uri allocates is never freed
  versions: 5.0.0 to 6.1.1
  leaks-in: pmix_ptl_base_parse_uri
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_fns.c:pmix_ptl_base_parse_uri allocates it, as in
    attributes/server; master loses nothing there in any case

- id: leak-in-ptl-base-recv-handler
  summary: what pmix_ptl_base_recv_handler allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: pmix_ptl_base_recv_handler
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_sendrecv.c:pmix_ptl_base_recv_handler allocates it, as in
    answers/overdue; master loses nothing there in any case

- id: leak-in-query-info-nb
  summary: what PMIx_Query_info_nb allocates is never freed
  versions: 5.0.0 to 6.1.1
  leaks-in: PMIx_Query_info_nb
  severity: minor
  kind: bug
  fixed-by: 2965cefc4
  evidence: >-
    v6.1.0 src/common/pmix_query.c:PMIx_Query_info_nb allocates it, as in hosting/attributes; master
    loses nothing there in any case

- id: leak-in-resolve-nodes
  summary: what PMIx_Resolve_nodes allocates is never freed
  versions: 5.0.7 to 6.1.1
  leaks-in: PMIx_Resolve_nodes
  severity: minor
  kind: bug
  fixed-by: 7e746ebf8
  evidence: >-
    v6.1.0 src/client/pmix_client_resolve.c:PMIx_Resolve_nodes allocates it, as in answers/query;
    master loses nothing there in any case

- id: leak-in-resolve-peers
  summary: what PMIx_Resolve_peers allocates is never freed
  versions: 5.0.7 to 6.1.1
  leaks-in: PMIx_Resolve_peers
  severity: minor
  kind: bug
  fixed-by: 7e746ebf8
  evidence: >-
    v6.1.0 src/client/pmix_client_resolve.c:PMIx_Resolve_peers allocates it, as in answers/query;
    master loses nothing there in any case

- id: leak-in-server-abort
  summary: what pmix_server_abort allocates is never freed
  versions: 6.1.0 to 6.1.1
  leaks-in: pmix_server_abort
  severity: minor
  kind: bug
  fixed-by: cee7c03e9
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:pmix_server_abort allocates it, as in abort/arguments;
    master loses nothing there in any case

- id: leak-in-server-collect-data
  summary: what pmix_server_collect_data allocates is never freed
  versions: 6.0.0 to 6.1.1
  leaks-in: pmix_server_collect_data
  severity: major
  kind: bug
  fixed-by: 165c63c7f
  evidence: >-
    v6.1.0 src/server/pmix_server_fence.c:pmix_server_collect_data allocates it, as in
    abort/ends-peer; master loses nothing there in any case

- id: leak-in-server-commit
  summary: what pmix_server_commit allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: pmix_server_commit
  severity: minor
  kind: bug
  fixed-by: 6124c037b
  evidence: >-
    v6.1.0 src/server/pmix_server_fence.c:pmix_server_commit allocates it, as in kv/single-values;
    master loses nothing there in any case

- id: leak-in-server-connect
  summary: what pmix_server_connect allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: pmix_server_connect
  severity: minor
  kind: bug
  fixed-by: f66c78122
  evidence: >-
    v6.1.0 src/server/pmix_server_connect.c:pmix_server_connect allocates it, as in answers/spawn;
    master loses nothing there in any case

- id: leak-in-server-disconnect
  summary: what pmix_server_disconnect allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: pmix_server_disconnect
  severity: minor
  kind: bug
  fixed-by: f66c78122
  evidence: >-
    v6.1.0 src/server/pmix_server_connect.c:pmix_server_disconnect allocates it, as in
    answers/spawn; master loses nothing there in any case

- id: leak-in-server-event-recvd-from-client
  summary: what pmix_server_event_recvd_from_client allocates is held by blocks that leak
  versions: 4.2.0 to 6.1.1
  leaks-in: pmix_server_event_recvd_from_client
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:pmix_server_event_recvd_from_client allocates it, and in
    events/host-range only other lost blocks still point to it

- id: leak-in-server-get
  summary: what pmix_server_get allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: pmix_server_get
  severity: major
  kind: bug
  fixed-by: e86932a19
  evidence: >-
    v6.1.0 src/server/pmix_server_get.c:pmix_server_get allocates it, as in abort/ends-peer; master
    loses nothing there in any case

- id: leak-in-server-group
  summary: what pmix_server_group allocates is never freed
  versions: 6.0.0 to 6.1.1
  leaks-in: pmix_server_group
  severity: minor
  kind: bug
  fixed-by: 0bf3c7467
  evidence: >-
    v6.1.0 src/server/pmix_server_group.c:pmix_server_group allocates it, as in answers/overdue;
    master loses nothing there in any case

- id: leak-in-server-grpconstruct
  summary: what pmix_server_grpconstruct allocates is never freed
  versions: 4.2.0 to 5.0.11
  leaks-in: pmix_server_grpconstruct
  severity: minor
  kind: bug
  evidence: >-
    v5.0.8 src/server/pmix_server_ops.c:pmix_server_grpconstruct allocates it, as in
    answers/overdue; master loses nothing there in any case

- id: leak-in-server-grpdestruct
  summary: what pmix_server_grpdestruct allocates is never freed
  versions: 4.2.0 to 5.0.11
  leaks-in: pmix_server_grpdestruct
  severity: minor
  kind: bug
  evidence: >-
    v5.0.8 src/server/pmix_server_ops.c:pmix_server_grpdestruct allocates it, as in answers/group;
    master loses nothing there in any case

- id: leak-in-server-iofdereg
  summary: what pmix_server_iofdereg allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: pmix_server_iofdereg
  severity: minor
  kind: bug
  fixed-by: f66c78122
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:pmix_server_iofdereg allocates it, as in answers/iof; master
    loses nothing there in any case

- id: leak-in-server-iofreg
  summary: what pmix_server_iofreg allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: pmix_server_iofreg
  severity: minor
  kind: bug
  fixed-by: f66c78122
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:pmix_server_iofreg allocates it, as in answers/iof; master
    loses nothing there in any case

- id: leak-in-server-iofstdin
  summary: what pmix_server_iofstdin allocates is never freed
  versions: 4.2.0 to 6.0.0
  leaks-in: pmix_server_iofstdin
  severity: minor
  kind: bug
  fixed-by: f66c78122
  evidence: >-
    v6.0.0 src/server/pmix_server_ops.c:pmix_server_iofstdin allocates it, as in answers/iof; master
    loses nothing there in any case

- id: leak-in-server-log
  summary: what pmix_server_log allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: pmix_server_log
  severity: minor
  kind: bug
  fixed-by: 149b58edb
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:pmix_server_log allocates it, as in answers/events; master
    loses nothing there in any case

- id: monitor-request-lost
  summary: a server loses part of each monitor request
  versions: 4.2.0 on
  leaks-in: pmix_server_monitor
  severity: minor
  kind: bug
  evidence: >-
    master src/server/pmix_server_control.c:pmix_server_monitor creates an info array that is not
    freed with the request

- id: leak-in-server-new-tracker
  summary: what pmix_server_new_tracker allocates is held by blocks that leak
  versions: 6.0.0 to 6.1.1
  leaks-in: pmix_server_new_tracker
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_fence.c:pmix_server_new_tracker allocates it, and in
    arguments/connect only other lost blocks still point to it

- id: leak-in-server-notify-client-of-event
  summary: what pmix_server_notify_client_of_event allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: pmix_server_notify_client_of_event
  severity: minor
  kind: bug
  fixed-by: 843097a0c
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c:pmix_server_notify_client_of_event allocates it, as
    in combined/group-lifetime; master loses nothing there in any case

- id: leak-in-server-query
  summary: what pmix_server_query allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: pmix_server_query
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:pmix_server_query allocates it, as in hosting/attributes;
    master loses nothing there in any case

- id: leak-in-server-resblk
  summary: what pmix_server_resblk allocates is never freed
  versions: 6.0.0 to 6.1.1
  leaks-in: pmix_server_resblk
  severity: minor
  kind: bug
  fixed-by: 6b4a6e33f
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:pmix_server_resblk allocates it, as in alloc/block-names;
    master loses nothing there in any case

- id: leak-in-server-session-ctrl
  summary: what pmix_server_session_ctrl allocates is never freed
  versions: 6.0.0 to 6.1.1
  leaks-in: pmix_server_session_ctrl
  severity: minor
  kind: bug
  fixed-by: 6b4a6e33f
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:pmix_server_session_ctrl allocates it, as in
    answers/resources; master loses nothing there in any case

- id: leak-in-show-help-vstring
  summary: what pmix_show_help_vstring allocates is never freed
  versions: 6.0.0
  leaks-in: pmix_show_help_vstring
  severity: minor
  kind: bug
  evidence: >-
    v6.0.0 src/util/pmix_show_help.c:pmix_show_help_vstring allocates it, as in life/site; master
    loses nothing there in any case

- id: leak-in-spawn-nb
  summary: what PMIx_Spawn_nb allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: PMIx_Spawn_nb
  severity: major
  kind: bug
  fixed-by: 2fd6fe56b
  evidence: >-
    v6.1.0 src/client/pmix_client_spawn.c:PMIx_Spawn_nb allocates it, as in answers/spawn; master
    loses nothing there in any case

- id: leak-in-thread-start
  summary: what pmix_thread_start allocates is never freed
  versions: 6.0.0
  leaks-in: pmix_thread_start
  severity: minor
  kind: bug
  evidence: >-
    v6.0.0 src/threads/thread.c:pmix_thread_start allocates it, as in launcher/finding; master loses
    nothing there in any case

- id: leak-in-tool-attach-to-server
  summary: what PMIx_tool_attach_to_server allocates is never freed
  versions: 4.2.0 to 6.0.0
  leaks-in: PMIx_tool_attach_to_server
  severity: minor
  kind: bug
  evidence: >-
    v6.0.0 src/tool/pmix_tool.c:PMIx_tool_attach_to_server allocates it, as in launcher/finding;
    master loses nothing there in any case

- id: value-string-leaks
  summary: PMIx_Value_string leaks parts of its text
  versions: 4.2.0 on
  leaks-in: PMIx_Value_string
  severity: minor
  kind: bug
  evidence: >-
    as data-print-leaks

- id: leak-in-proc-stat
  summary: what proc_stat allocates is never freed
  versions: 6.1.0 to 6.1.1
  leaks-in: [proc_stat < pmix_monitor_processing, proc_stat < progress_engine]
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 proc_stat allocates it, as in hosting/usage; master loses nothing there in any case

- id: leak-in-process-cbfunc
  summary: what process_cbfunc allocates is held by blocks that leak
  versions: 4.2.0 on
  leaks-in: process_cbfunc < progress_engine
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_connection_hdlr.c:process_cbfunc allocates it, and in
    answers/connections only other lost blocks still point to it

- id: leak-in-process-dmdx-reply
  summary: what _process_dmdx_reply allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: _process_dmdx_reply < progress_engine
  severity: minor
  kind: bug
  fixed-by: 6124c037b
  evidence: >-
    v6.1.0 src/server/pmix_server_get.c:_process_dmdx_reply allocates it, as in answers/modex;
    master loses nothing there in any case

- id: leak-in-putfn
  summary: what _putfn allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: _putfn < progress_engine
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/client/pmix_client.c:_putfn allocates it, as in kv/single-values; master loses
    nothing there in any case

- id: leak-in-query
  summary: what query allocates is never freed
  versions: 6.1.0 to 6.1.1
  leaks-in: query < pmix_monitor_processing
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 query allocates it, as in hosting/usage; master loses nothing there in any case

- id: leak-in-register-client
  summary: what _register_client allocates is held by blocks that leak
  versions: 4.2.0 on
  leaks-in: _register_client < progress_engine
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server.c:_register_client allocates it, and in alloc/block-names only
    other lost blocks still point to it

- id: leak-in-register-info
  summary: what register_info allocates is held by blocks that leak
  versions: 4.2.0 on
  leaks-in: register_info < pmix_server_message_handler
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/gds/hash/gds_hash.c:register_info allocates it, and in arguments/tool only other
    lost blocks still point to it

- id: leak-in-register-nspace
  summary: what _register_nspace allocates is held by blocks that leak
  versions: 4.2.0 on
  leaks-in: _register_nspace < progress_engine
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server.c:_register_nspace allocates it, and in alloc/block-names only
    other lost blocks still point to it

- id: leak-in-register-resources
  summary: what _register_resources allocates is never freed
  versions: 6.0.0 to 6.1.1
  leaks-in: _register_resources < progress_engine
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server.c:_register_resources allocates it, as in combined/group-data;
    master loses nothing there in any case

- id: leak-in-remove-client
  summary: what remove_client allocates is held by blocks that leak
  versions: 7.0.0 on
  leaks-in: remove_client < progress_engine
  severity: minor
  kind: bug
  evidence: >-
    master src/server/pmix_server_registration.c:remove_client allocates it, and in
    answers/resources only other lost blocks still point to it

- id: leak-in-request-help
  summary: what request_help allocates is never freed
  versions: 4.2.0 to 4.2.9
  leaks-in: [request_help < pmix_server_query, request_help < PMIx_Query_info]
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/common/pmix_query.c:request_help allocates it, as in answers/query; master loses
    nothing there in any case

- id: leak-in-resop-cbfunc
  summary: what resop_cbfunc allocates is never freed
  versions: 6.1.0 to 6.1.1
  leaks-in: [resop_cbfunc < complete, resop_cbfunc < reply_send]
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server.c:resop_cbfunc allocates it, as in alloc/block-names; master loses
    nothing there in any case

- id: leak-in-respeer
  summary: what respeer allocates is never freed
  versions: 5.0.7 to 6.1.1
  leaks-in: [respeer < reply_send, respeer < send_answer]
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/client/pmix_client_resolve.c:respeer allocates it, as in answers/query; master loses
    nothing there in any case

- id: leak-in-retry-attach
  summary: what retry_attach allocates is held by blocks that leak
  versions: 4.2.0 to 6.0.0
  leaks-in: retry_attach < progress_engine
  severity: minor
  kind: bug
  evidence: >-
    v6.0.0 src/tool/pmix_tool.c:retry_attach allocates it, and in launcher/finding only other lost
    blocks still point to it

- id: unpacked-namespace-not-freed
  summary: an unpacked PMIX_PROC_NSPACE is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: round_trip
  severity: minor
  kind: bug
  evidence: >-
    as loaded-namespace-not-freed

- id: request-caddy-lost
  summary: a server does not release its record of some requests
  versions: 4.2.0 on
  leaks-in: server_switchyard < pmix_server_message_handler
  severity: major
  kind: bug
  evidence: >-
    master src/server/pmix_server_switchyard.c makes one for each request, and nothing points to it
    after a fabric request; earlier releases lose it for more kinds

- id: leak-in-ssnctrlcbfunc
  summary: what ssnctrlcbfunc allocates is never freed
  versions: 6.0.0 to 6.1.1
  leaks-in: ssnctrlcbfunc < pmix_ptl_base_process_msg
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/common/pmix_session.c:ssnctrlcbfunc allocates it, as in alloc/session-signal; master
    loses nothing there in any case

- id: leak-in-store-data-for-rank
  summary: what _store_data_for_rank allocates is never freed
  versions: 4.2.0 to 4.2.9
  leaks-in: [_store_data_for_rank < pmix_common_dstor_register_job_info,
             _store_data_for_rank < pmix_common_dstor_store]
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/mca/common/dstore/dstore_base.c:_store_data_for_rank allocates it, as in
    kv/single-values; master loses nothing there in any case

- id: leak-in-store-job-info
  summary: what _store_job_info allocates is never freed
  versions: 4.2.0 to 4.2.9
  leaks-in: _store_job_info < pmix_common_dstor_register_job_info
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/mca/common/dstore/dstore_base.c:_store_job_info allocates it, as in
    hosts/start-prrte; master loses nothing there in any case

- id: unloaded-namespace-not-freed
  summary: PMIx_Value_destruct does not free a PMIX_PROC_NSPACE
  versions: 4.2.0 to 6.1.1
  leaks-in: unload
  severity: minor
  kind: bug
  evidence: >-
    as loaded-namespace-not-freed

- id: leak-in-unpack
  summary: what unpack allocates is never freed
  versions: 4.2.0 to 6.1.1
  leaks-in: unpack < pmix_preg_base_unpack
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 unpack allocates it, as in data/regex; master loses nothing there in any case

- id: leak-in-value-cbfunc
  summary: what _value_cbfunc allocates is never freed
  versions: 5.0.0 to 6.1.1
  leaks-in: [_value_cbfunc < pmix_ptl_base_process_msg, _value_cbfunc < progress_engine]
  severity: minor
  kind: bug
  fixed-by: 6059b19b8
  evidence: >-
    v6.1.0 src/client/pmix_client_get.c:_value_cbfunc allocates it, as in kv/single-values; master
    loses nothing there in any case

- id: leak-in-wait-signal-callback
  summary: what wait_signal_callback allocates is never freed
  versions: 6.1.0 to 6.1.1
  leaks-in: wait_signal_callback < progress_engine
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 wait_signal_callback allocates it, as in launcher/fork; master loses nothing there in any
    case

- id: leak-in-write-output-line
  summary: what write_output_line allocates is never freed
  versions: 4.2.0 to 4.2.9
  leaks-in: write_output_line < pmix_iof_write_output
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/common/pmix_iof.c:write_output_line allocates it, as in hosting/output-by-job; master
    loses nothing there in any case

- id: leak-in-server-init
  summary: what PMIx_server_init allocates is never freed
  versions: 4.2.0 to 5.0.11
  leaks-in: PMIx_server_init
  severity: minor
  kind: bug
  evidence: >-
    v5.0.8 src/server/pmix_server.c:PMIx_server_init allocates it, and in life/cycles nothing points
    to it at the end

- id: leak-in-tool-init
  summary: what PMIx_tool_init allocates is never freed
  versions: 4.2.0 to 6.0.0
  leaks-in: PMIx_tool_init
  severity: minor
  kind: bug
  evidence: >-
    v6.0.0 src/tool/pmix_tool.c:PMIx_tool_init allocates it, and in life/cycles nothing points to it
    at the end

- id: leak-in-collect-job-info
  summary: what _collect_job_info allocates is never freed
  versions: 6.0.0 to 6.1.1
  leaks-in: _collect_job_info < progress_engine
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/server/pmix_server_fence.c:_collect_job_info allocates it, and in arguments/server
    nothing points to it at the end

- id: leak-in-component-register
  summary: each init splits the components' lists of variables anew
  versions: 4.2.0 to 6.0.0
  leaks-in: component_register < pmix_mca_base_framework_components_register
  severity: minor
  kind: bug
  fixed-by: 16af3fdbc
  evidence: >-
    v6.0.0 src/mca/pmdl/ompi/pmdl_ompi_component.c:component_register and its kin split them, and no
    close frees them

- id: leak-in-do-open
  summary: each init loses the prefix of a verbose channel
  versions: 4.2.0 on
  leaks-in: [do_open < pmix_rte_init, do_open < pmix_server_initialize]
  severity: minor
  kind: bug
  evidence: >-
    master src/util/pmix_output.c:do_open copies it, and nothing closes the channels of
    src/server/pmix_server.c:pmix_server_initialize; up to v6.1.0 nor those of a client, which
    cf71b7868 mends

- id: leak-in-heartbeat-stop
  summary: what heartbeat_stop allocates is held by blocks that leak
  versions: 4.2.0 to 4.2.9
  leaks-in: heartbeat_stop < pmix_psensor_base_stop
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/mca/psensor/heartbeat/psensor_heartbeat.c:heartbeat_stop allocates it, and in
    life/site only other lost blocks still point to it

- id: leak-in-job-data
  summary: a tool loses the namespace of each reply with job data
  versions: 4.2.0 on
  leaks-in: job_data < pmix_ptl_base_process_msg
  severity: minor
  kind: bug
  evidence: >-
    master src/tool/pmix_tool.c:job_data unpacks it, and never frees it

- id: leak-in-keyindex-construct
  summary: what keyindex_construct allocates is never freed
  versions: 5.0.0 to 5.0.11
  leaks-in: keyindex_construct < pmix_rte_init
  severity: minor
  kind: bug
  evidence: >-
    v5.0.8 src/include/pmix_globals.c:keyindex_construct allocates it, and in life/cycles nothing
    points to it at the end

- id: leak-in-gds-ds21-lock-init
  summary: what pmix_gds_ds21_lock_init allocates is never freed
  versions: 4.2.0 to 4.2.9
  leaks-in: pmix_gds_ds21_lock_init
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/mca/gds/ds21/gds_ds21_lock_pthread.c:pmix_gds_ds21_lock_init allocates it, and in
    life/cycles nothing points to it at the end

- id: leak-in-init-registered-attrs
  summary: what pmix_init_registered_attrs allocates is held by blocks that leak
  versions: 4.2.0 to 4.2.9
  leaks-in: pmix_init_registered_attrs
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/common/pmix_attributes.c:pmix_init_registered_attrs allocates it, and in life/cycles
    only other lost blocks still point to it

- id: leak-in-iof-check-flags
  summary: each init loses the name of its output file
  versions: 4.2.0 to 6.0.0
  leaks-in: pmix_iof_check_flags
  severity: minor
  kind: bug
  fixed-by: fd1732b56
  evidence: >-
    v6.0.0 src/runtime/pmix_init.c:pmix_rte_init keeps the copy in pmix_globals.iof_flags, which no
    finalize frees

- id: leak-in-mca-base-open
  summary: what pmix_mca_base_open allocates is never freed
  versions: 4.2.0 to 4.2.9
  leaks-in: pmix_mca_base_open
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/mca/base/pmix_mca_base_open.c:pmix_mca_base_open allocates it, and in life/cycles
    nothing points to it at the end

- id: leak-in-mca-base-show-load-errors-init
  summary: each init loses the list of mca_base_component_show_load_errors
  versions: 4.2.0 to 6.1.1
  leaks-in: pmix_mca_base_show_load_errors_init < pmix_mca_base_open
  severity: minor
  kind: bug
  fixed-by: 92e6c4751
  evidence: >-
    v6.1.0 src/mca/base/pmix_mca_base_components_open.c:pmix_mca_base_show_load_errors_finalize
    destructs the lists without their items

- id: leak-in-net-init
  summary: what pmix_net_init allocates is never freed
  versions: 4.2.0 to 4.2.9
  leaks-in: pmix_net_init
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/util/pmix_net.c:pmix_net_init allocates it, and in life/cycles nothing points to it
    at the end

- id: leak-in-plog-register
  summary: each init loses the list of plog_base_order
  versions: 4.2.0 to 6.1.1
  leaks-in: pmix_plog_register < pmix_mca_base_framework_register
  severity: minor
  kind: bug
  fixed-by: 883091137
  evidence: >-
    v6.1.0 src/mca/plog/base/plog_base_frame.c:pmix_plog_open clears the pointer that
    pmix_plog_register has set

- id: leak-in-psec-base-get-available-modules
  summary: each init of a server or a tool loses the list of security modules
  versions: 4.2.0 on
  leaks-in: pmix_psec_base_get_available_modules
  severity: minor
  kind: bug
  evidence: >-
    as leak-in-server-initialize

- id: leak-in-ptl-register
  summary: what pmix_ptl_register allocates is never freed
  versions: 6.1.0 to 6.1.1
  leaks-in: pmix_ptl_register < pmix_mca_base_framework_register
  severity: minor
  kind: bug
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_frame.c:pmix_ptl_register allocates it, and in life/cycles
    nothing points to it at the end

- id: leak-in-rte-init
  summary: what pmix_rte_init allocates is never freed
  versions: 4.2.0 to 4.2.9
  leaks-in: pmix_rte_init
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/runtime/pmix_init.c:pmix_rte_init allocates it, and in life/cycles nothing points to
    it at the end

- id: leak-in-server-initialize
  summary: each init of a server or a tool loses the lists of available modules
  versions: 4.2.0 on
  leaks-in: pmix_server_initialize
  severity: minor
  kind: bug
  evidence: >-
    master src/server/pmix_server.c:pmix_server_initialize overwrites them, and no finalize frees
    them

- id: leak-in-stop
  summary: what stop allocates is never freed
  versions: 4.2.0 to 4.2.9
  leaks-in: stop < pmix_psensor_base_stop
  severity: minor
  kind: bug
  evidence: >-
    v4.2.2 src/mca/psensor/file/psensor_file.c:stop allocates it, and in life/site nothing points to
    it at the end

- id: refused-lookup-loses-keys
  summary: a PMIx_Lookup on the library's own thread loses its list of keys
  versions: 7.0.0 on
  leaks-in: PMIx_Lookup
  severity: minor
  kind: bug
  evidence: >-
    master src/client/pmix_client_pub.c:PMIx_Lookup returns PMIX_ERR_WOULD_BLOCK without freeing it
