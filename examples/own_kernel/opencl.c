/* The launch through OpenCL, in the context of zkiln's queue. It compiles sumcheck.h from the
 * current folder, with the headers in KERNEL_FOLDER. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

#include "launch.h"

#ifndef KERNEL_FOLDER
#define KERNEL_FOLDER "/usr/local/include/zkiln/kernels"
#endif

const char backend[] = "opencl";

static void check(cl_int result)
{
    if (result != CL_SUCCESS) {
        fprintf(stderr, "OpenCL: error %d\n", result);
        exit(2);
    }
}

static cl_kernel build_kernel(cl_command_queue queue)
{
    cl_context context;
    cl_device_id device;
    check(clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL));
    check(clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL));

    const char *source = "#include \"sumcheck.h\"";
    cl_int result;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &result);
    check(result);
    result = clBuildProgram(program, 1, &device,
                            "-cl-std=CL1.2 -DZK_GROUP_SIZE=1 -I . -I " KERNEL_FOLDER, NULL, NULL);
    if (result == CL_BUILD_PROGRAM_FAILURE) {
        static char log[1 << 16];
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
        fputs(log, stderr);
    }
    check(result);

    cl_kernel kernel = clCreateKernel(program, "sumcheck", &result);
    check(result);
    check(clReleaseProgram(program));
    return kernel;
}

void launch_sumcheck(zkiln_stream *stream, zkiln_buffer *transcript, zkiln_buffer *values,
                     zkiln_buffer *sums, uint32_t rounds)
{
    cl_command_queue queue = zkiln_stream_native(stream);
    cl_kernel kernel = build_kernel(queue);
    zkiln_buffer *buffers[] = {transcript, values, sums};
    const size_t one = 1;

    for (cl_uint i = 0; i < 3; i++) {
        const uintptr_t memory = zkiln_buffer_native(buffers[i]);
        check(clSetKernelArg(kernel, i, sizeof(cl_mem), &memory));
    }
    check(clSetKernelArg(kernel, 3, sizeof rounds, &rounds));
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL));
    check(clReleaseKernel(kernel));
}
