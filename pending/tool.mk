harness_libcommon_a_SOURCES += harness/wire/iof.c harness/wire/iof.h harness/wire/tool.h
harness_libcontroller_a_SOURCES += \
	harness/control/attach.c harness/control/attach.h \
	harness/control/output_routes.c harness/control/output_routes.h
harness_harness_node_SOURCES += \
	harness/node/input.c harness/node/input.h \
	harness/node/strangers.c harness/node/strangers.h
clients_libclient_a_SOURCES += clients/lib/tool_role.c clients/lib/tool_role.h
client_PROGRAMS += clients/iof clients/tool
clients_iof_SOURCES = clients/iof.c clients/iof_capture.c clients/iof_capture.h
tests_unit_unit_SOURCES += tests/unit/routes.c
e2e_scripts += tests/e2e/attach.sh tests/e2e/tool.sh
check_PROGRAMS += tests/e2e/programs/visit
tests_e2e_programs_visit_LDADD = $(PMIX_LIBS)
