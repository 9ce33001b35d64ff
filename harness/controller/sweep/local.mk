harness_libcontroller_a_SOURCES += \
	harness/controller/sweep/cell_judge.c harness/controller/sweep/cell_judge.h \
	harness/controller/sweep/cells.c harness/controller/sweep/cells.h \
	harness/controller/sweep/sweep.c harness/controller/sweep/sweep.h
