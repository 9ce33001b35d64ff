harness_libcontroller_a_SOURCES += \
	harness/controller/run/capacity.c harness/controller/run/capacity.h \
	harness/controller/run/log_quotes.c harness/controller/run/log_quotes.h \
	harness/controller/run/main_job.c harness/controller/run/main_job.h
