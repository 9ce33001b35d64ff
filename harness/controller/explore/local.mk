harness_libcontroller_a_SOURCES += \
	harness/controller/explore/experiment.c harness/controller/explore/experiment.h \
	harness/controller/explore/explore.c harness/controller/explore/explore.h \
	harness/controller/explore/feature.c harness/controller/explore/feature.h \
	harness/controller/explore/finding_files.c harness/controller/explore/finding_files.h \
	harness/controller/explore/findings.c harness/controller/explore/findings.h \
	harness/controller/explore/generator.c harness/controller/explore/generator.h \
	harness/controller/explore/inquest.c harness/controller/explore/inquest.h \
	harness/controller/explore/lab.c harness/controller/explore/lab.h \
	harness/controller/explore/search.c harness/controller/explore/search.h \
	harness/controller/explore/shrinker.c harness/controller/explore/shrinker.h \
	harness/controller/explore/standalone.c harness/controller/explore/standalone.h \
	harness/controller/explore/standalone_source.c harness/controller/explore/standalone_source.h
