harness_harness_node_SOURCES += \
	harness/node/family/abort.c \
	harness/node/family/alloc.c \
	harness/node/family/connect.c \
	harness/node/family/cred.c \
	harness/node/family/dmodex.c \
	harness/node/family/events.c \
	harness/node/family/fabric.c \
	harness/node/family/fence.c \
	harness/node/family/group.c \
	harness/node/family/iof.c \
	harness/node/family/jobctl.c \
	harness/node/family/lifecycle.c \
	harness/node/family/log.c \
	harness/node/family/monitor.c \
	harness/node/family/notify.c \
	harness/node/family/pset.c \
	harness/node/family/publish.c \
	harness/node/family/query.c \
	harness/node/family/spawn.c \
	harness/node/family/tool.c
