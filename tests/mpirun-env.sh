# shellcheck shell=bash
# For whatever runs mpirun in a test: any number of ranks, also as root, all on this machine and
# talking through shared memory.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_hwloc_base_binding_policy=none
export OMPI_MCA_plm=isolated OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_pml=ob1
export OMPI_MCA_btl=self,vader OMPI_MCA_btl_vader_single_copy_mechanism=none
# Or mpirun starts the OpenCL loader, which may cut OCL_ICD_FILENAMES short for the ranks.
export HWLOC_COMPONENTS=-opencl
