# The parsers' targets, and their two drivers: seeded tests, and libFuzzer through scripts/fuzz

target_sources = \
	tests/fuzz/durations.c \
	tests/fuzz/frames.c \
	tests/fuzz/judged_job.c tests/fuzz/judged_job.h \
	tests/fuzz/mutate.c \
	tests/fuzz/profiles.c \
	tests/fuzz/records.c \
	tests/fuzz/stdout_channel.c \
	tests/fuzz/results.c \
	tests/fuzz/rules.c \
	tests/fuzz/stand_ins.c \
	tests/fuzz/suites.c \
	tests/fuzz/target.c tests/fuzz/target.h
stand_ins = -Wl,--wrap=installation_find_program,--wrap=process_capture,--wrap=make_folders

check_PROGRAMS += tests/unit/properties
TESTS += tests/unit/properties
tests_unit_properties_SOURCES = \
	tests/unit/properties.c tests/unit/unit.c tests/unit/unit.h $(target_sources)
tests_unit_properties_LDADD = $(harness_harness_LDADD) $(CHECK_LIBS)
tests_unit_properties_LDFLAGS = $(stand_ins)

EXTRA_PROGRAMS = tests/fuzz/fuzzer
tests_fuzz_fuzzer_SOURCES = tests/fuzz/fuzzer.c $(target_sources)
tests_fuzz_fuzzer_LDADD = $(harness_harness_LDADD)
tests_fuzz_fuzzer_LDFLAGS = $(stand_ins) -fsanitize=fuzzer

EXTRA_DIST += tests/fuzz/samples tests/sanitize
