/* The CUDA backend, on the driver API.
 *
 * It works in each device's primary context, which it shares with the CUDA runtime. The current
 * context belongs to the thread, so every call pushes ours and then restores the caller's.
 */
#include "backends/support.h"
#include "config.h"
#include "kernels/common/early_start.h"

#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* clang-format off */
#define DRIVER_FUNCTIONS(X)                                                                        \
    X(cuInit) X(cuDriverGetVersion) X(cuGetErrorString)                                            \
    X(cuDeviceGet) X(cuDeviceGetAttribute) X(cuDeviceGetCount) X(cuDeviceGetName)                  \
    X(cuDeviceGetUuid) X(cuDeviceTotalMem)                                                         \
    X(cuDevicePrimaryCtxRetain) X(cuDevicePrimaryCtxRelease)                                       \
    X(cuCtxPushCurrent) X(cuCtxPopCurrent)                                                         \
    X(cuStreamCreate) X(cuStreamDestroy) X(cuStreamGetCtx) X(cuStreamSynchronize)                  \
    X(cuMemAlloc) X(cuMemFree) X(cuPointerGetAttribute)                                            \
    X(cuMemHostAlloc) X(cuMemFreeHost) X(cuMemHostRegister) X(cuMemHostUnregister)                 \
    X(cuMemcpyHtoDAsync) X(cuMemcpyDtoHAsync) X(cuMemcpyDtoDAsync) X(cuMemsetD32Async)             \
    X(cuModuleLoadData) X(cuModuleUnload) X(cuModuleGetFunction)                                   \
    X(cuFuncGetAttribute) X(cuFuncSetAttribute) X(cuLaunchKernelEx)
/* clang-format on */

typedef struct {
    DRIVER_FUNCTIONS(ZK_SYMBOL_POINTER)
} cuda_driver;

typedef struct {
    cuda_driver cu;
    CUdevice device;
    CUcontext context;
} cuda_context;

typedef struct {
    CUfunction function;
    int group_size;
    bool starts_early;
} cuda_kernel;

extern const zk_embedded_file zk_cuda_images[];

/* After one of these, the context gives the same error to every call until the process ends. */
static bool is_sticky(CUresult result)
{
    /* Older toolkits have no names for these. */
    enum {
        CONTAINED = 226,
        TENSOR_MEMORY_LEAK = 721,
        MPS_CLIENT_ENDED = 810,
        EXTERNAL_DEVICE = 911
    };
    const int code = (int)result;
    return code == CONTAINED || code == TENSOR_MEMORY_LEAK || code == MPS_CLIENT_ENDED ||
           code == EXTERNAL_DEVICE || result == CUDA_ERROR_ILLEGAL_ADDRESS ||
           result == CUDA_ERROR_LAUNCH_TIMEOUT || result == CUDA_ERROR_ECC_UNCORRECTABLE ||
           result == CUDA_ERROR_ASSERT || result == CUDA_ERROR_CONTEXT_IS_DESTROYED ||
           result == CUDA_ERROR_DEINITIALIZED ||
           (result >= CUDA_ERROR_HARDWARE_STACK_ERROR && result <= CUDA_ERROR_LAUNCH_FAILED);
}

static const char *advice_on(CUresult result)
{
    if (result == CUDA_ERROR_NO_BINARY_FOR_GPU)
        return "; build zkiln with this card in --with-cuda-archs";
    if (result == CUDA_ERROR_UNSUPPORTED_PTX_VERSION)
        return "; update the driver, or build zkiln with this card in --with-cuda-archs";
    return "";
}

