harness_libcommon_a_SOURCES += \
	harness/common/rule/damage.c harness/common/rule/damage.h \
	harness/common/rule/engine.c harness/common/rule/engine.h \
	harness/common/rule/rule.c harness/common/rule/rule.h
