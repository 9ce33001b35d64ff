# A node: one libpmix server, and its ranks

pkglibexec_PROGRAMS += harness/harness-node
harness_harness_node_LDADD = harness/libvalue.a harness/libcommon.a $(PMIX_LIBS) $(EVENT_LIBS)
# A library that lacks a function is then refused when it loads, not in the middle of a run.
harness_harness_node_LDFLAGS = -Wl,-z,now

harness_harness_node_SOURCES = \
	harness/node/completion.c \
	harness/node/connections.c harness/node/connections.h \
	harness/node/families.h \
	harness/node/fetch.c harness/node/fetch.h \
	harness/node/foreign_user.c harness/node/foreign_user.h \
	harness/node/input.c harness/node/input.h \
	harness/node/job.c harness/node/job.h \
	harness/node/job_info.c harness/node/job_info.h \
	harness/node/job_map.c harness/node/job_map.h \
	harness/node/key_values.c harness/node/key_values.h \
	harness/node/line_reader.c harness/node/line_reader.h \
	harness/node/listener.c harness/node/listener.h \
	harness/node/main.c \
	harness/node/module.c harness/node/module.h \
	harness/node/node.c harness/node/node.h \
	harness/node/node_command.c harness/node/node_command.h \
	harness/node/open_mpi.c harness/node/open_mpi.h \
	harness/node/output.c harness/node/output.h \
	harness/node/own_keys.c harness/node/own_keys.h \
	harness/node/presence.c harness/node/presence.h \
	harness/node/rank.c harness/node/rank.h \
	harness/node/server.c harness/node/server.h \
	harness/node/setup.c harness/node/setup.h \
	harness/node/subscriptions.c harness/node/subscriptions.h \
	harness/node/threads.c harness/node/threads.h \
	harness/node/upcall.c harness/node/upcall.h \
	harness/node/vanish.c harness/node/vanish.h \
	harness/node/watchdog.c harness/node/watchdog.h

include harness/node/family/local.mk
