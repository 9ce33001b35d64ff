client_PROGRAMS += clients/spawn
harness_libcontroller_a_SOURCES += harness/control/assemblages.c harness/control/assemblages.h
client_PROGRAMS += clients/connect
clients_spawn_SOURCES = clients/spawn.c clients/spawn.h clients/spawn_events.c clients/spawn_setting.c
tests_unit_unit_SOURCES += tests/unit/assemblages.c
e2e_scripts += tests/e2e/mpi.sh tests/e2e/spawn.sh
check_PROGRAMS += tests/e2e/programs/parent
tests_e2e_programs_parent_LDADD = $(PMIX_LIBS)
EXTRA_DIST += tests/e2e/mpi/abort.c tests/e2e/mpi/allreduce.c tests/e2e/mpi/names.c \
	tests/e2e/mpi/spawn.c tests/e2e/mpi/world.h
