/* The OpenCL backend: its queues and memory, and its table. */
#include "backends/opencl/commands.h"

/* Calls the loader, and gives whether that succeeded. */
#define CALL(outcome, context, function, ...)                                                      \
    zk_opencl_check(outcome, ((const opencl_context *)(context))->cl.function(__VA_ARGS__),        \
                    #function)

/* The same for a command, which is then sent on its way. `event` is a variable for it to use. */
#define ENQUEUE(outcome, context, event, function, queue, ...)                                     \
    (CALL(outcome, context, function, queue, __VA_ARGS__, 0, NULL,                                 \
          zk_opencl_event(context, &(event))) &&                                                   \
     zk_opencl_submit(outcome, context, queue, event))

static cl_mem as_cl_mem(zk_memory memory)
{
    return (cl_mem)memory; // NOLINT(performance-no-int-to-ptr): it was made from one
}

static bool opencl_queue_open(zk_outcome *outcome, void *context, void **queue)
{
    const opencl_context *c = context;
    if (!*queue) {
        cl_int result;
        *queue = c->cl.clCreateCommandQueue(c->context, c->device, 0, &result);
        return zk_opencl_check(outcome, result, "clCreateCommandQueue");
    }
    cl_context owner;
    cl_command_queue_properties properties;
    return CALL(outcome, c, clGetCommandQueueInfo, *queue, CL_QUEUE_CONTEXT, sizeof(cl_context),
                &owner, NULL) &&
           CALL(outcome, c, clGetCommandQueueInfo, *queue, CL_QUEUE_PROPERTIES, sizeof properties,
                &properties, NULL) &&
           ((owner == c->context && !(properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)) ||
            zk_refuse(outcome, "native: not an in-order queue of the device's cl_context"));
}

static bool opencl_queue_wait(zk_outcome *outcome, void *context, void *queue)
{
    const cl_int result = zk_opencl_finish(context, queue);
    if (result != CL_SUCCESS)
        zk_record_loss(outcome, "OpenCL: a command failed (%d)", (int)result);
    return result == CL_SUCCESS;
}

static void opencl_queue_destroy(void *context, void *queue)
{
    ((const opencl_context *)context)->cl.clReleaseCommandQueue(queue);
}

static void opencl_release(void *context, zk_memory memory)
{
    ((const opencl_context *)context)->cl.clReleaseMemObject(as_cl_mem(memory));
}

static bool opencl_copy(zk_outcome *outcome, void *context, void *queue, zk_memory to,
                        uint64_t to_offset, zk_memory from, uint64_t from_offset, uint64_t bytes)
{
    cl_event event;
    return ENQUEUE(outcome, context, event, clEnqueueCopyBuffer, queue, as_cl_mem(from),
                   as_cl_mem(to), from_offset, to_offset, bytes);
}

/* NVIDIA's driver (580) writes out of bounds when a fill reaches past word 2^31 of a buffer. So
 * only the start is filled, and then copied over the rest. */
static bool opencl_fill(zk_outcome *outcome, void *context, void *queue, zk_memory memory,
                        uint32_t word, uint64_t bytes)
{
    const uint64_t start = zk_smaller(bytes, UINT64_C(7) << 30);
    cl_event event;
    bool enqueued = ENQUEUE(outcome, context, event, clEnqueueFillBuffer, queue, as_cl_mem(memory),
                            &word, sizeof word, 0, start);
    for (uint64_t done = start; done < bytes && enqueued; done += start)
        enqueued = opencl_copy(outcome, context, queue, memory, done, memory, 0,
                               zk_smaller(bytes - done, start));
    return enqueued;
}

/* While memory is being found, a lack of resources or a terminated command is a lack of that. */
static bool check_allocation(zk_outcome *outcome, cl_int result, const char *what)
{
    const bool lacking =
        result == CL_OUT_OF_RESOURCES || result == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    return zk_opencl_check(outcome, lacking ? CL_MEM_OBJECT_ALLOCATION_FAILURE : result, what);
}

/* NVIDIA's driver would give a buffer in host memory a twin on the card, which may have no room. */
static bool create_buffer(zk_outcome *outcome, const opencl_context *c, zk_memory *memory,
                          uint64_t bytes, bool in_host_memory)
{
    enum { LOCATION_HOST_NV = 1, PINNED_NV = 2 };
    const cl_mem_flags flags = CL_MEM_READ_WRITE | (in_host_memory ? CL_MEM_ALLOC_HOST_PTR : 0);
    cl_int result;
    if (in_host_memory && c->create_buffer_nv)
        *memory = (zk_memory)c->create_buffer_nv(
            c->context, CL_MEM_READ_WRITE, LOCATION_HOST_NV | PINNED_NV, bytes, NULL, &result);
    else
        *memory = (zk_memory)c->cl.clCreateBuffer(c->context, flags, bytes, NULL, &result);
    return check_allocation(outcome, result, "clCreateBuffer");
}

/* It waits for its own event, so that its failure is not taken for a loss, nor for another's. */
static bool use_once(zk_outcome *outcome, const opencl_context *c, zk_memory memory)
{
    static const uint32_t zero = 0;
    cl_event event;
    cl_int result = c->cl.clEnqueueFillBuffer(c->service_queue, as_cl_mem(memory), &zero,
                                              sizeof zero, 0, sizeof zero, 0, NULL, &event);
    if (!check_allocation(outcome, result, "clEnqueueFillBuffer"))
        return false;
    result = c->cl.clWaitForEvents(1, &event);
    c->cl.clReleaseEvent(event);
    return check_allocation(outcome, result, "clWaitForEvents");
}

/* A driver may put off finding the memory until its first use, when it is too late to plan a
 * smaller chunk, and when PoCL aborts. Host memory is found at once; any other is used here. */
static bool opencl_allocate(zk_outcome *outcome, void *context, zk_memory *memory, uint64_t bytes)
{
    const opencl_context *c = context;
    if (!create_buffer(outcome, c, memory, bytes, c->is_cpu))
        return false;
    if (c->is_cpu || use_once(outcome, c, *memory))
        return true;
    opencl_release(context, *memory);
    return false;
}

static bool opencl_accept(zk_outcome *outcome, void *context, zk_memory memory, uint64_t bytes)
{
    cl_context owner;
    size_t size;
    cl_mem_flags flags;
    cl_mem_object_type type;
    if (!CALL(outcome, context, clGetMemObjectInfo, as_cl_mem(memory), CL_MEM_CONTEXT,
              sizeof(cl_context), &owner, NULL) ||
        !CALL(outcome, context, clGetMemObjectInfo, as_cl_mem(memory), CL_MEM_SIZE, sizeof size,
              &size, NULL) ||
        !CALL(outcome, context, clGetMemObjectInfo, as_cl_mem(memory), CL_MEM_FLAGS, sizeof flags,
              &flags, NULL) ||
        !CALL(outcome, context, clGetMemObjectInfo, as_cl_mem(memory), CL_MEM_TYPE, sizeof type,
              &type, NULL))
        return false;
    if (owner != ((const opencl_context *)context)->context)
        return zk_refuse(outcome, "native: not memory of the device's cl_context");
    /* A kernel that ignored the flags would get no error, only undefined results. */
    if (type != CL_MEM_OBJECT_BUFFER || flags & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY))
        return zk_refuse(outcome, "native: not a buffer that kernels may read and write");
    if (flags & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS))
        return zk_refuse(outcome, "native: not a buffer that the host may read and write");
    return bytes <= size || zk_refuse(outcome, "bytes: the memory ends after %zu", size);
}

