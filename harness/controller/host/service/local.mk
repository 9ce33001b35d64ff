harness_libcontroller_a_SOURCES += \
	harness/controller/host/service/abort.c \
	harness/controller/host/service/alloc.c \
	harness/controller/host/service/connect.c \
	harness/controller/host/service/cred.c \
	harness/controller/host/service/dmodex.c \
	harness/controller/host/service/event_route.c harness/controller/host/service/event_route.h \
	harness/controller/host/service/events.c \
	harness/controller/host/service/fabric.c \
	harness/controller/host/service/fence.c \
	harness/controller/host/service/group.c \
	harness/controller/host/service/habits.c \
	harness/controller/host/service/iof.c \
	harness/controller/host/service/jobctl.c \
	harness/controller/host/service/log.c \
	harness/controller/host/service/monitor.c \
	harness/controller/host/service/pset.c \
	harness/controller/host/service/publish.c \
	harness/controller/host/service/queries.c harness/controller/host/service/queries.h \
	harness/controller/host/service/query.c \
	harness/controller/host/service/spawn.c \
	harness/controller/host/service/tool.c
