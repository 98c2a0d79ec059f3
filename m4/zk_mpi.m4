# ZK_MPI
# Finds MPI. Sets zk_mpi to yes or no, MPI_CFLAGS and MPI_LIBS, and the conditional WITH_MPI.
AC_DEFUN([ZK_MPI], [
  AC_ARG_WITH([mpi],
    [AS_HELP_STRING([--without-mpi],
      [leave out libzkiln-mpi and zkiln-mpi (built if pkg-config finds Open MPI)])])

  zk_mpi=no
  AS_IF([test "x$with_mpi" != xno], [PKG_CHECK_MODULES([MPI], [ompi-c], [zk_mpi=yes], [:])])
  AS_IF([test "x$with_mpi$zk_mpi" = xyesno],
    [AC_MSG_ERROR([--with-mpi was given, but Open MPI was not found; set MPI_CFLAGS and MPI_LIBS])])
  AM_CONDITIONAL([WITH_MPI], [test "$zk_mpi" = yes])
  AC_CONFIG_FILES([zkiln-mpi.pc:mpi/zkiln-mpi.pc.in])
])
