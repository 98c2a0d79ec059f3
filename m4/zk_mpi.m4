# ZK_MPI
AC_DEFUN([ZK_MPI], [zk_mpi=no])
