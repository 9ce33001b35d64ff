# What an installation has besides the programs and suites, and its tests

AM_CPPFLAGS += -DBINDIR='"$(bindir)"'
# The installation's paths reach it as flags, so a new --prefix changes none of its sources.
paths_object = harness/controller/plan/installation.$(OBJEXT)
$(paths_object): Makefile

dist_man1_MANS = packaging/harness.1
dist_doc_DATA = LICENSE README.md

completiondir = $(datadir)/bash-completion/completions
# bash loads a completion from the file that is named after the command.
set_command_name = name=`echo harness | sed '$(transform)'`

install-data-local:
	$(MKDIR_P) "$(DESTDIR)$(completiondir)" "$(DESTDIR)$(docdir)/docs"
	$(INSTALL_DATA) $(srcdir)/docs/*.md $(srcdir)/docs/*.png "$(DESTDIR)$(docdir)/docs"
	$(set_command_name) && file="$(DESTDIR)$(completiondir)/$$name" && rm -f "$$file" && \
		sed "/^complete /s/ harness$$/ $$name/" $(srcdir)/packaging/completion.bash >"$$file" && \
		chmod 644 "$$file"

uninstall-local:
	$(set_command_name) && rm -f "$(DESTDIR)$(completiondir)/$$name"
	for file in $(srcdir)/docs/*.md $(srcdir)/docs/*.png; do \
		rm -f "$(DESTDIR)$(docdir)/docs/$${file##*/}" || exit; \
	done

# The folders that are ours alone go too, unless somebody has put other files there.
uninstall-hook:
	for folder in "$(kit_apidir)" "$(kit_abidir)" "$(kit_utildir)" "$(kit_valuedir)" \
		"$(kit_wiredir)" "$(pkgincludedir)" "$(kitlibdir)" "$(scriptdir)" \
		"$(clientdir)" "$(pkglibexecdir)" "$(profiledir)" "$(usesdir)" \
		"$(suitedir)" "$(pkgdatadir)" "$(docdir)/docs" "$(docdir)"; do \
		test ! -d "$(DESTDIR)$$folder" || \
			rmdir --ignore-fail-on-non-empty "$(DESTDIR)$$folder" || exit; \
	done

INSTALLCHECK_SUITES = init fence spawn/arguments

installcheck-local:
	$(set_command_name) && set -f && \
		test -s "$(DESTDIR)$(man1dir)/$$name.1" && test -s "$(DESTDIR)$(completiondir)/$$name" && \
		$(srcdir)/packaging/try-installed "$(DESTDIR)$(bindir)/$$name" \
			"$(DESTDIR)$(pkglibexecdir)" $(INSTALLCHECK_SUITES)

if !HAVE_CHECK
unit_main_object = tests/unit/unit.$(OBJEXT)
$(unit_main_object): missing-check

missing-check:
	@echo "make check needs Check 0.12 or newer: install it, and run configure again" >&2; exit 1
endif

check_PROGRAMS += packaging/describe
packaging_describe_LDADD = $(harness_harness_LDADD)

TESTS += packaging/tests/manual.sh packaging/tests/completion.sh
EXTRA_DIST += packaging/completion.bash packaging/try-installed packaging/tests/interface.bash \
	packaging/tests/manual.sh packaging/tests/completion.sh