/* A sub-buffer has a parent, which has none of its own. */
static zk_location opencl_locate(void *context, zk_memory memory)
{
    const opencl_loader *cl = &((const opencl_context *)context)->cl;
    cl_mem parent = NULL;
    size_t offset = 0, size = 0;
    cl->clGetMemObjectInfo(as_cl_mem(memory), CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), &parent,
                           NULL);
    if (!parent)
        return (zk_location){memory, 0, UINT64_MAX};
    cl->clGetMemObjectInfo(as_cl_mem(memory), CL_MEM_OFFSET, sizeof offset, &offset, NULL);
    cl->clGetMemObjectInfo(as_cl_mem(memory), CL_MEM_SIZE, sizeof size, &size, NULL);
    return (zk_location){(zk_memory)parent, offset, size};
}

/* Pinned memory is a buffer in host memory that stays mapped. OpenCL cannot pin the caller's, but
 * copies any memory in queue order. */
static bool opencl_pin(zk_outcome *outcome, void *context, zk_pinned *pinned)
{
    const opencl_context *c = context;
    if (pinned->registered)
        return true;
    if (!create_buffer(outcome, c, &pinned->memory, pinned->bytes, true))
        return false;
    cl_int result;
    pinned->address = c->cl.clEnqueueMapBuffer(c->service_queue, as_cl_mem(pinned->memory), CL_TRUE,
                                               CL_MAP_READ | CL_MAP_WRITE, 0, pinned->bytes, 0,
                                               NULL, NULL, &result);
    if (check_allocation(outcome, result, "clEnqueueMapBuffer"))
        return true;
    opencl_release(context, pinned->memory);
    return false;
}

static void opencl_unpin(void *context, const zk_pinned *pinned)
{
    const opencl_context *c = context;
    if (pinned->registered)
        return;
    c->cl.clEnqueueUnmapMemObject(c->service_queue, as_cl_mem(pinned->memory), pinned->address, 0,
                                  NULL, NULL);
    c->cl.clFinish(c->service_queue);
    opencl_release(context, pinned->memory);
}

static bool opencl_upload(zk_outcome *outcome, void *context, void *queue, zk_memory to,
                          uint64_t offset, const void *from, uint64_t bytes)
{
    cl_event event;
    return ENQUEUE(outcome, context, event, clEnqueueWriteBuffer, queue, as_cl_mem(to), CL_FALSE,
                   offset, bytes, from);
}

static bool opencl_download(zk_outcome *outcome, void *context, void *queue, void *to,
                            zk_memory from, uint64_t offset, uint64_t bytes)
{
    cl_event event;
    return ENQUEUE(outcome, context, event, clEnqueueReadBuffer, queue, as_cl_mem(from), CL_FALSE,
                   offset, bytes, to);
}

const zk_backend zk_opencl_backend = {
    .list = zk_opencl_list,
    .open = zk_opencl_open,
    .close = zk_opencl_close,
    .queue_open = opencl_queue_open,
    .queue_wait = opencl_queue_wait,
    .queue_destroy = opencl_queue_destroy,
    .allocate = opencl_allocate,
    .accept = opencl_accept,
    .locate = opencl_locate,
    .release = opencl_release,
    .pin = opencl_pin,
    .unpin = opencl_unpin,
    .upload = opencl_upload,
    .download = opencl_download,
    .copy = opencl_copy,
    .fill = opencl_fill,
    .module_load = zk_opencl_module_load,
    .module_unload = zk_opencl_module_unload,
    .kernel_load = zk_opencl_kernel_load,
    .kernel_unload = zk_opencl_kernel_unload,
    .launch = zk_opencl_launch,
};
