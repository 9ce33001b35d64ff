# The check API

kitlib_LIBRARIES += clients/libclient.a
clients_libclient_a_SOURCES = \
	clients/lib/allocation.c clients/lib/allocation.h \
	clients/lib/calls.c clients/lib/calls.h \
	clients/lib/check_table.c clients/lib/check_table.h \
	clients/lib/children.c clients/lib/children.h \
	clients/lib/client.c clients/lib/client.h \
	clients/lib/control.h \
	clients/lib/expect.c clients/lib/expect.h \
	clients/lib/guest.c clients/lib/guest.h \
	clients/lib/heap_limit.c clients/lib/heap_limit.h \
	clients/lib/host.c clients/lib/host.h \
	clients/lib/imitation.c clients/lib/imitation.h \
	clients/lib/inbox.c clients/lib/inbox.h \
	clients/lib/latency.c clients/lib/latency.h \
	clients/lib/launched.c clients/lib/launched.h \
	clients/lib/laws/breach.c clients/lib/laws/breach.h \
	clients/lib/laws/callbacks.c clients/lib/laws/callbacks.h \
	clients/lib/laws/inputs.c clients/lib/laws/inputs.h \
	clients/lib/laws/resources.c clients/lib/laws/resources.h \
	clients/lib/laws/wrappers.c \
	clients/lib/net_test.c clients/lib/net_test.h \
	clients/lib/newer.c clients/lib/newer.h \
	clients/lib/own_stack.c clients/lib/own_stack.h \
	clients/lib/own_upcall.c clients/lib/own_upcall.h \
	clients/lib/private_server.c clients/lib/private_server.h \
	clients/lib/query_answers.c clients/lib/query_answers.h \
	clients/lib/reply.c clients/lib/reply.h \
	clients/lib/roles.c clients/lib/roles.h \
	clients/lib/scratch_file.c clients/lib/scratch_file.h \
	clients/lib/stand_in.c clients/lib/stand_in.h \
	clients/lib/tool_role.c clients/lib/tool_role.h \
	clients/lib/user_signal.c clients/lib/user_signal.h \
	clients/lib/value.c clients/lib/value.h
