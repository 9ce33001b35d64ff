# The programs of scripts/bench

check_PROGRAMS += tests/bench/bare tests/bench/meter
tests_bench_bare_LDADD = $(PMIX_LIBS)
tests_bench_meter_LDADD = harness/libcommon.a
