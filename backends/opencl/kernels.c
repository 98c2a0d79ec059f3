/* The kernels of a program, and their launches. */
#include "backends/opencl/commands.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct {
    const opencl_context *context;
    cl_kernel handle;
    size_t group_size[3]; /* as its source requires */
    pthread_mutex_t lock; /* a cl_kernel holds its arguments, so one thread sets them at a time */
} opencl_kernel;

bool zk_opencl_kernel_load(zk_outcome *outcome, void *context, void **kernel, void *program,
                           const char *name)
{
    opencl_kernel *k = zk_allocate(outcome, 1, sizeof *k);
    if (!k)
        return false;
    cl_int result;
    k->context = context;
    k->handle = k->context->cl.clCreateKernel(program, name, &result);
    if (!zk_opencl_check(outcome, result, "clCreateKernel")) {
        free(k);
        return false;
    }
    pthread_mutex_init(&k->lock, NULL);
    result = k->context->cl.clGetKernelWorkGroupInfo(k->handle, k->context->device,
                                                     CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                                     sizeof k->group_size, k->group_size, NULL);
    if (!zk_opencl_check(outcome, result, "clGetKernelWorkGroupInfo")) {
        zk_opencl_kernel_unload(k);
        return false;
    }
    *kernel = k;
    return true;
}

void zk_opencl_kernel_unload(void *kernel)
{
    opencl_kernel *k = kernel;
    k->context->cl.clReleaseKernel(k->handle);
    pthread_mutex_destroy(&k->lock);
    free(k);
}

/* A kernel's own limit on a group may be below the device's. It explains a launch that has
 * failed. */
static bool check_launch(zk_outcome *outcome, const opencl_kernel *k, cl_int result)
{
    size_t limit = SIZE_MAX;
    if (result == CL_INVALID_WORK_GROUP_SIZE || result == CL_OUT_OF_RESOURCES)
        k->context->cl.clGetKernelWorkGroupInfo(
            k->handle, k->context->device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, NULL);
    if (limit < k->group_size[0])
        return zk_fail(
            outcome, ZKILN_ERR_DEVICE,
            "OpenCL: a kernel needs groups of %zu work-items, and the device allows it %zu",
            k->group_size[0], limit);
    return zk_opencl_check(outcome, result, "clEnqueueNDRangeKernel");
}

bool zk_opencl_launch(zk_outcome *outcome, void *context, void *queue, void *kernel,
                      uint32_t groups, const zk_argument *arguments, uint32_t count)
{
    const opencl_context *c = context;
    opencl_kernel *k = kernel;
    const size_t local_size = k->group_size[0];
    const size_t global_size = groups * local_size;

    pthread_mutex_lock(&k->lock);
    cl_int result = CL_SUCCESS;
    for (uint32_t i = 0; i < count && result == CL_SUCCESS; i++)
        result = c->cl.clSetKernelArg(k->handle, i, arguments[i].size, arguments[i].value);
    cl_event event = NULL;
    const bool enqueued = zk_opencl_check(outcome, result, "clSetKernelArg") &&
                          check_launch(outcome, k,
                                       c->cl.clEnqueueNDRangeKernel(
                                           queue, k->handle, 1, NULL, &global_size, &local_size, 0,
                                           NULL, zk_opencl_event(c, &event)));
    pthread_mutex_unlock(&k->lock);
    return enqueued && zk_opencl_submit(outcome, c, queue, event);
}
