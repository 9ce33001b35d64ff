harness_libcontroller_a_SOURCES += \
	harness/controller/results/cell_result.c harness/controller/results/cell_result.h \
	harness/controller/results/change.c harness/controller/results/change.h \
	harness/controller/results/check_judge.c harness/controller/results/check_judge.h \
	harness/controller/results/conformance.c harness/controller/results/conformance.h \
	harness/controller/results/document.c harness/controller/results/document.h \
	harness/controller/results/history_judge.c harness/controller/results/history_judge.h \
	harness/controller/results/law_judge.c harness/controller/results/law_judge.h \
	harness/controller/results/live.c harness/controller/results/live.h \
	harness/controller/results/measurements_json.c harness/controller/results/measurements_json.h \
	harness/controller/results/memory_judge.c harness/controller/results/memory_judge.h \
	harness/controller/results/memory_site.c harness/controller/results/memory_site.h \
	harness/controller/results/results.c harness/controller/results/results.h \
	harness/controller/results/results_file.c harness/controller/results/results_file.h \
	harness/controller/results/results_json.c \
	harness/controller/results/scratch.c harness/controller/results/scratch.h \
	harness/controller/results/verdict.c harness/controller/results/verdict.h \
	harness/controller/results/workspace.c harness/controller/results/workspace.h
