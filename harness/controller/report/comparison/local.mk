harness_libcontroller_a_SOURCES += \
	harness/controller/report/comparison/plot.c harness/controller/report/comparison/plot.h \
	harness/controller/report/comparison/ticket_of_comparison.c harness/controller/report/comparison/ticket_of_comparison.h \
	harness/controller/report/comparison/view.c harness/controller/report/comparison/view.h \
	harness/controller/report/comparison/view_html.c \
	harness/controller/report/comparison/view_of_comparison.c \
	harness/controller/report/comparison/view_of_exploration.c \
	harness/controller/report/comparison/view_of_figures.c \
	harness/controller/report/comparison/view_of_matrix.c \
	harness/controller/report/comparison/view_of_sweep.c \
	harness/controller/report/comparison/view_tests.c \
	harness/controller/report/comparison/view_text.c
