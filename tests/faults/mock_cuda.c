#include "mock.h"

#ifdef ZK_WITH_CUDA

#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>

static mock_cuda driver;

/* For every function whose work does not matter. It looks at no argument. */
static CUresult succeed(void)
{
    return CUDA_SUCCESS;
}

static CUresult init(unsigned flags)
{
    (void)flags;
    return driver.count > 0 ? CUDA_SUCCESS : CUDA_ERROR_NO_DEVICE;
}

static CUresult get_version(int *version)
{
    *version = driver.version;
    return CUDA_SUCCESS;
}

static CUresult get_error_string(CUresult error, const char **text)
{
    *text = error == CUDA_ERROR_NO_DEVICE ? "no CUDA-capable device is detected" : "a mock error";
    return CUDA_SUCCESS;
}

static CUresult get_count(int *count)
{
    *count = driver.count;
    return CUDA_SUCCESS;
}

static CUresult get_device(CUdevice *device, int index)
{
    *device = index;
    return CUDA_SUCCESS;
}

static CUresult get_attribute(int *value, CUdevice_attribute which, CUdevice device)
{
    (void)device;
    *value = which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR   ? driver.architecture / 10
             : which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR ? driver.architecture % 10
                                                                     : 1;
    return CUDA_SUCCESS;
}

static CUresult get_uuid(CUuuid *uuid, CUdevice device)
{
    memset(uuid, driver.uuids[device], sizeof *uuid);
    return CUDA_SUCCESS;
}

static CUresult get_memory(size_t *bytes, CUdevice device)
{
    (void)device;
    *bytes = 2 * MIB;
    return CUDA_SUCCESS;
}

static CUresult push_context(CUcontext context)
{
    (void)context;
    driver.context_depth++;
    return CUDA_SUCCESS;
}

static CUresult pop_context(CUcontext *context)
{
    *context = NULL;
    driver.context_depth--;
    return CUDA_SUCCESS;
}

static CUresult create_stream(CUstream *stream, unsigned flags)
{
    (void)flags;
    *stream = (CUstream)&driver;
    return CUDA_SUCCESS;
}

static CUresult allocate(CUdeviceptr *address, size_t bytes)
{
    static CUdeviceptr next = 1 << 20;

    *address = next;
    next += bytes + MIB;
    return CUDA_SUCCESS;
}

static CUresult allocate_on_host(void **address, size_t bytes, unsigned flags)
{
    (void)flags;
    *address = calloc(1, bytes);
    return *address != NULL ? CUDA_SUCCESS : CUDA_ERROR_OUT_OF_MEMORY;
}

static CUresult free_on_host(void *address)
{
    free(address);
    return CUDA_SUCCESS;
}

static CUresult load_module(CUmodule *module, const void *image)
{
    *module = (CUmodule)image;
    driver.modules_loaded++;
    return (CUresult)driver.load_result;
}

static CUresult get_kernel_attribute(int *value, CUfunction_attribute which, CUfunction kernel)
{
    (void)kernel;
    *value = which == CU_FUNC_ATTRIBUTE_PTX_VERSION ? driver.compiled_for : 0;
    return CUDA_SUCCESS;
}

static CUresult launch(const CUlaunchConfig *config)
{
    driver.early_launches += config->numAttrs > 0;
    return (CUresult)driver.launch_result;
}

static CUresult use_callers_memory(void)
{
    return (CUresult)driver.memory_result;
}

/* The caller has reserved the addresses from 1 MiB to 2 MiB on card 0. */
static CUresult get_pointer_attribute(void *value, CUpointer_attribute which, CUdeviceptr address)
{
    const CUdeviceptr answer = which == CU_POINTER_ATTRIBUTE_DEVICE_POINTER ? address : MIB;

    if (driver.memory_result != 0)
        return use_callers_memory();
    if (address - MIB >= driver.mapped_bytes)
        return CUDA_ERROR_INVALID_VALUE;
    if (which == CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL)
        *(int *)value = 0;
    else
        memcpy(value, &answer, sizeof answer);
    return CUDA_SUCCESS;
}

static any_function function_named(const char *name, any_function real)
{
    static const struct {
        const char *name;
        any_function function;
    } functions[] = {
        {"cuInit", (any_function)init},
        {"cuDriverGetVersion", (any_function)get_version},
        {"cuGetErrorString", (any_function)get_error_string},
        {"cuDeviceGetCount", (any_function)get_count},
        {"cuDeviceGet", (any_function)get_device},
        {"cuDeviceGetAttribute", (any_function)get_attribute},
        {"cuDeviceGetUuid", (any_function)get_uuid},
        {"cuDeviceTotalMem", (any_function)get_memory},
        {"cuCtxPushCurrent", (any_function)push_context},
        {"cuCtxPopCurrent", (any_function)pop_context},
        {"cuStreamCreate", (any_function)create_stream},
        {"cuMemAlloc", (any_function)allocate},
        {"cuMemHostAlloc", (any_function)allocate_on_host},
        {"cuMemFreeHost", (any_function)free_on_host},
        {"cuMemHostRegister", (any_function)use_callers_memory},
        {"cuPointerGetAttribute", (any_function)get_pointer_attribute},
        {"cuModuleLoadData", (any_function)load_module},
        {"cuFuncGetAttribute", (any_function)get_kernel_attribute},
        {"cuLaunchKernelEx", (any_function)launch},
    };
    char unversioned[64];

    (void)real;
    snprintf(unversioned, sizeof unversioned, "%.*s", (int)strcspn(name, "_"), name);
    if (driver.missing != NULL && strcmp(unversioned, driver.missing) == 0)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (strcmp(unversioned, functions[i].name) == 0)
            return functions[i].function;
    return (any_function)succeed;
}

mock_cuda *use_mock_cuda(void)
{
    driver = (mock_cuda){CUDA_VERSION, ZK_OLDEST_CUDA_ARCH, .count = 1};
    use_mock_driver("libcuda.so.1", function_named, false);
    return &driver;
}

#endif
