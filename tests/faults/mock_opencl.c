#include "mock.h"

#ifdef ZK_WITH_OPENCL

#define CL_TARGET_OPENCL_VERSION 120

#include <CL/cl.h>
#include <CL/cl_ext.h>
#include <stdio.h>

static mock_opencl driver;
static any_function real_platforms, real_devices, real_device_info, real_event_info, real_fill,
    real_finish, real_from_source, real_from_binary, real_memory_info, real_group_info, real_launch;

#define REAL(function, pointer) ((__typeof__(function) *)(pointer))

static cl_int get_platforms(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    return driver.no_platforms ? CL_PLATFORM_NOT_FOUND_KHR
                               : REAL(clGetPlatformIDs, real_platforms)(room, platforms, count);
}

static cl_int get_devices(cl_platform_id platform, cl_device_type type, cl_uint room,
                          cl_device_id *devices, cl_uint *count)
{
    return driver.no_devices
               ? CL_DEVICE_NOT_FOUND
               : REAL(clGetDeviceIDs, real_devices)(platform, type, room, devices, count);
}

static cl_int get_device_info(cl_device_id device, cl_device_info which, size_t room, void *value,
                              size_t *size)
{
    if (which == CL_DEVICE_EXTENSIONS && driver.extensions != NULL) {
        const size_t bytes = (size_t)snprintf(value, room, "%s", driver.extensions) + 1;

        if (size != NULL)
            *size = bytes;
        return CL_SUCCESS;
    }

    const cl_int result = REAL(clGetDeviceInfo, real_device_info)(device, which, room, value, size);

    if (which == CL_DEVICE_COMPILER_AVAILABLE && driver.no_compiler)
        memcpy(value, &(cl_bool){CL_FALSE}, sizeof(cl_bool));
    if (which == CL_DEVICE_MAX_WORK_GROUP_SIZE && driver.max_group_size > 0)
        memcpy(value, &driver.max_group_size, sizeof(size_t));
    if (which == CL_DEVICE_LOCAL_MEM_SIZE && driver.local_bytes > 0)
        memcpy(value, &driver.local_bytes, sizeof(cl_ulong));
    if (which == CL_DEVICE_TYPE && driver.says_it_is_a_gpu)
        memcpy(value, &(cl_device_type){CL_DEVICE_TYPE_GPU}, sizeof(cl_device_type));
    if (which == CL_DEVICE_VERSION && driver.too_old)
        memcpy(value, "OpenCL 1.1 Mesa", sizeof "OpenCL 1.1 Mesa");
    if (which == CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV)
        driver.is_nvidia = true;
    if (which == driver.changed_text)
        *(char *)value ^= 1;
    return result;
}

static cl_int get_event_info(cl_event event, cl_event_info which, size_t room, void *value,
                             size_t *size)
{
    if (!driver.commands_are_terminated || which != CL_EVENT_COMMAND_EXECUTION_STATUS)
        return REAL(clGetEventInfo, real_event_info)(event, which, room, value, size);
    memcpy(value, &(cl_int){CL_OUT_OF_RESOURCES}, sizeof(cl_int));
    return CL_SUCCESS;
}

static cl_int get_memory_info(cl_mem memory, cl_mem_info which, size_t room, void *value,
                              size_t *size)
{
    const cl_int result =
        REAL(clGetMemObjectInfo, real_memory_info)(memory, which, room, value, size);

    if (which == CL_MEM_FLAGS && driver.memory_flags != 0)
        memcpy(value, &driver.memory_flags, sizeof(cl_mem_flags));
    return result;
}

static cl_int get_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info which,
                             size_t room, void *value, size_t *size)
{
    if (which != CL_KERNEL_WORK_GROUP_SIZE || driver.kernel_group_size == 0)
        return REAL(clGetKernelWorkGroupInfo, real_group_info)(kernel, device, which, room, value,
                                                               size);
    memcpy(value, &driver.kernel_group_size, sizeof(size_t));
    return CL_SUCCESS;
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *items, const size_t *group, cl_uint count,
                     const cl_event *before, cl_event *event)
{
    return driver.kernel_group_size > 0 && *group > driver.kernel_group_size
               ? CL_INVALID_WORK_GROUP_SIZE
               : REAL(clEnqueueNDRangeKernel, real_launch)(queue, kernel, dimensions, offset, items,
                                                           group, count, before, event);
}

static cl_int finish(cl_command_queue queue)
{
    const cl_int result = REAL(clFinish, real_finish)(queue);

    return driver.commands_are_terminated && driver.is_nvidia ? CL_INVALID_COMMAND_QUEUE : result;
}

static cl_int fill(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_bytes,
                   size_t offset, size_t bytes, cl_uint count, const cl_event *before,
                   cl_event *event)
{
    return driver.allocation_fails_at_first_use
               ? CL_OUT_OF_RESOURCES
               : REAL(clEnqueueFillBuffer, real_fill)(queue, buffer, pattern, pattern_bytes, offset,
                                                      bytes, count, before, event);
}

static cl_program from_source(cl_context context, cl_uint count, const char **texts,
                              const size_t *sizes, cl_int *result)
{
    driver.sources_compiled++;
    return REAL(clCreateProgramWithSource, real_from_source)(context, count, texts, sizes, result);
}

static cl_program from_binary(cl_context context, cl_uint count, const cl_device_id *devices,
                              const size_t *sizes, const uint8_t **binaries, cl_int *statuses,
                              cl_int *result)
{
    return REAL(clCreateProgramWithBinary, real_from_binary)(
        context, driver.refuses_binaries ? 0 : count, devices, sizes, binaries, statuses, result);
}

static any_function function_named(const char *name, any_function real)
{
    static const struct {
        const char *name;
        any_function mock, *real;
    } functions[] = {
        {"clGetPlatformIDs", (any_function)get_platforms, &real_platforms},
        {"clGetDeviceIDs", (any_function)get_devices, &real_devices},
        {"clGetDeviceInfo", (any_function)get_device_info, &real_device_info},
        {"clGetEventInfo", (any_function)get_event_info, &real_event_info},
        {"clGetMemObjectInfo", (any_function)get_memory_info, &real_memory_info},
        {"clGetKernelWorkGroupInfo", (any_function)get_group_info, &real_group_info},
        {"clEnqueueNDRangeKernel", (any_function)launch, &real_launch},
        {"clFinish", (any_function)finish, &real_finish},
        {"clEnqueueFillBuffer", (any_function)fill, &real_fill},
        {"clCreateProgramWithSource", (any_function)from_source, &real_from_source},
        {"clCreateProgramWithBinary", (any_function)from_binary, &real_from_binary},
    };

    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (strcmp(name, functions[i].name) == 0) {
            *functions[i].real = real;
            return functions[i].mock;
        }
    }
    return real;
}

mock_opencl *use_mock_opencl(void)
{
    driver = (mock_opencl){0};
    use_mock_driver("libOpenCL.so.1", function_named, true);
    return &driver;
}

#endif
