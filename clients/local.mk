# The bundled clients

clientdir = $(pkglibexecdir)/clients
client_PROGRAMS = \
	clients/abort clients/alloc clients/answers clients/arguments clients/attributes \
	clients/combined clients/connect clients/cred clients/data clients/deaths clients/dmodex \
	clients/events clients/explorer clients/fabric clients/fence clients/group clients/hosting \
	clients/init clients/iof clients/jobctl clients/jobinfo clients/kv clients/launch clients/launcher \
	clients/leaks clients/life clients/log clients/monitor clients/pset clients/publish \
	clients/query clients/server clients/shapes clients/spawn clients/states clients/support \
	clients/timing clients/tool
LDADD = clients/libclient.a harness/libvalue.a harness/libcommon.a $(PMIX_LIBS)

call_table_sources = \
	clients/call_table.c clients/call_table.h clients/call_table_data.c \
	clients/call_table_roles.c clients/call_table_services.c clients/lasting_stand_in.c \
	clients/lasting_stand_in.h
clients_answers_SOURCES = \
	clients/answers.c clients/answers_exchange.c clients/answers_exchange.h \
	clients/answers_host.c clients/answers_host.h clients/answers_life.c clients/answers_life.h \
	clients/answers_outcome.c clients/answers_outcome.h clients/answers_reply.c \
	clients/answers_request.c clients/answers_request.h clients/answers_slots.c \
	clients/answers_upcall.h
clients_arguments_SOURCES = \
	clients/arguments.c clients/oddities.c clients/oddities.h $(call_table_sources)
clients_attributes_SOURCES = \
	clients/attributes.c clients/attributes.h clients/attributes_job.c \
	clients/lasting_stand_in.c clients/lasting_stand_in.h
clients_combined_SOURCES = \
	clients/combined.c clients/combined.h clients/combined_chains.c clients/combined_filters.c \
	clients/combined_groups.c clients/combined_partings.c clients/combined_timed.c \
	clients/group.h clients/group_calls.c
clients_data_SOURCES = clients/data.c clients/kv_samples.c clients/kv_samples.h
clients_events_SOURCES = \
	clients/events.c clients/events.h clients/events_chain.c clients/events_host.c
clients_explorer_SOURCES = \
	clients/explorer.c clients/explorer.h clients/explorer_collectives.c \
	clients/explorer_data.c clients/explorer_events.c clients/explorer_life.c \
	clients/lib/latency.c
# Without the check API, whose wrappers would stand between a program and the library
clients_explorer_LDADD = harness/libvalue.a harness/libcommon.a $(PMIX_LIBS)
clients_group_SOURCES = \
	clients/group.c clients/group.h clients/group_calls.c clients/group_growth.c \
	clients/group_invite.c \
	clients/group_loss.c clients/group_query.c
clients_hosting_SOURCES = \
	clients/hosting.c clients/hosting.h clients/hosting_attributes.c clients/hosting_output.c \
	clients/hosting_pull.c clients/hosting_usage.c clients/console.c clients/console.h \
	clients/iof_capture.c clients/iof_capture.h clients/private_tools.c clients/private_tools.h
clients_iof_SOURCES = clients/iof.c clients/iof_capture.c clients/iof_capture.h
clients_kv_SOURCES = clients/kv.c clients/kv_samples.c clients/kv_samples.h
clients_launcher_SOURCES = \
	clients/launcher.c clients/launcher.h clients/launcher_fork.c clients/launcher_rendezvous.c \
	clients/launcher_stdin.c clients/console.c clients/console.h clients/private_tools.c \
	clients/private_tools.h
clients_life_SOURCES = \
	clients/life.c clients/life.h clients/life_host.c clients/life_job.c clients/life_world.c \
	clients/life_cycles.c clients/private_tools.c clients/private_tools.h
clients_publish_SOURCES = \
	clients/publish.c clients/publish_calls.c clients/publish_calls.h clients/publish_reach.c \
	clients/publish_reach.h clients/kv_samples.c clients/kv_samples.h
clients_query_SOURCES = clients/query.c clients/query_resolve.c clients/query_resolve.h
clients_server_SOURCES = clients/server.c clients/server_registry.c clients/server_registry.h
clients_shapes_SOURCES = \
	clients/shapes.c clients/shapes.h clients/shapes_host.c clients/shapes_info.c \
	clients/shapes_model.c clients/shapes_read.c clients/shapes_table.c clients/kv_samples.c \
	clients/kv_samples.h
clients_spawn_SOURCES = \
	clients/spawn.c clients/spawn.h clients/spawn_debug.c \
	clients/spawn_events.c clients/spawn_setting.c
clients_states_SOURCES = clients/states.c $(call_table_sources)
clients_support_SOURCES = \
	clients/support.c clients/support.h clients/support_numbers.c clients/support_strings.c \
	clients/support_structures.c clients/support_topology.c clients/support_utilities.c \
	clients/support_values.c clients/support_misuse.c clients/kv_samples.c clients/kv_samples.h

include clients/lib/local.mk
