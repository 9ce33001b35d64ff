# The controller, which does not link libpmix

bin_PROGRAMS = harness/harness
harness_harness_SOURCES = harness/controller/main.c
harness_harness_LDADD = harness/libcontroller.a harness/libcommon.a \
	$(EVENT_LIBS) $(JANSSON_LIBS) $(YAML_LIBS) $(XML_LIBS)

# All but main.c, so that tests can link it
noinst_LIBRARIES += harness/libcontroller.a
harness_libcontroller_a_SOURCES = harness/controller/commands.c harness/controller/commands.h

include harness/controller/catalog/local.mk
include harness/controller/cli/local.mk
include harness/controller/compare/local.mk
include harness/controller/explore/local.mk
include harness/controller/host/local.mk
include harness/controller/host/service/local.mk
include harness/controller/host/state/local.mk
include harness/controller/launcher/local.mk
include harness/controller/measure/local.mk
include harness/controller/model/local.mk
include harness/controller/plan/local.mk
include harness/controller/report/local.mk
include harness/controller/report/comparison/local.mk
include harness/controller/results/local.mk
include harness/controller/run/local.mk
include harness/controller/suite/local.mk
include harness/controller/sweep/local.mk
