harness_libcontroller_a_SOURCES += \
	harness/controller/cli/command.h \
	harness/controller/cli/defects_command.c harness/controller/cli/defects_command.h \
	harness/controller/cli/formats.c harness/controller/cli/formats.h \
	harness/controller/cli/help.c harness/controller/cli/help.h \
	harness/controller/cli/option_readers.c harness/controller/cli/option_readers.h \
	harness/controller/cli/option_spec.h \
	harness/controller/cli/option_table.c \
	harness/controller/cli/options.c harness/controller/cli/options.h \
	harness/controller/cli/report_command.c harness/controller/cli/report_command.h \
	harness/controller/cli/rerun.c harness/controller/cli/rerun.h \
	harness/controller/cli/simptest.c harness/controller/cli/simptest.h
