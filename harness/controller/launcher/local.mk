harness_libcontroller_a_SOURCES += \
	harness/controller/launcher/job_command.c harness/controller/launcher/job_command.h \
	harness/controller/launcher/launch.c harness/controller/launcher/launch.h \
	harness/controller/launcher/launched_job.c harness/controller/launcher/launched_job.h
