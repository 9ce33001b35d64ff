# HARNESS_CHECK_PMIX: finds OpenPMIx 4.2 or newer, under --with-pmix=PREFIX or with pkg-config.
# Sets PMIX_CFLAGS, PMIX_LIBS and PMIX_LIBDIR.
AC_DEFUN([HARNESS_CHECK_PMIX], [
AC_ARG_WITH([pmix],
    [AS_HELP_STRING([--with-pmix=PREFIX], [build with the OpenPMIx installed in PREFIX])])

AS_CASE([$with_pmix],
    [no], [AC_MSG_ERROR([the harness cannot be built without PMIx])],
    [""|yes], [
        PKG_CHECK_MODULES([PMIX], [pmix], [],
            [AC_MSG_ERROR([pkg-config finds no pmix; install libpmix-dev or pmix-devel, or give --with-pmix=PREFIX])])
        PMIX_LIBDIR=`$PKG_CONFIG --variable=libdir pmix`
        pmix_includedir=`$PKG_CONFIG --variable=includedir pmix`],
    [
        pmix_prefix=`cd "$with_pmix" 2>/dev/null && pwd` ||
            AC_MSG_ERROR([--with-pmix: there is no folder $with_pmix])
        pmix_includedir=$pmix_prefix/include
        test -f "$pmix_includedir/pmix_server.h" ||
            AC_MSG_ERROR([--with-pmix: there is no $pmix_includedir/pmix_server.h])
        PMIX_LIBDIR=
        for folder in lib lib64 "lib/$MULTIARCH"; do
            AS_IF([test -z "$PMIX_LIBDIR" && test -f "$pmix_prefix/$folder/libpmix.so"],
                [PMIX_LIBDIR=$pmix_prefix/$folder])
        done
        test -n "$PMIX_LIBDIR" ||
            AC_MSG_ERROR([--with-pmix: there is no libpmix.so in $pmix_prefix/lib or lib64])])

# As system headers, so that our warnings do not apply to PMIx's macros.
AS_IF([test "$pmix_includedir" = /usr/include],
    [PMIX_CFLAGS=], [PMIX_CFLAGS="-isystem $pmix_includedir"])
# DT_RUNPATH, not DT_RPATH, so that --pmix can put another library first at run time.
PMIX_LIBS="-L$PMIX_LIBDIR -Wl,-rpath,$PMIX_LIBDIR -Wl,--enable-new-dtags -lpmix"
AC_SUBST([PMIX_LIBDIR])

harness_saved_CPPFLAGS=$CPPFLAGS
harness_saved_LIBS=$LIBS
CPPFLAGS="$CPPFLAGS -D_GNU_SOURCE $PMIX_CFLAGS"
LIBS="$LIBS $PMIX_LIBS"
AC_MSG_CHECKING([for OpenPMIx 4.2 or newer in $PMIX_LIBDIR])
AC_LINK_IFELSE([AC_LANG_PROGRAM([[
#include <pmix_server.h>
#include <pmix_version.h>
#if PMIX_VERSION_MAJOR * 100 + PMIX_VERSION_MINOR < 402
#error too old
#endif
]], [[return PMIx_server_finalize();]])],
    [AC_MSG_RESULT([yes])],
    [AC_MSG_RESULT([no])
     AC_MSG_ERROR([the harness needs OpenPMIx 4.2 or newer; config.log has the details])])
CPPFLAGS=$harness_saved_CPPFLAGS
LIBS=$harness_saved_LIBS
])
