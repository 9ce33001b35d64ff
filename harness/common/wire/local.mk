harness_libcommon_a_SOURCES += \
	harness/common/wire/alloc.h \
	harness/common/wire/arguments.h \
	harness/common/wire/attr.c harness/common/wire/attr.h \
	harness/common/wire/attr_codec.c \
	harness/common/wire/check_needs.c harness/common/wire/check_needs.h \
	harness/common/wire/codec.c harness/common/wire/codec.h \
	harness/common/wire/events.h \
	harness/common/wire/frame.c harness/common/wire/frame.h \
	harness/common/wire/group.h \
	harness/common/wire/iof.c harness/common/wire/iof.h \
	harness/common/wire/job_spec.c harness/common/wire/job_spec.h \
	harness/common/wire/jobctl.h \
	harness/common/wire/laws.h \
	harness/common/wire/link.c harness/common/wire/link.h \
	harness/common/wire/log.h \
	harness/common/wire/memcheck.h \
	harness/common/wire/message.c harness/common/wire/message.h \
	harness/common/wire/monitor.h \
	harness/common/wire/profile.c harness/common/wire/profile.h \
	harness/common/wire/pset.h \
	harness/common/wire/publish.h \
	harness/common/wire/query.h \
	harness/common/wire/record.c harness/common/wire/record.h \
	harness/common/wire/recording.h \
	harness/common/wire/spawn_directives.h \
	harness/common/wire/stdout_channel.c harness/common/wire/stdout_channel.h \
	harness/common/wire/token.c harness/common/wire/token.h \
	harness/common/wire/tool.h
