/* The PMIx functions that are tracked. A row has the name without `PMIx_`, the upcall that it can
 * lead to, its parameters, and those again as arguments. */
#pragma once

#define NO_UPCALL CALLBACK_COUNT

#define WITH_PROCS const pmix_proc_t procs[], size_t nprocs
#define WITH_INFO const pmix_info_t info[], size_t ninfo
#define WITH_OWN_INFO pmix_info_t info[], size_t ninfo
#define WITH_RESULTS pmix_info_t **results, size_t *nresults
#define WITH_DONE(kind) pmix_##kind##_cbfunc_t done, void *context

/* The probe wraps these by hand, since it reports more of them. */
#define PROBED_FUNCTIONS(X)                                                                      \
    X(Init, CALLBACK_CLIENT_CONNECTED, (pmix_proc_t * proc, WITH_OWN_INFO), (proc, info, ninfo)) \
    X(Finalize, CALLBACK_CLIENT_FINALIZED, (WITH_INFO), (info, ninfo))                           \
    X(Fence, CALLBACK_FENCE, (WITH_PROCS, WITH_INFO), (procs, nprocs, info, ninfo))              \
    X(Fence_nb, CALLBACK_FENCE, (WITH_PROCS, WITH_INFO, WITH_DONE(op)),                          \
      (procs, nprocs, info, ninfo, done, context))

