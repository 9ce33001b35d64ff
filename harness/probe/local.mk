# The probe, which is preloaded into ranks

pkglibexec_PROGRAMS += harness/harness-probe.so
harness_harness_probe_so_SOURCES = harness/probe/probe.c harness/probe/uses.c harness/probe/uses.h
harness_harness_probe_so_LDADD = harness/libcommon.a
harness_harness_probe_so_LDFLAGS = -shared
