# The end-to-end tests: the built programs, driven as a user would. The slowest come first.

e2e_scripts = \
	tests/e2e/clients.sh \
	tests/e2e/client-modes.sh \
	tests/e2e/libraries.sh \
	tests/e2e/hangs.sh \
	tests/e2e/rules.sh \
	tests/e2e/checks.sh \
	tests/e2e/cleanup.sh \
	tests/e2e/endings.sh \
	tests/e2e/environment.sh \
	tests/e2e/known-defects.sh \
	tests/e2e/main-job.sh \
	tests/e2e/output.sh \
	tests/e2e/refusals.sh \
	tests/e2e/reports.sh \
	tests/e2e/suite-files.sh \
	tests/e2e/suites.sh

TESTS += $(e2e_scripts)
EXTRA_DIST += $(e2e_scripts) tests/e2e/lib.sh tests/e2e/slots.bash
check_PROGRAMS += tests/e2e/programs/scripted tests/e2e/programs/verdicts

tests_e2e_programs_scripted_LDADD = $(PMIX_LIBS)
