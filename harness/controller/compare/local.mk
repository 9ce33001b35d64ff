harness_libcontroller_a_SOURCES += \
	harness/controller/compare/advice.c harness/controller/compare/advice.h \
	harness/controller/compare/commands.h \
	harness/controller/compare/compare.c \
	harness/controller/compare/comparison_document.c harness/controller/compare/comparison_document.h \
	harness/controller/compare/evidence.c harness/controller/compare/evidence.h \
	harness/controller/compare/figures.c harness/controller/compare/figures.h \
	harness/controller/compare/findings.c harness/controller/compare/findings.h \
	harness/controller/compare/groups.c harness/controller/compare/groups.h \
	harness/controller/compare/impact.c harness/controller/compare/impact.h \
	harness/controller/compare/job_reach.c harness/controller/compare/job_reach.h \
	harness/controller/compare/library_warnings.c harness/controller/compare/library_warnings.h \
	harness/controller/compare/matrix.c \
	harness/controller/compare/fault_changes.c harness/controller/compare/fault_changes.h \
	harness/controller/compare/overlap.c harness/controller/compare/overlap.h \
	harness/controller/compare/repeats.c harness/controller/compare/repeats.h \
	harness/controller/compare/ruling.c harness/controller/compare/ruling.h \
	harness/controller/compare/scale.c harness/controller/compare/scale.h \
	harness/controller/compare/scatter.c harness/controller/compare/scatter.h \
	harness/controller/compare/subject.c harness/controller/compare/subject.h \
	harness/controller/compare/trials.c harness/controller/compare/trials.h \
	harness/controller/compare/upgrade_verdict.c harness/controller/compare/upgrade_verdict.h \
	harness/controller/compare/way_out.c harness/controller/compare/way_out.h
