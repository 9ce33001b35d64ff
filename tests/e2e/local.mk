# The end-to-end tests: the built programs, driven as a user would. The slowest come first.

e2e_scripts = \
	tests/e2e/clients.sh \
	tests/e2e/slurm.sh \
	tests/e2e/prrte.sh \
	tests/e2e/libraries.sh \
	tests/e2e/client-shapes.sh \
	tests/e2e/client-modes.sh \
	tests/e2e/memcheck.sh \
	tests/e2e/mpi.sh \
	tests/e2e/control.sh \
	tests/e2e/planted-bugs.sh \
	tests/e2e/explore.sh \
	tests/e2e/excuses.sh \
	tests/e2e/false-passes.sh \
	tests/e2e/imitation.sh \
	tests/e2e/impact.sh \
	tests/e2e/real-hosts.sh \
	tests/e2e/attach.sh \
	tests/e2e/bisect.sh \
	tests/e2e/blame.sh \
	tests/e2e/checks.sh \
	tests/e2e/cleanup.sh \
	tests/e2e/compare.sh \
	tests/e2e/compare-pages.sh \
	tests/e2e/defects.sh \
	tests/e2e/endings.sh \
	tests/e2e/environment.sh \
	tests/e2e/events.sh \
	tests/e2e/floods.sh \
	tests/e2e/full-disk.sh \
	tests/e2e/group.sh \
	tests/e2e/hangs.sh \
	tests/e2e/kills.sh \
	tests/e2e/known-defects.sh \
	tests/e2e/lanes.sh \
	tests/e2e/launcher.sh \
	tests/e2e/laws.sh \
	tests/e2e/layers.sh \
	tests/e2e/limits.sh \
	tests/e2e/log.sh \
	tests/e2e/main-job.sh \
	tests/e2e/may-die.sh \
	tests/e2e/measuring.sh \
	tests/e2e/output.sh \
	tests/e2e/programs.sh \
	tests/e2e/publish.sh \
	tests/e2e/query.sh \
	tests/e2e/refusals.sh \
	tests/e2e/released.sh \
	tests/e2e/reports.sh \
	tests/e2e/rules.sh \
	tests/e2e/simptest.sh \
	tests/e2e/slots.sh \
	tests/e2e/spawn.sh \
	tests/e2e/stacks.sh \
	tests/e2e/suite-files.sh \
	tests/e2e/suites.sh \
	tests/e2e/sweep.sh \
	tests/e2e/standard.sh \
	tests/e2e/timeline.sh \
	tests/e2e/tool.sh \
	tests/e2e/tutorial.sh \
	tests/e2e/unseen-libraries.sh

TESTS += $(e2e_scripts)
EXTRA_DIST += $(e2e_scripts) tests/e2e/cluster.bash tests/e2e/lib.sh tests/e2e/slots.bash \
	tests/e2e/standard-names.txt tests/e2e/two-libraries.bash \
	tests/e2e/mpi/abort.c tests/e2e/mpi/allreduce.c tests/e2e/mpi/names.c tests/e2e/mpi/spawn.c \
	tests/e2e/mpi/bad_rank.c tests/e2e/mpi/session.c tests/e2e/mpi/shrink.c \
	tests/e2e/mpi/transports.c tests/e2e/mpi/variables.c tests/e2e/mpi/window.c \
	tests/e2e/mpi/world.h

check_PROGRAMS += \
	tests/e2e/programs/fake-syslog.so \
	tests/e2e/programs/leaky-server.so \
	tests/e2e/programs/parent \
	tests/e2e/programs/planted-bugs.so \
	tests/e2e/programs/planted-faults.so \
	tests/e2e/programs/planted-memory.so \
	tests/e2e/programs/planted-sequences.so \
	tests/e2e/programs/ring \
	tests/e2e/programs/scripted \
	tests/e2e/programs/stall.so \
	tests/e2e/programs/verdicts \
	tests/e2e/programs/visit

tests_e2e_programs_parent_LDADD = $(PMIX_LIBS)
tests_e2e_programs_ring_LDADD = $(PMIX_LIBS)
tests_e2e_programs_scripted_LDADD = $(PMIX_LIBS)
tests_e2e_programs_visit_LDADD = $(PMIX_LIBS)

tests_e2e_programs_fake_syslog_so_SOURCES = tests/e2e/programs/fake_syslog.c
tests_e2e_programs_fake_syslog_so_LDADD =
tests_e2e_programs_fake_syslog_so_LDFLAGS = -shared

tests_e2e_programs_leaky_server_so_SOURCES = tests/e2e/programs/leaky_server.c
tests_e2e_programs_leaky_server_so_LDADD =
tests_e2e_programs_leaky_server_so_LDFLAGS = -shared

tests_e2e_programs_planted_bugs_so_SOURCES = tests/e2e/programs/planted_bugs.c
tests_e2e_programs_planted_bugs_so_LDADD =
tests_e2e_programs_planted_bugs_so_LDFLAGS = -shared

tests_e2e_programs_planted_sequences_so_SOURCES = tests/e2e/programs/planted_sequences.c
tests_e2e_programs_planted_sequences_so_LDADD =
tests_e2e_programs_planted_sequences_so_LDFLAGS = -shared

tests_e2e_programs_planted_faults_so_SOURCES = tests/e2e/programs/planted_faults.c
tests_e2e_programs_planted_faults_so_LDADD =
tests_e2e_programs_planted_faults_so_LDFLAGS = -shared

tests_e2e_programs_planted_memory_so_SOURCES = tests/e2e/programs/planted_memory.c
tests_e2e_programs_planted_memory_so_LDADD =
tests_e2e_programs_planted_memory_so_LDFLAGS = -shared

tests_e2e_programs_stall_so_SOURCES = tests/e2e/programs/stall.c
tests_e2e_programs_stall_so_LDADD =
tests_e2e_programs_stall_so_LDFLAGS = -shared
