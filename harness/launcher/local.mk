harness_libcontroller_a_SOURCES += \
	harness/launcher/fit.c harness/launcher/fit.h \
	harness/launcher/job_command.c harness/launcher/job_command.h \
	harness/launcher/launch.c harness/launcher/launch.h \
	harness/launcher/launcher.c harness/launcher/launcher.h \
	harness/launcher/ledger.c harness/launcher/ledger.h
