harness_libcontroller_a_SOURCES += \
	harness/compare/campaign.c \
	harness/compare/campaign.h \
	harness/compare/commands.h \
	harness/compare/compare.c \
	harness/compare/comparison_record.c \
	harness/compare/comparison_record.h \
	harness/compare/evidence.c \
	harness/compare/evidence.h \
	harness/compare/figures.c \
	harness/compare/figures.h \
	harness/compare/findings.c \
	harness/compare/findings.h \
	harness/compare/matrix.c \
	harness/compare/repeats.c \
	harness/compare/repeats.h \
	harness/report/change.c \
	harness/report/change.h \
	harness/report/digest.c \
	harness/report/digest.h \
	harness/report/digest_comparison.c \
	harness/report/digest_html.c \
	harness/report/digest_matrix.c \
	harness/report/digest_text.c \
	harness/report/plot.c \
	harness/report/plot.h

e2e_scripts += tests/e2e/compare.sh tests/e2e/compare-pages.sh
EXTRA_DIST += tests/e2e/two-libraries.bash
tests_unit_unit_SOURCES += tests/unit/comparison.c
