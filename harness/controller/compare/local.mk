harness_libcontroller_a_SOURCES += \
	harness/controller/compare/commands.h \
	harness/controller/compare/compare.c \
	harness/controller/compare/comparison_document.c harness/controller/compare/comparison_document.h \
	harness/controller/compare/evidence.c harness/controller/compare/evidence.h \
	harness/controller/compare/figures.c harness/controller/compare/figures.h \
	harness/controller/compare/findings.c harness/controller/compare/findings.h \
	harness/controller/compare/matrix.c \
	harness/controller/compare/repeats.c harness/controller/compare/repeats.h
