harness_libcontroller_a_SOURCES += \
	harness/controller/report/defect_table.c harness/controller/report/defect_table.h \
	harness/controller/report/defects_met.c harness/controller/report/defects_met.h \
	harness/controller/report/facts.c harness/controller/report/facts.h \
	harness/controller/report/failure_text.c harness/controller/report/failure_text.h \
	harness/controller/report/html.c \
	harness/controller/report/junit.c \
	harness/controller/report/markdown.c \
	harness/controller/report/markup.c harness/controller/report/markup.h \
	harness/controller/report/measurements.c harness/controller/report/measurements.h \
	harness/controller/report/page.c harness/controller/report/page.h \
	harness/controller/report/report.c harness/controller/report/report.h \
	harness/controller/report/summary.c harness/controller/report/summary.h \
	harness/controller/report/tap.c \
	harness/controller/report/ticket.c harness/controller/report/ticket.h \
	harness/controller/report/ticket_of_run.c
