# The Check tests: one program, with a file for each subject. A new file only needs a line here.

check_PROGRAMS += tests/unit/unit
TESTS += tests/unit/unit

tests_unit_unit_SOURCES = \
	tests/unit/unit.c tests/unit/unit.h \
	tests/unit/assemblages.c \
	tests/unit/attrs.c \
	tests/unit/collectives.c \
	tests/unit/comparison.c \
	tests/unit/datastore.c \
	tests/unit/defects.c \
	tests/unit/events.c \
	tests/unit/excuses.c \
	tests/unit/fence_watch.c \
	tests/unit/file_watch.c \
	tests/unit/framing.c \
	tests/unit/group_table.c \
	tests/unit/growth.c \
	tests/unit/impact.c \
	tests/unit/inventory.c \
	tests/unit/layouts.c \
	tests/unit/libraries.c \
	tests/unit/log_entries.c \
	tests/unit/model.c \
	tests/unit/numbers.c \
	tests/unit/placement.c \
	tests/unit/pool.c \
	tests/unit/queries.c \
	tests/unit/rank_sets.c \
	tests/unit/records.c \
	tests/unit/stdout_channel.c \
	tests/unit/routes.c \
	tests/unit/rule_engine.c \
	tests/unit/rule_parser.c \
	tests/unit/rulings.c \
	tests/unit/text.c \
	tests/unit/tokens.c \
	tests/unit/tracker.c \
	harness/node/listener.c harness/node/subscriptions.c
tests_unit_unit_LDADD = harness/libcontroller.a harness/libvalue.a harness/libcommon.a \
	$(PMIX_LIBS) $(CHECK_LIBS) $(EVENT_LIBS) $(JANSSON_LIBS) $(YAML_LIBS) $(XML_LIBS)
