AC_PREREQ([2.69])
AC_INIT([pmix-harness], [0.1.0])
AC_CONFIG_SRCDIR([harness/controller/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.15 foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

# --program-prefix and its kin rename the command only: it finds its helpers and clients by name.
program_transform_name="/^harness\$\$/{$program_transform_name;}"

AC_PROG_CC
AC_PROG_CPP
AC_PROG_AWK
AM_PROG_AR
# Automake's default adds `u', of which a deterministic ar warns.
AC_SUBST([ARFLAGS], [cr])
AC_PROG_RANLIB
PKG_PROG_PKG_CONFIG

AC_CHECK_HEADER([sys/prctl.h], [], [AC_MSG_ERROR([the harness runs on Linux only])])
AC_SEARCH_LIBS([dlopen], [dl])
AC_SEARCH_LIBS([timer_create], [rt])
AC_SEARCH_LIBS([exp], [m])

MULTIARCH=`$CC -print-multiarch 2>/dev/null`
AC_DEFINE_UNQUOTED([MULTIARCH], ["$MULTIARCH"], [The folder under lib/ on multiarch systems.])

HARNESS_CHECK_PMIX
AC_DEFINE_UNQUOTED([PMIX_LIBDIR_AT_BUILD], ["$PMIX_LIBDIR"], [Where `--pmix system' looks.])

PKG_CHECK_MODULES([EVENT], [libevent_core >= 2.1])
PKG_CHECK_MODULES([JANSSON], [jansson >= 2.11])
PKG_CHECK_MODULES([YAML], [yaml-0.1])
PKG_CHECK_MODULES([XML], [libxml-2.0])
PKG_CHECK_MODULES([CHECK], [check >= 0.12], [have_check=yes],
    [AC_MSG_NOTICE([without Check 0.12 or newer, everything works but `make check'])])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_ARG_ENABLE([werror],
    [AS_HELP_STRING([--enable-werror], [turn compiler warnings into errors, as CI does])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

# The harness looks for this beside its build tree.
AC_CONFIG_LINKS([suites/known-defects.yaml:suites/known-defects.yaml])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