static bool check(zk_outcome *outcome, const cuda_driver *cu, CUresult result, const char *what)
{
    if (result == CUDA_SUCCESS)
        return true;
    const char *reason = "unknown error";
    cu->cuGetErrorString(result, &reason);
    reason = reason ? reason : "unknown error";
    if (is_sticky(result))
        zk_record_loss(outcome, "CUDA: %s: %s (%d)", what, reason, (int)result);
    return zk_fail(outcome,
                   result == CUDA_ERROR_OUT_OF_MEMORY ? ZKILN_ERR_MEMORY : ZKILN_ERR_DEVICE,
                   "CUDA: %s: %s (%d)%s", what, reason, (int)result, advice_on(result));
}

static bool enter(zk_outcome *outcome, const cuda_context *c)
{
    return check(outcome, &c->cu, c->cu.cuCtxPushCurrent(c->context), "cuCtxPushCurrent");
}

static bool leave(zk_outcome *outcome, const cuda_context *c, CUresult result, const char *what)
{
    CUcontext ours;
    c->cu.cuCtxPopCurrent(&ours);
    return check(outcome, &c->cu, result, what);
}

/* Calls the driver within the context `c`, and gives whether that succeeded. */
#define CALL(outcome, c, function, ...)                                                            \
    (enter(outcome, c) &&                                                                          \
     leave(outcome, c, ((const cuda_context *)(c))->cu.function(__VA_ARGS__), #function))

/* The same for releasing something, where nothing can be done about a failure. */
#define RELEASE(c, function, handle) (void)CALL(&(zk_outcome){0}, c, function, handle)

static bool start_driver(zk_outcome *outcome, cuda_driver *cu)
{
    static const char *const names[] = {DRIVER_FUNCTIONS(ZK_SYMBOL_NAME)};
    if (zk_driver_open(outcome, "libcuda.so.1", cu, names, ZK_COUNT(names)) &&
        !check(outcome, cu, cu->cuInit(0), "cuInit"))
        outcome->status = ZKILN_ERR_NO_DEVICE;
    return zk_ok(outcome);
}

static int attribute(const cuda_driver *cu, CUdevice device, CUdevice_attribute which)
{
    int value = 0;
    cu->cuDeviceGetAttribute(&value, which, device);
    return value;
}

static int local_bytes_of(const cuda_context *c)
{
    return attribute(&c->cu, c->device, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
}

static bool describe(zk_outcome *outcome, const cuda_driver *cu, int index, zkiln_device_info *info)
{
    CUdevice device;
    CUuuid uuid;
    size_t memory;
    int version;
    if (!check(outcome, cu, cu->cuDeviceGet(&device, index), "cuDeviceGet") ||
        !check(outcome, cu, cu->cuDeviceGetName(info->name, sizeof info->name - 1, device),
               "cuDeviceGetName") ||
        !check(outcome, cu, cu->cuDeviceGetUuid(&uuid, device), "cuDeviceGetUuid") ||
        !check(outcome, cu, cu->cuDeviceTotalMem(&memory, device), "cuDeviceTotalMem") ||
        !check(outcome, cu, cu->cuDriverGetVersion(&version), "cuDriverGetVersion"))
        return false;
    snprintf(info->driver, sizeof info->driver, "CUDA %d.%d", version / 1000, version % 1000 / 10);
    zk_format_uuid(info, (const unsigned char *)uuid.bytes);
    info->kind = ZKILN_DEVICE_GPU;
    info->compute_units = (uint32_t)attribute(cu, device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
    info->memory_bytes = info->max_buffer_bytes = memory;
    return true;
}

static bool cuda_list(zk_outcome *outcome, zkiln_device_info *infos, uint32_t *count)
{
    cuda_driver cu;
    int present;
    if (!start_driver(outcome, &cu) ||
        !check(outcome, &cu, cu.cuDeviceGetCount(&present), "cuDeviceGetCount"))
        return false;
    for (*count = 0; *count < zk_smaller((uint64_t)present, ZK_MAX_DEVICES); ++*count)
        if (!describe(outcome, &cu, (int)*count, &infos[*count]))
            return false;
    return *count > 0 || zk_fail(outcome, ZKILN_ERR_NO_DEVICE, "the CUDA driver has no devices");
}

/* The kernels need a card of an architecture that they were built for, or a later one, and a
 * driver of their toolkit's major version, or a later one. */
static bool can_run_kernels(zk_outcome *outcome, const cuda_context *c)
{
    const int architecture =
        10 * attribute(&c->cu, c->device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
        attribute(&c->cu, c->device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    if (architecture < ZK_OLDEST_CUDA_ARCH)
        return zk_fail(outcome, ZKILN_ERR_NO_DEVICE,
                       "the card is sm_%d, and this build of zkiln needs sm_%d or later",
                       architecture, ZK_OLDEST_CUDA_ARCH);
    int version = 0;
    c->cu.cuDriverGetVersion(&version);
    return version / 1000 >= CUDA_VERSION / 1000 ||
           zk_fail(outcome, ZKILN_ERR_NO_DEVICE,
                   "the driver is for CUDA %d, and this build of zkiln needs CUDA %d or later",
                   version / 1000, CUDA_VERSION / 1000);
}

static bool cuda_open(zk_outcome *outcome, void **context, uint32_t index, zk_capabilities *can)
{
    cuda_context *c = zk_allocate(outcome, 1, sizeof *c);
    if (!c || !start_driver(outcome, &c->cu) ||
        !check(outcome, &c->cu, c->cu.cuDeviceGet(&c->device, (int)index), "cuDeviceGet") ||
        !can_run_kernels(outcome, c) ||
        !check(outcome, &c->cu, c->cu.cuDevicePrimaryCtxRetain(&c->context, c->device),
               "cuDevicePrimaryCtxRetain")) {
        free(c);
        return false;
    }
    can->group_size = ZK_MAX_GROUP_SIZE;
    can->local_bytes = (uint32_t)local_bytes_of(c);
    can->maps_pinned = attribute(&c->cu, c->device, CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING);
    *context = c;
    return true;
}

static void cuda_close(void *context)
{
    cuda_context *c = context;
    c->cu.cuDevicePrimaryCtxRelease(c->device);
    free(c);
}

static bool cuda_queue_open(zk_outcome *outcome, void *context, void **queue)
{
    if (!*queue) {
        CUstream created;
        if (CALL(outcome, context, cuStreamCreate, &created, CU_STREAM_NON_BLOCKING))
            *queue = created;
        return *queue != NULL;
    }
    if (*queue == CU_STREAM_PER_THREAD) // NOLINT(performance-no-int-to-ptr): cuda.h's
        return zk_refuse(outcome, "native: CU_STREAM_PER_THREAD is another stream in each thread");
    CUcontext owner;
    return CALL(outcome, context, cuStreamGetCtx, *queue, &owner) &&
           (owner == ((const cuda_context *)context)->context ||
            zk_refuse(outcome, "native: the CUstream is not of the device's primary context"));
}

static bool cuda_queue_wait(zk_outcome *outcome, void *context, void *queue)
{
    zk_outcome wait = {0};
    if (CALL(&wait, context, cuStreamSynchronize, queue))
        return true;
    if (wait.lost)
        zk_adopt(outcome, &wait);
    else
        zk_record_loss(outcome, "%s", wait.details.message);
    return false;
}

static void cuda_queue_destroy(void *context, void *queue)
{
    RELEASE(context, cuStreamDestroy, queue);
}

static bool cuda_allocate(zk_outcome *outcome, void *context, zk_memory *memory, uint64_t bytes)
{
    CUdeviceptr address = 0;
    const bool allocated = CALL(outcome, context, cuMemAlloc, &address, bytes);
    *memory = address;
    return allocated;
}

/* A call on the caller's memory has failed. Unless the device is lost or full, they are to blame.
 */
static bool blame_caller(zk_outcome *outcome, const zk_outcome *failed, const char *reason)
{
    if (failed->lost || failed->status == ZKILN_ERR_MEMORY)
        zk_adopt(outcome, failed);
    return zk_ok(failed) ? zk_refuse(outcome, "%s", reason)
                         : zk_refuse(outcome, "%s (%s)", reason, failed->details.message);
}

/* Memory of another context has no address in ours, even if it is on the same card. */
static bool cuda_accept(zk_outcome *outcome, void *context, zk_memory memory, uint64_t bytes)
{
    zk_outcome query = {0};
    CUdeviceptr address, start;
    size_t size;
    int ordinal;
    CUdevice owner;
    if (!CALL(&query, context, cuPointerGetAttribute, &address, CU_POINTER_ATTRIBUTE_DEVICE_POINTER,
              memory) ||
        !CALL(&query, context, cuPointerGetAttribute, &start, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
              memory) ||
        !CALL(&query, context, cuPointerGetAttribute, &size, CU_POINTER_ATTRIBUTE_RANGE_SIZE,
              memory) ||
        !CALL(&query, context, cuPointerGetAttribute, &ordinal, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
              memory) ||
        !CALL(&query, context, cuDeviceGet, &owner, ordinal) ||
        owner != ((const cuda_context *)context)->device || address != memory)
        return blame_caller(outcome, &query, "native: not memory of this device");
    if (bytes > start + size - memory)
        return zk_refuse(outcome, "bytes: the memory ends after %llu", start + size - memory);
    /* That range may be only reserved, with memory behind a part of it. */
    return bytes == 0 ||
           CALL(&query, context, cuPointerGetAttribute, &address,
                CU_POINTER_ATTRIBUTE_DEVICE_POINTER, memory + bytes - 1) ||
           blame_caller(outcome, &query, "bytes: the last of them is not mapped");
}

/* A device has one space of addresses. */
static zk_location cuda_locate(void *context, zk_memory memory)
{
    (void)context;
    return (zk_location){0, memory};
}

static void cuda_release(void *context, zk_memory memory)
{
    RELEASE(context, cuMemFree, memory);
}

static bool cuda_pin(zk_outcome *outcome, void *context, zk_pinned *pinned)
{
    if (pinned->registered) {
        zk_outcome locking = {0};
        return CALL(&locking, context, cuMemHostRegister, pinned->address, pinned->bytes, 0) ||
               blame_caller(outcome, &locking,
                            "memory: CUDA cannot pin it; is it writable, and not pinned already?");
    }
    void *address = NULL;
    const bool allocated =
        CALL(outcome, context, cuMemHostAlloc, &address, pinned->bytes, CU_MEMHOSTALLOC_DEVICEMAP);
    pinned->address = address;
    pinned->memory = (uintptr_t)address; /* with unified addressing, the device uses the same */
    return allocated;
}

static void cuda_unpin(void *context, const zk_pinned *pinned)
{
    if (pinned->registered)
        RELEASE(context, cuMemHostUnregister, pinned->address);
    else
        RELEASE(context, cuMemFreeHost, pinned->address);
}

static bool cuda_upload(zk_outcome *outcome, void *context, void *queue, zk_memory to,
                        uint64_t offset, const void *from, uint64_t bytes)
{
    return CALL(outcome, context, cuMemcpyHtoDAsync, to + offset, from, bytes, queue);
}

static bool cuda_download(zk_outcome *outcome, void *context, void *queue, void *to, zk_memory from,
                          uint64_t offset, uint64_t bytes)
{
    return CALL(outcome, context, cuMemcpyDtoHAsync, to, from + offset, bytes, queue);
}

static bool cuda_copy(zk_outcome *outcome, void *context, void *queue, zk_memory to,
                      uint64_t to_offset, zk_memory from, uint64_t from_offset, uint64_t bytes)
{
    return CALL(outcome, context, cuMemcpyDtoDAsync, to + to_offset, from + from_offset, bytes,
                queue);
}

static bool cuda_fill(zk_outcome *outcome, void *context, void *queue, zk_memory memory,
                      uint32_t word, uint64_t bytes)
{
    return CALL(outcome, context, cuMemsetD32Async, memory, word, bytes / 4, queue);
}

static bool cuda_module_load(zk_outcome *outcome, void *context, void **program, zk_module module)
{
    const char *image = zk_embedded_find(zk_cuda_images, module.instance, module.source);
    if (!image)
        return zk_fail(outcome, ZKILN_ERR_DEVICE, "this build lacks the CUDA module %s/%s",
                       module.instance, module.source);
    return CALL(outcome, context, cuModuleLoadData, (CUmodule *)program, image);
}

static void cuda_module_unload(void *context, void *program)
{
    RELEASE(context, cuModuleUnload, program);
}

static bool cuda_kernel_load(zk_outcome *outcome, void *context, void **kernel, void *program,
                             const char *name)
{
    const cuda_context *c = context;
    cuda_kernel *k = zk_allocate(outcome, 1, sizeof *k);
    int static_bytes, architecture;
    if (!k || !CALL(outcome, c, cuModuleGetFunction, &k->function, program, name) ||
        !CALL(outcome, c, cuFuncGetAttribute, &k->group_size,
              CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, k->function) ||
        !CALL(outcome, c, cuFuncGetAttribute, &static_bytes, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
              k->function) ||
        !CALL(outcome, c, cuFuncGetAttribute, &architecture, CU_FUNC_ATTRIBUTE_PTX_VERSION,
              k->function) ||
        /* It is allowed all the local memory once, since threads share the allowance. */
        !CALL(outcome, c, cuFuncSetAttribute, k->function,
              CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, local_bytes_of(c) - static_bytes)) {
        free(k);
        return false;
    }
    const char *suffix = strrchr(name, '_');
    k->starts_early =
        architecture >= ZK_EARLY_START_ARCH && suffix && strcmp(suffix, ZK_EARLY_START_SUFFIX) == 0;
    *kernel = k;
    return true;
}

static void cuda_kernel_unload(void *kernel)
{
    free(kernel); /* its function goes with the module */
}

static bool cuda_launch(zk_outcome *outcome, void *context, void *queue, void *kernel,
                        uint32_t groups, const zk_argument *arguments, uint32_t count)
{
    const cuda_kernel *k = kernel;
    void *values[ZK_MAX_KERNEL_ARGUMENTS];
    CUdeviceptr unused = 0;
    uint32_t local_bytes = 0;
    for (uint32_t i = 0; i < count; i++) {
        values[i] = arguments[i].value ? (void *)arguments[i].value : &unused;
        local_bytes += arguments[i].value ? 0 : (uint32_t)arguments[i].size;
    }
    CUlaunchAttribute early = {.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION,
                               .value.programmaticStreamSerializationAllowed = 1};
    const CUlaunchConfig config = {groups,      1,     1,      (unsigned)k->group_size, 1, 1,
                                   local_bytes, queue, &early, k->starts_early};
    return CALL(outcome, context, cuLaunchKernelEx, &config, k->function, values, NULL);
}

const zk_backend zk_cuda_backend = {
    .list = cuda_list,
    .open = cuda_open,
    .close = cuda_close,
    .queue_open = cuda_queue_open,
    .queue_wait = cuda_queue_wait,
    .queue_destroy = cuda_queue_destroy,
    .allocate = cuda_allocate,
    .accept = cuda_accept,
    .locate = cuda_locate,
    .release = cuda_release,
    .pin = cuda_pin,
    .unpin = cuda_unpin,
    .upload = cuda_upload,
    .download = cuda_download,
    .copy = cuda_copy,
    .fill = cuda_fill,
    .module_load = cuda_module_load,
    .module_unload = cuda_module_unload,
    .kernel_load = cuda_kernel_load,
    .kernel_unload = cuda_kernel_unload,
    .launch = cuda_launch,
};
