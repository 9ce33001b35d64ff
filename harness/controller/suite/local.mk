harness_libcontroller_a_SOURCES += \
	harness/controller/suite/campaign.c harness/controller/suite/campaign.h \
	harness/controller/suite/case_expectations.c \
	harness/controller/suite/case_judge.c harness/controller/suite/case_judge.h \
	harness/controller/suite/case_faults.c harness/controller/suite/case_faults.h \
	harness/controller/suite/case_reader.c harness/controller/suite/case_reader.h \
	harness/controller/suite/case_run.c harness/controller/suite/case_run.h \
	harness/controller/suite/check_list.c harness/controller/suite/check_list.h \
	harness/controller/suite/commands.c harness/controller/suite/commands.h \
	harness/controller/suite/fit.c harness/controller/suite/fit.h \
	harness/controller/suite/trial.c harness/controller/suite/trial.h \
	harness/controller/suite/imitation_fit.c harness/controller/suite/imitation_fit.h \
	harness/controller/suite/pool.c harness/controller/suite/pool.h \
	harness/controller/suite/run_document.c harness/controller/suite/run_document.h \
	harness/controller/suite/selection.c harness/controller/suite/selection.h \
	harness/controller/suite/suite.c harness/controller/suite/suite.h
