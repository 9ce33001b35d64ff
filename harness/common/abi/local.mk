harness_libcommon_a_SOURCES += \
	harness/common/abi/callback.c harness/common/abi/callback.h \
	harness/common/abi/host_keys.c harness/common/abi/host_keys.h \
	harness/common/abi/layout.c harness/common/abi/layout.h \
	harness/common/abi/library.c harness/common/abi/library.h \
	harness/common/abi/status.c harness/common/abi/status.h

BUILT_SOURCES = status_names.inc
CLEANFILES = status_names.inc

status_names.inc: scripts/status-names config.status
	$(AM_V_GEN)echo '#include <pmix_common.h>' | $(CPP) $(CPPFLAGS) $(PMIX_CFLAGS) -dM - | \
		$(SHELL) $(srcdir)/scripts/status-names >$@.part && mv $@.part $@
