# A library of its own, since only programs that link libpmix can use it

kitlib_LIBRARIES += harness/libvalue.a
harness_libvalue_a_SOURCES = \
	harness/common/value/attr_pmix.c harness/common/value/attr_pmix.h \
	harness/common/value/describe.c harness/common/value/describe.h \
	harness/common/value/info.c harness/common/value/info.h \
	harness/common/value/names.c harness/common/value/names.h
