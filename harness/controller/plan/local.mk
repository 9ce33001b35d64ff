harness_libcontroller_a_SOURCES += \
	harness/controller/plan/environment.c harness/controller/plan/environment.h \
	harness/controller/plan/imitation.c harness/controller/plan/imitation.h \
	harness/controller/plan/installation.c harness/controller/plan/installation.h \
	harness/controller/plan/launcher.c harness/controller/plan/launcher.h \
	harness/controller/plan/library_choice.c harness/controller/plan/library_choice.h \
	harness/controller/plan/memcheck.c harness/controller/plan/memcheck.h \
	harness/controller/plan/plan.c harness/controller/plan/plan.h