#define STATUS_FUNCTIONS(X)                                                                        \
    X(Abort, CALLBACK_ABORT, (int code, const char message[], pmix_proc_t procs[], size_t nprocs), \
      (code, message, procs, nprocs))                                                              \
    X(Put, NO_UPCALL, (pmix_scope_t scope, const char key[], pmix_value_t *value),                 \
      (scope, key, value))                                                                         \
    X(Store_internal, NO_UPCALL, (const pmix_proc_t *proc, const char key[], pmix_value_t *value), \
      (proc, key, value))                                                                          \
    X(Commit, NO_UPCALL, (void), ())                                                               \
    X(Get, CALLBACK_DMODEX,                                                                        \
      (const pmix_proc_t *proc, const char key[], WITH_INFO, pmix_value_t **value),                \
      (proc, key, info, ninfo, value))                                                             \
    X(Get_nb, CALLBACK_DMODEX,                                                                     \
      (const pmix_proc_t *proc, const char key[], WITH_INFO, WITH_DONE(value)),                    \
      (proc, key, info, ninfo, done, context))                                                     \
    X(Publish, CALLBACK_PUBLISH, (WITH_INFO), (info, ninfo))                                       \
    X(Publish_nb, CALLBACK_PUBLISH, (WITH_INFO, WITH_DONE(op)), (info, ninfo, done, context))      \
    X(Lookup, CALLBACK_LOOKUP, (pmix_pdata_t data[], size_t ndata, WITH_INFO),                     \
      (data, ndata, info, ninfo))                                                                  \
    X(Lookup_nb, CALLBACK_LOOKUP, (char **keys, WITH_INFO, WITH_DONE(lookup)),                     \
      (keys, info, ninfo, done, context))                                                          \
    X(Unpublish, CALLBACK_UNPUBLISH, (char **keys, WITH_INFO), (keys, info, ninfo))                \
    X(Unpublish_nb, CALLBACK_UNPUBLISH, (char **keys, WITH_INFO, WITH_DONE(op)),                   \
      (keys, info, ninfo, done, context))                                                          \
    X(Spawn, CALLBACK_SPAWN, (WITH_INFO, const pmix_app_t apps[], size_t napps, char nspace[]),    \
      (info, ninfo, apps, napps, nspace))                                                          \
    X(Spawn_nb, CALLBACK_SPAWN,                                                                    \
      (WITH_INFO, const pmix_app_t apps[], size_t napps, WITH_DONE(spawn)),                        \
      (info, ninfo, apps, napps, done, context))                                                   \
    X(Connect, CALLBACK_CONNECT, (WITH_PROCS, WITH_INFO), (procs, nprocs, info, ninfo))            \
    X(Connect_nb, CALLBACK_CONNECT, (WITH_PROCS, WITH_INFO, WITH_DONE(op)),                        \
      (procs, nprocs, info, ninfo, done, context))                                                 \
    X(Disconnect, CALLBACK_DISCONNECT, (WITH_PROCS, WITH_INFO), (procs, nprocs, info, ninfo))      \
    X(Disconnect_nb, CALLBACK_DISCONNECT, (WITH_PROCS, WITH_INFO, WITH_DONE(op)),                  \
      (procs, nprocs, info, ninfo, done, context))                                                 \
    X(Resolve_peers, CALLBACK_QUERY,                                                               \
      (const char *host, const char nspace[], pmix_proc_t **procs, size_t *nprocs),                \
      (host, nspace, procs, nprocs))                                                               \
    X(Resolve_nodes, CALLBACK_QUERY, (const char nspace[], char **nodes), (nspace, nodes))         \
    X(Query_info, CALLBACK_QUERY, (pmix_query_t queries[], size_t nqueries, WITH_RESULTS),         \
      (queries, nqueries, results, nresults))                                                      \
    X(Query_info_nb, CALLBACK_QUERY, (pmix_query_t queries[], size_t nqueries, WITH_DONE(info)),   \
      (queries, nqueries, done, context))                                                          \
    X(Log, CALLBACK_LOG, (const pmix_info_t data[], size_t ndata, WITH_INFO),                      \
      (data, ndata, info, ninfo))                                                                  \
    X(Log_nb, CALLBACK_LOG, (const pmix_info_t data[], size_t ndata, WITH_INFO, WITH_DONE(op)),    \
      (data, ndata, info, ninfo, done, context))                                                   \
    X(Allocation_request, CALLBACK_ALLOCATE,                                                       \
      (pmix_alloc_directive_t directive, WITH_OWN_INFO, WITH_RESULTS),                             \
      (directive, info, ninfo, results, nresults))                                                 \
    X(Allocation_request_nb, CALLBACK_ALLOCATE,                                                    \
      (pmix_alloc_directive_t directive, WITH_OWN_INFO, WITH_DONE(info)),                          \
      (directive, info, ninfo, done, context))                                                     \
    X(Job_control, CALLBACK_JOB_CONTROL, (WITH_PROCS, WITH_INFO, WITH_RESULTS),                    \
      (procs, nprocs, info, ninfo, results, nresults))                                             \
    X(Job_control_nb, CALLBACK_JOB_CONTROL, (WITH_PROCS, WITH_INFO, WITH_DONE(info)),              \
      (procs, nprocs, info, ninfo, done, context))                                                 \
    X(Process_monitor, CALLBACK_MONITOR,                                                           \
      (const pmix_info_t *monitor, pmix_status_t code, WITH_INFO, WITH_RESULTS),                   \
      (monitor, code, info, ninfo, results, nresults))                                             \
    X(Process_monitor_nb, CALLBACK_MONITOR,                                                        \
      (const pmix_info_t *monitor, pmix_status_t code, WITH_INFO, WITH_DONE(info)),                \
      (monitor, code, info, ninfo, done, context))                                                 \
    X(Get_credential, CALLBACK_GET_CREDENTIAL, (WITH_INFO, pmix_byte_object_t * credential),       \
      (info, ninfo, credential))                                                                   \
    X(Get_credential_nb, CALLBACK_GET_CREDENTIAL, (WITH_INFO, WITH_DONE(credential)),              \
      (info, ninfo, done, context))                                                                \
    X(Validate_credential, CALLBACK_VALIDATE_CREDENTIAL,                                           \
      (const pmix_byte_object_t *credential, WITH_INFO, WITH_RESULTS),                             \
      (credential, info, ninfo, results, nresults))                                                \
    X(Validate_credential_nb, CALLBACK_VALIDATE_CREDENTIAL,                                        \
      (const pmix_byte_object_t *credential, WITH_INFO, WITH_DONE(validation)),                    \
      (credential, info, ninfo, done, context))                                                    \
    X(Group_construct, CALLBACK_GROUP, (const char group[], WITH_PROCS, WITH_INFO, WITH_RESULTS),  \
      (group, procs, nprocs, info, ninfo, results, nresults))                                      \
    X(Group_construct_nb, CALLBACK_GROUP,                                                          \
      (const char group[], WITH_PROCS, WITH_INFO, WITH_DONE(info)),                                \
      (group, procs, nprocs, info, ninfo, done, context))                                          \
    X(Group_invite, CALLBACK_NOTIFY_EVENT,                                                         \
      (const char group[], WITH_PROCS, WITH_INFO, WITH_RESULTS),                                   \
      (group, procs, nprocs, info, ninfo, results, nresults))                                      \
    X(Group_invite_nb, CALLBACK_NOTIFY_EVENT,                                                      \
      (const char group[], WITH_PROCS, WITH_INFO, WITH_DONE(info)),                                \
      (group, procs, nprocs, info, ninfo, done, context))                                          \
    X(Group_join, CALLBACK_NOTIFY_EVENT,                                                           \
      (const char group[], const pmix_proc_t *leader, pmix_group_opt_t choice, WITH_INFO,          \
       WITH_RESULTS),                                                                              \
      (group, leader, choice, info, ninfo, results, nresults))                                     \
    X(Group_join_nb, CALLBACK_NOTIFY_EVENT,                                                        \
      (const char group[], const pmix_proc_t *leader, pmix_group_opt_t choice, WITH_INFO,          \
       WITH_DONE(info)),                                                                           \
      (group, leader, choice, info, ninfo, done, context))                                         \
    X(Group_leave, CALLBACK_GROUP, (const char group[], WITH_INFO), (group, info, ninfo))          \
    X(Group_leave_nb, CALLBACK_GROUP, (const char group[], WITH_INFO, WITH_DONE(op)),              \
      (group, info, ninfo, done, context))                                                         \
    X(Group_destruct, CALLBACK_GROUP, (const char group[], WITH_INFO), (group, info, ninfo))       \
    X(Group_destruct_nb, CALLBACK_GROUP, (const char group[], WITH_INFO, WITH_DONE(op)),           \
      (group, info, ninfo, done, context))                                                         \
    X(Register_event_handler, CALLBACK_REGISTER_EVENTS,                                            \
      (pmix_status_t codes[], size_t ncodes, WITH_OWN_INFO, pmix_notification_fn_t handler,        \
       WITH_DONE(hdlr_reg)),                                                                       \
      (codes, ncodes, info, ninfo, handler, done, context))                                        \
    X(Deregister_event_handler, CALLBACK_DEREGISTER_EVENTS, (size_t handler, WITH_DONE(op)),       \
      (handler, done, context))                                                                    \
    X(Notify_event, CALLBACK_NOTIFY_EVENT,                                                         \
      (pmix_status_t code, const pmix_proc_t *source, pmix_data_range_t range, WITH_INFO,          \
       WITH_DONE(op)),                                                                             \
      (code, source, range, info, ninfo, done, context))                                           \
    X(Fabric_register, CALLBACK_FABRIC, (pmix_fabric_t * fabric, WITH_INFO),                       \
      (fabric, info, ninfo))                                                                       \
    X(Fabric_register_nb, CALLBACK_FABRIC, (pmix_fabric_t * fabric, WITH_INFO, WITH_DONE(op)),     \
      (fabric, info, ninfo, done, context))                                                        \
    X(Fabric_update, CALLBACK_FABRIC, (pmix_fabric_t * fabric), (fabric))                          \
    X(Fabric_update_nb, CALLBACK_FABRIC, (pmix_fabric_t * fabric, WITH_DONE(op)),                  \
      (fabric, done, context))                                                                     \
    X(Fabric_deregister, NO_UPCALL, (pmix_fabric_t * fabric), (fabric))                            \
    X(Fabric_deregister_nb, NO_UPCALL, (pmix_fabric_t * fabric, WITH_DONE(op)),                    \
      (fabric, done, context))                                                                     \
    X(Parse_cpuset_string, NO_UPCALL, (const char *text, pmix_cpuset_t *cpuset), (text, cpuset))   \
    X(Get_cpuset, NO_UPCALL, (pmix_cpuset_t * cpuset, pmix_bind_envelope_t envelope),              \
      (cpuset, envelope))                                                                          \
    X(Compute_distances, NO_UPCALL,                                                                \
      (pmix_topology_t * topology, pmix_cpuset_t * cpuset, WITH_OWN_INFO,                          \
       pmix_device_distance_t * distances[], size_t * count),                                      \
      (topology, cpuset, info, ninfo, distances, count))                                           \
    X(Compute_distances_nb, NO_UPCALL,                                                             \
      (pmix_topology_t * topology, pmix_cpuset_t * cpuset, WITH_OWN_INFO, WITH_DONE(device_dist)), \
      (topology, cpuset, info, ninfo, done, context))                                              \
    X(Load_topology, NO_UPCALL, (pmix_topology_t * topology), (topology))                          \
    X(Data_pack, NO_UPCALL,                                                                        \
      (const pmix_proc_t *peer, pmix_data_buffer_t *buffer, void *values, int32_t count,           \
       pmix_data_type_t type),                                                                     \
      (peer, buffer, values, count, type))                                                         \
    X(Data_unpack, NO_UPCALL,                                                                      \
      (const pmix_proc_t *peer, pmix_data_buffer_t *buffer, void *values, int32_t *count,          \
       pmix_data_type_t type),                                                                     \
      (peer, buffer, values, count, type))                                                         \
    X(Data_copy, NO_UPCALL, (void **copy, void *value, pmix_data_type_t type),                     \
      (copy, value, type))                                                                         \
    X(Data_print, NO_UPCALL, (char **output, char *prefix, void *value, pmix_data_type_t type),    \
      (output, prefix, value, type))                                                               \
    X(IOF_pull, CALLBACK_IOF_PULL,                                                                 \
      (WITH_PROCS, WITH_INFO, pmix_iof_channel_t channels, pmix_iof_cbfunc_t handler,              \
       WITH_DONE(hdlr_reg)),                                                                       \
      (procs, nprocs, info, ninfo, channels, handler, done, context))                              \
    X(IOF_deregister, CALLBACK_IOF_PULL, (size_t handler, WITH_INFO, WITH_DONE(op)),               \
      (handler, info, ninfo, done, context))                                                       \
    X(IOF_push, CALLBACK_PUSH_STDIN,                                                               \
      (WITH_PROCS, pmix_byte_object_t * bytes, WITH_INFO, WITH_DONE(op)),                          \
      (procs, nprocs, bytes, info, ninfo, done, context))                                          \
    X(tool_init, CALLBACK_TOOL_CONNECTED, (pmix_proc_t * proc, WITH_OWN_INFO),                     \
      (proc, info, ninfo))                                                                         \
    X(tool_finalize, NO_UPCALL, (void), ())                                                        \
    X(tool_attach_to_server, CALLBACK_TOOL_CONNECTED,                                              \
      (pmix_proc_t * proc, pmix_proc_t * server, WITH_OWN_INFO), (proc, server, info, ninfo))      \
    X(tool_disconnect, NO_UPCALL, (const pmix_proc_t *server), (server))                           \
    X(tool_get_servers, NO_UPCALL, (pmix_proc_t * *servers, size_t * nservers),                    \
      (servers, nservers))                                                                         \
    X(tool_set_server, NO_UPCALL, (const pmix_proc_t *server, WITH_OWN_INFO),                      \
      (server, info, ninfo))                                                                       \
    X(server_init, NO_UPCALL, (pmix_server_module_t * module, WITH_OWN_INFO),                      \
      (module, info, ninfo))                                                                       \
    X(server_finalize, NO_UPCALL, (void), ())                                                      \
    X(generate_regex, NO_UPCALL, (const char *input, char **map), (input, map))                    \
    X(generate_ppn, NO_UPCALL, (const char *input, char **map), (input, map))                      \
    X(server_register_nspace, NO_UPCALL,                                                           \
      (const char nspace[], int nlocal, WITH_OWN_INFO, WITH_DONE(op)),                             \
      (nspace, nlocal, info, ninfo, done, context))                                                \
    X(server_register_client, NO_UPCALL,                                                           \
      (const pmix_proc_t *proc, uid_t user, gid_t group, void *object, WITH_DONE(op)),             \
      (proc, user, group, object, done, context))                                                  \
    X(server_setup_fork, NO_UPCALL, (const pmix_proc_t *proc, char ***env), (proc, env))           \
    X(server_dmodex_request, NO_UPCALL,                                                            \
      (const pmix_proc_t *proc, pmix_dmodex_response_fn_t done, void *context),                    \
      (proc, done, context))                                                                       \
    X(server_setup_application, NO_UPCALL,                                                         \
      (const char nspace[], WITH_OWN_INFO, WITH_DONE(setup_application)),                          \
      (nspace, info, ninfo, done, context))                                                        \
    X(server_setup_local_support, NO_UPCALL, (const char nspace[], WITH_OWN_INFO, WITH_DONE(op)),  \
      (nspace, info, ninfo, done, context))                                                        \
    X(server_IOF_deliver, NO_UPCALL,                                                               \
      (const pmix_proc_t *source, pmix_iof_channel_t channel, const pmix_byte_object_t *bytes,     \
       WITH_INFO, WITH_DONE(op)),                                                                  \
      (source, channel, bytes, info, ninfo, done, context))                                        \
    X(server_define_process_set, NO_UPCALL, (WITH_PROCS, const char *name), (procs, nprocs, name)) \
    X(server_delete_process_set, NO_UPCALL, (char *name), (name))                                  \
    X(server_register_resources, NO_UPCALL, (WITH_OWN_INFO, WITH_DONE(op)),                        \
      (info, ninfo, done, context))                                                                \
    X(server_deregister_resources, NO_UPCALL, (WITH_OWN_INFO, WITH_DONE(op)),                      \
      (info, ninfo, done, context))

