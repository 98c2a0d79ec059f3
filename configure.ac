AC_PREREQ([2.69])
AC_INIT([zkiln], [0.2.0])
AC_CONFIG_SRCDIR([include/zkiln.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
# The kernels are built by pattern rules, so GNU make is needed.
AM_INIT_AUTOMAKE([1.15 foreign subdir-objects -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
LT_INIT
AC_CHECK_TOOL([OBJCOPY], [objcopy])
PKG_PROG_PKG_CONFIG

AC_CHECK_SIZEOF([void *])
AC_C_BIGENDIAN([AC_MSG_ERROR([zkiln needs a little-endian host])], [:])
AS_IF([test "$ac_cv_sizeof_void_p" != 8], [AC_MSG_ERROR([zkiln needs a 64-bit host])])
AC_SEARCH_LIBS([dlopen], [dl])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [treat the compilers' warnings as errors])])
AM_CONDITIONAL([WERROR], [test "x$enable_werror" = xyes])

ZK_CUDA
ZK_OPENCL
ZK_MPI
AS_IF([test "$zk_cuda$zk_opencl" = nono],
  [AC_MSG_ERROR([no backend can be built: install the CUDA toolkit, or the OpenCL headers])])

zk_tests=yes
PKG_CHECK_MODULES([CHECK], [check], [], [zk_tests="no, for lack of Check"])
PKG_CHECK_MODULES([GMP], [gmp], [], [zk_tests="no, for lack of GMP"])
AM_CONDITIONAL([HAVE_TEST_LIBS], [test "$zk_tests" = yes])

AC_CONFIG_FILES([Makefile zkiln.pc])
AC_OUTPUT

AS_ECHO(["
zkiln $PACKAGE_VERSION
  CUDA backend:    $zk_cuda${CUDA_ARCHS:+, for sm $CUDA_ARCHS}
  OpenCL backend:  $zk_opencl
  libzkiln-mpi:    $zk_mpi
  test suites:     $zk_tests
  prefix:          $prefix
"])
