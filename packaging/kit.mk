# What a site needs to write checks against an installation

kitlibdir = $(pkglibdir)
kit_apidir = $(pkgincludedir)/lib
kit_abidir = $(pkgincludedir)/abi
kit_utildir = $(pkgincludedir)/util
kit_valuedir = $(pkgincludedir)/value
kit_wiredir = $(pkgincludedir)/wire

kit_api_HEADERS = \
	clients/lib/calls.h clients/lib/check_table.h clients/lib/children.h clients/lib/client.h \
	clients/lib/expect.h clients/lib/guest.h clients/lib/host.h clients/lib/imitation.h \
	clients/lib/inbox.h clients/lib/newer.h clients/lib/private_server.h \
	clients/lib/query_answers.h clients/lib/reply.h clients/lib/scratch_file.h \
	clients/lib/stand_in.h clients/lib/tool_role.h clients/lib/value.h
kit_abi_HEADERS = \
	harness/common/abi/callback.h
kit_util_HEADERS = \
	harness/common/util/alloc.h harness/common/util/error.h harness/common/util/outcome.h \
	harness/common/util/placement.h harness/common/util/rank_set.h harness/common/util/text.h \
	harness/common/util/words.h
kit_value_HEADERS = \
	harness/common/value/attr_pmix.h harness/common/value/info.h harness/common/value/names.h
kit_wire_HEADERS = \
	harness/common/wire/attr.h harness/common/wire/check_needs.h harness/common/wire/codec.h \
	harness/common/wire/record.h

scriptdir = $(pkglibexecdir)/scripts
script_SCRIPTS = scripts/get-pmix scripts/with-cluster
script_DATA = scripts/common.sh

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = packaging/pmix-harness.pc
CLEANFILES += packaging/pmix-harness.pc

# pkg-config takes a space in a path only behind a backslash.
packaging/pmix-harness.pc: Makefile
	$(AM_V_GEN)$(MKDIR_P) packaging && { \
		printf '%s\n' 'includedir=$(pkgincludedir)' 'libdir=$(kitlibdir)' | sed 's/ /\\ /g'; \
		printf '%s\n' '' 'Name: $(PACKAGE)' 'Description: The check API of the PMIx harness' \
			'Version: $(VERSION)' 'Cflags: -I$${includedir} -D_GNU_SOURCE -pthread $(PMIX_CFLAGS)' \
			'Libs: -L$${libdir} -lclient -lvalue -lcommon $(PMIX_LIBS) $(LIBS) -pthread'; \
	} >$@
