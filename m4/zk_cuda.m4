# ZK_CUDA
# Finds the CUDA toolkit. Sets zk_cuda to yes or no, the conditional WITH_CUDA, and NVCC,
# CUDA_CPPFLAGS and CUDA_ARCHS. Nothing is linked: the driver is opened at run time.
AC_DEFUN([ZK_CUDA], [
  AC_ARG_WITH([cuda],
    [AS_HELP_STRING([--without-cuda], [leave out the CUDA backend (built if nvcc is found)])])
  AC_ARG_WITH([cuda-archs],
    [AS_HELP_STRING([--with-cuda-archs=LIST],
      [compute capabilities to compile for, such as "80 90"; the newest also gets PTX, for later
       cards (default: those of 75 80 90 100 120 that nvcc knows)])])
  AC_ARG_VAR([NVCC], [the CUDA compiler])
  AC_ARG_VAR([NVCCFLAGS], [further flags for the CUDA compiler])

  zk_cuda=no
  AS_IF([test "x$with_cuda" != xno],
    [AC_PATH_PROG([NVCC], [nvcc], [], [$PATH$PATH_SEPARATOR/usr/local/cuda/bin])])
  AS_IF([test "x$with_cuda" != xno && test -n "$NVCC"], [
    # nvcc knows where its headers are, unless they are among the system's.
    zk_cuda_include=$("$NVCC" --dryrun -x cu -E /dev/null 2>&1 |
      sed -n 's/^#. INCLUDES="-I\(@<:@^"@:>@*\)".*/\1/p')
    CUDA_CPPFLAGS=${zk_cuda_include:+-isystem $zk_cuda_include}
    zk_saved_cppflags=$CPPFLAGS
    CPPFLAGS="$CPPFLAGS $CUDA_CPPFLAGS"
    AC_CHECK_HEADER([cuda.h], [zk_cuda=yes])
    CPPFLAGS=$zk_saved_cppflags
  ])
  AS_IF([test "x$with_cuda$zk_cuda" = xyesno],
    [AC_MSG_ERROR([--with-cuda was given, but nvcc or cuda.h was not found])])

  AS_IF([test "$zk_cuda" = yes], [
    for zk_arch in $(echo "${with_cuda_archs:-75 80 90 100 120}" | tr ', ' '\n\n' | sort -nu); do
      AS_IF(["$NVCC" --list-gpu-code | grep -qx "sm_$zk_arch"],
        [CUDA_ARCHS="${CUDA_ARCHS:+$CUDA_ARCHS }$zk_arch"],
        [test -n "$with_cuda_archs"], [AC_MSG_ERROR([nvcc cannot compile for sm_$zk_arch])])
    done
    AS_IF([test -z "$CUDA_ARCHS"], [AC_MSG_ERROR([nvcc is too old; use --without-cuda])])
    AC_DEFINE([ZK_WITH_CUDA], [1], [Defined if the CUDA backend is built.])
    AC_DEFINE_UNQUOTED([ZK_OLDEST_CUDA_ARCH], [${CUDA_ARCHS%% *}],
      [The least compute capability that the CUDA kernels run on.])
  ])
  AC_SUBST([CUDA_CPPFLAGS])
  AC_SUBST([CUDA_ARCHS])
  AM_CONDITIONAL([WITH_CUDA], [test "$zk_cuda" = yes])
])
