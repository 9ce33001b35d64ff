harness_libcommon_a_SOURCES += harness/wire/pset.h harness/wire/publish.h harness/wire/query.h
harness_libcontroller_a_SOURCES += \
	harness/control/datastore.c harness/control/datastore.h \
	harness/control/queries.c harness/control/queries.h

client_PROGRAMS += clients/data clients/pset clients/publish clients/query
clients_libclient_a_SOURCES += clients/lib/query_answers.c clients/lib/query_answers.h
clients_data_SOURCES = clients/data.c clients/kv_samples.c clients/kv_samples.h
clients_publish_SOURCES = \
	clients/publish.c clients/kv_samples.c clients/kv_samples.h \
	clients/publish_calls.c clients/publish_calls.h \
	clients/publish_reach.c clients/publish_reach.h
clients_query_SOURCES = clients/query.c clients/query_resolve.c clients/query_resolve.h

tests_unit_unit_SOURCES += tests/unit/datastore.c tests/unit/queries.c
e2e_scripts += tests/e2e/publish.sh tests/e2e/query.sh
