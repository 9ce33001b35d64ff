harness_libcontroller_a_SOURCES += \
	harness/controller/model/act.c \
	harness/controller/model/collectives.c \
	harness/controller/model/data.c \
	harness/controller/model/events.c \
	harness/controller/model/history.c harness/controller/model/history.h \
	harness/controller/model/judge.c \
	harness/controller/model/life.c \
	harness/controller/model/model.c harness/controller/model/model.h \
	harness/controller/model/publishing.c \
	harness/controller/model/queries.c \
	harness/controller/model/semantics.h
