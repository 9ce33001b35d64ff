harness_libcontroller_a_SOURCES += \
	harness/controller/launcher/contract.c harness/controller/launcher/contract.h \
	harness/controller/launcher/host_trace.c harness/controller/launcher/host_trace.h \
	harness/controller/launcher/job_command.c harness/controller/launcher/job_command.h \
	harness/controller/launcher/launch.c harness/controller/launcher/launch.h \
	harness/controller/launcher/launched_job.c harness/controller/launcher/launched_job.h \
	harness/controller/launcher/recorded_profile.c \
	harness/controller/launcher/recorded_profile.h \
	harness/controller/launcher/recording.c harness/controller/launcher/recording.h
