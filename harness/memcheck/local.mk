# What --memcheck preloads, beside the sanitizer's runtime

pkglibexec_PROGRAMS += harness/harness-memcheck.so
harness_harness_memcheck_so_SOURCES = \
	harness/memcheck/endings.c harness/memcheck/sanitizer.h harness/memcheck/stacks.c
harness_harness_memcheck_so_LDADD = harness/libcommon.a
harness_harness_memcheck_so_LDFLAGS = -shared
