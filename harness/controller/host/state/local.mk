harness_libcontroller_a_SOURCES += \
	harness/controller/host/state/assemblages.c harness/controller/host/state/assemblages.h \
	harness/controller/host/state/collective.c harness/controller/host/state/collective.h \
	harness/controller/host/state/datastore.c harness/controller/host/state/datastore.h \
	harness/controller/host/state/fence_watch.c harness/controller/host/state/fence_watch.h \
	harness/controller/host/state/file_watch.c harness/controller/host/state/file_watch.h \
	harness/controller/host/state/group_table.c harness/controller/host/state/group_table.h \
	harness/controller/host/state/inventory.c harness/controller/host/state/inventory.h \
	harness/controller/host/state/log_entries.c harness/controller/host/state/log_entries.h \
	harness/controller/host/state/named_sets.c harness/controller/host/state/named_sets.h \
	harness/controller/host/state/output_routes.c harness/controller/host/state/output_routes.h
