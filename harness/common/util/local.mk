harness_libcommon_a_SOURCES += \
	harness/common/util/alloc.c harness/common/util/alloc.h \
	harness/common/util/clock.c harness/common/util/clock.h \
	harness/common/util/cores.c harness/common/util/cores.h \
	harness/common/util/error.c harness/common/util/error.h \
	harness/common/util/exit_code.h \
	harness/common/util/files.c harness/common/util/files.h \
	harness/common/util/loop.c harness/common/util/loop.h \
	harness/common/util/number.c harness/common/util/number.h \
	harness/common/util/outcome.c harness/common/util/outcome.h \
	harness/common/util/placement.c harness/common/util/placement.h \
	harness/common/util/process.c harness/common/util/process.h \
	harness/common/util/quantile.c harness/common/util/quantile.h \
	harness/common/util/queue.h \
	harness/common/util/random.c harness/common/util/random.h \
	harness/common/util/rank_set.c harness/common/util/rank_set.h \
	harness/common/util/skip_cause.c harness/common/util/skip_cause.h \
	harness/common/util/suggest.c harness/common/util/suggest.h \
	harness/common/util/text.c harness/common/util/text.h \
	harness/common/util/words.c harness/common/util/words.h
