# The watch, which is preloaded into a real host

pkglibexec_PROGRAMS += harness/harness-watch.so
harness_harness_watch_so_SOURCES = \
	harness/watch/journal.c harness/watch/journal.h harness/watch/keys.c harness/watch/keys.h \
	harness/watch/slots.c harness/watch/slots.h harness/watch/watch.c
harness_harness_watch_so_LDADD = harness/libcommon.a
harness_harness_watch_so_LDFLAGS = -shared