#define VOID_FUNCTIONS(X)                                                            \
    X(server_deregister_nspace, NO_UPCALL, (const char nspace[], WITH_DONE(op)),     \
      (nspace, done, context))                                                       \
    X(server_deregister_client, NO_UPCALL, (const pmix_proc_t *proc, WITH_DONE(op)), \
      (proc, done, context))

/* These came after 4.2. A wrapper would make them seem present in every library, so their callers
 * mark them with tracker_enter. */
#define NEWER_FUNCTIONS(X)                            \
    X(Session_control, CALLBACK_SESSION_CONTROL, , )  \
    X(Resource_block, CALLBACK_RESOURCE_BLOCK, , )    \
    X(Resource_block_nb, CALLBACK_RESOURCE_BLOCK, , ) \
    X(Heartbeat, NO_UPCALL, , )                       \
    X(Progress_thread_stop, NO_UPCALL, , )            \
    X(server_collect_job_info, NO_UPCALL, , )         \
    X(tool_set_server_module, NO_UPCALL, , )

/* These need no server and are called too often to wrap. A check that is about one marks it. */
#define LOCAL_FUNCTIONS(X)           \
    X(Data_compress, NO_UPCALL, , )  \
    X(Value_load, NO_UPCALL, , )     \
    X(Value_unload, NO_UPCALL, , )   \
    X(Value_xfer, NO_UPCALL, , )     \
    X(Value_destruct, NO_UPCALL, , ) \
    X(Value_compare, NO_UPCALL, , )  \
    X(Value_get_size, NO_UPCALL, , ) X(Register_attributes, NO_UPCALL, , )

#define ALL_FUNCTIONS(X) \
    PROBED_FUNCTIONS(X) STATUS_FUNCTIONS(X) VOID_FUNCTIONS(X) NEWER_FUNCTIONS(X) LOCAL_FUNCTIONS(X)
