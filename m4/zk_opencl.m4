# ZK_OPENCL
# Finds the OpenCL headers. Sets zk_opencl to yes or no, and the conditional WITH_OPENCL. Nothing
# is linked: the ICD loader is opened at run time.
AC_DEFUN([ZK_OPENCL], [
  AC_ARG_WITH([opencl],
    [AS_HELP_STRING([--without-opencl],
      [leave out the OpenCL backend (built if its headers are found)])])

  zk_opencl=no
  AS_IF([test "x$with_opencl" != xno],
    [AC_CHECK_HEADER([CL/cl_ext.h], [zk_opencl=yes], [], [#define CL_TARGET_OPENCL_VERSION 120])])
  AS_IF([test "x$with_opencl$zk_opencl" = xyesno],
    [AC_MSG_ERROR([--with-opencl was given, but the OpenCL headers were not found])])
  AS_IF([test "$zk_opencl" = yes],
    [AC_DEFINE([ZK_WITH_OPENCL], [1], [Defined if the OpenCL backend is built.])])
  AM_CONDITIONAL([WITH_OPENCL], [test "$zk_opencl" = yes])
])
