/* Stands in for libOpenCL.so.1, in front of Oclgrind; see tools/check-oclgrind.sh.
 *
 * Oclgrind 21.10 takes each write from the host for the whole of its buffer, so the rest then
 * counts as uninitialized, even after a kernel has written it. A released buffer passes that on to
 * the next. So each such write is followed by one of the whole buffer, and no buffer is released.
 * Memory that only kernels write, be it global, local or private, is checked as before.
 */
#define CL_TARGET_OPENCL_VERSION 120

#include <CL/cl.h>
#include <dlfcn.h>
#include <stdlib.h>

#define OCLGRIND(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

static cl_int write_again(cl_int result, cl_command_queue queue, cl_mem buffer)
{
    size_t size;
    if (result == CL_SUCCESS)
        result = clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL);
    if (result != CL_SUCCESS)
        return result;

    void *bytes = malloc(size);
    result = bytes ? clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, bytes, 0, NULL, NULL)
                   : CL_OUT_OF_HOST_MEMORY;
    if (result == CL_SUCCESS)
        result =
            OCLGRIND(clEnqueueWriteBuffer)(queue, buffer, CL_TRUE, 0, size, bytes, 0, NULL, NULL);
    free(bytes);
    return result;
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem to, cl_bool blocking, size_t offset,
                            size_t size, const void *from, cl_uint waits, const cl_event *awaited,
                            cl_event *event)
{
    return write_again(OCLGRIND(clEnqueueWriteBuffer)(queue, to, blocking, offset, size, from,
                                                      waits, awaited, event),
                       queue, to);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem to, const void *pattern,
                           size_t pattern_size, size_t offset, size_t size, cl_uint waits,
                           const cl_event *awaited, cl_event *event)
{
    return write_again(OCLGRIND(clEnqueueFillBuffer)(queue, to, pattern, pattern_size, offset, size,
                                                     waits, awaited, event),
                       queue, to);
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                           size_t to_offset, size_t size, cl_uint waits, const cl_event *awaited,
                           cl_event *event)
{
    return write_again(OCLGRIND(clEnqueueCopyBuffer)(queue, from, to, from_offset, to_offset, size,
                                                     waits, awaited, event),
                       queue, to);
}

cl_int clReleaseMemObject(cl_mem buffer)
{
    (void)buffer;
    return CL_SUCCESS;
}
