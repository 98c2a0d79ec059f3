/* What the files of the OpenCL backend share. It needs OpenCL 1.2, through the ICD loader. */
#ifndef ZK_OPENCL_CONTEXT_H
#define ZK_OPENCL_CONTEXT_H

#define CL_TARGET_OPENCL_VERSION 120

#include "backends/support.h"

#include <CL/cl.h>

/* clang-format off */
#define LOADER_FUNCTIONS(X)                                                                        \
    X(clGetPlatformIDs) X(clGetPlatformInfo) X(clGetDeviceIDs) X(clGetDeviceInfo)                  \
    X(clGetExtensionFunctionAddressForPlatform) X(clCreateContext) X(clReleaseContext)             \
    X(clCreateCommandQueue) X(clGetCommandQueueInfo) X(clReleaseCommandQueue)                      \
    X(clFlush) X(clFinish) X(clWaitForEvents) X(clGetEventInfo) X(clReleaseEvent)                  \
    X(clCreateBuffer) X(clGetMemObjectInfo) X(clReleaseMemObject)                                  \
    X(clEnqueueMapBuffer) X(clEnqueueUnmapMemObject)                                               \
    X(clEnqueueWriteBuffer) X(clEnqueueReadBuffer) X(clEnqueueCopyBuffer) X(clEnqueueFillBuffer)   \
    X(clCreateProgramWithSource) X(clCreateProgramWithBinary) X(clBuildProgram)                    \
    X(clGetProgramInfo) X(clGetProgramBuildInfo) X(clReleaseProgram)                               \
    X(clCreateKernel) X(clGetKernelWorkGroupInfo) X(clReleaseKernel)                               \
    X(clSetKernelArg) X(clEnqueueNDRangeKernel)
/* clang-format on */

typedef struct {
    LOADER_FUNCTIONS(ZK_SYMBOL_POINTER)
} opencl_loader;

typedef struct {
    opencl_loader cl;
    cl_device_id device;
    cl_context context;
    cl_command_queue service_queue; /* for mapping and first use of memory */
    struct opencl_commands *commands;
    /* clCreateBufferNV of the extension cl_nv_create_buffer, or NULL. */
    cl_mem (*create_buffer_nv)(cl_context, cl_mem_flags, cl_bitfield, size_t, void *, cl_int *);
    uint32_t group_size;
    uint32_t ptx_arch; /* the kernels' ZK_PTX_ARCH: 0 unless the driver is NVIDIA's */
    bool is_cpu;
} opencl_context;

/* Records a failure of the function `what`, and gives whether there was none. */
bool zk_opencl_check(zk_outcome *outcome, cl_int result, const char *what);

/* devices.c */
bool zk_opencl_list(zk_outcome *outcome, zkiln_device_info *infos, uint32_t *count);
bool zk_opencl_open(zk_outcome *outcome, void **context, uint32_t index, zk_capabilities *can);
void zk_opencl_close(void *context);

/* programs.c */
bool zk_opencl_module_load(zk_outcome *outcome, void *context, void **program, zk_module module);
void zk_opencl_module_unload(void *context, void *program);

/* kernels.c */
bool zk_opencl_kernel_load(zk_outcome *outcome, void *context, void **kernel, void *program,
                           const char *name);
void zk_opencl_kernel_unload(void *kernel);
bool zk_opencl_launch(zk_outcome *outcome, void *context, void *queue, void *kernel,
                      uint32_t groups, const zk_argument *arguments, uint32_t count);

#endif
