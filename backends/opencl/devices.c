/* Finding and opening OpenCL devices. They are numbered across platforms, in the loader's order. */
#include "backends/opencl/commands.h"
#include "kernels/common/dialect.h"

#include <CL/cl_ext.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A CPU runs a group as a loop on one core, so small groups share the work out better. */
enum { CPU_GROUP_SIZE = 16 };

/* No kernel takes more local memory than this for each work-item of a large group. */
enum { LOCAL_BYTES_PER_ITEM = 384 };

bool zk_opencl_check(zk_outcome *outcome, cl_int result, const char *what)
{
    if (result == CL_SUCCESS)
        return true;
    const bool memory = result == CL_MEM_OBJECT_ALLOCATION_FAILURE ||
                        result == CL_OUT_OF_HOST_MEMORY || result == CL_INVALID_BUFFER_SIZE;
    const char *reason = memory ? "out of memory" : "failed";
    if (result == CL_INVALID_WORK_GROUP_SIZE || result == CL_OUT_OF_RESOURCES)
        reason = "the device lacks the resources, or is lost";
    return zk_fail(outcome, memory ? ZKILN_ERR_MEMORY : ZKILN_ERR_DEVICE, "OpenCL: %s: %s (%d)",
                   what, reason, (int)result);
}

static bool find_devices(zk_outcome *outcome, opencl_loader *cl, cl_device_id *devices,
                         uint32_t *count)
{
    static const char *const names[] = {LOADER_FUNCTIONS(ZK_SYMBOL_NAME)};
    if (!zk_driver_open(outcome, "libOpenCL.so.1", cl, names, ZK_COUNT(names)))
        return false;

    /* PoCL reports no devices to a thread that asks while another is starting it up. */
    static pthread_mutex_t start_up = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&start_up);
    cl_platform_id platforms[ZK_MAX_DEVICES];
    cl_uint platform_count;
    if (cl->clGetPlatformIDs(ZK_MAX_DEVICES, platforms, &platform_count) != CL_SUCCESS)
        platform_count = 0;
    *count = 0;
    for (cl_uint i = 0; i < zk_smaller(platform_count, ZK_MAX_DEVICES); i++) {
        cl_uint present;
        if (*count < ZK_MAX_DEVICES &&
            cl->clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, ZK_MAX_DEVICES - *count,
                               devices + *count, &present) == CL_SUCCESS)
            *count = (uint32_t)zk_smaller(*count + present, ZK_MAX_DEVICES);
    }
    pthread_mutex_unlock(&start_up);

    return *count > 0 ||
           zk_fail(outcome, ZKILN_ERR_NO_DEVICE, "%s",
                   platform_count ? "no OpenCL platform has a device (PoCL has none unless it can "
                                    "write to its cache: set POCL_CACHE_DIR)"
                                  : "the OpenCL loader finds no platform (for the CPU, install "
                                    "pocl-opencl-icd)");
}

/* An integer property of any width, or 0. */
static uint64_t property(const opencl_loader *cl, cl_device_id device, cl_device_info which)
{
    uint64_t value = 0; /* the host is little-endian */
    cl->clGetDeviceInfo(device, which, sizeof value, &value, NULL);
    return value;
}

static cl_platform_id platform_of(const opencl_loader *cl, cl_device_id device)
{
    cl_platform_id platform = NULL;
    cl->clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    return platform;
}

static bool is_cpu(const opencl_loader *cl, cl_device_id device)
{
    return property(cl, device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU;
}

static bool has_extension(const opencl_loader *cl, cl_device_id device, const char *name)
{
    size_t size = 0;
    cl->clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, 0, NULL, &size);
    char *extensions = calloc(size + 1, 1);
    const bool present =
        extensions &&
        cl->clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, size, extensions, NULL) == CL_SUCCESS &&
        strstr(extensions, name);
    free(extensions);
    return present;
}

static void describe(const opencl_loader *cl, cl_device_id device, zkiln_device_info *info)
{
    char name[1024] = "";
    char platform_name[1024] = "";
    char version[1024] = "";
    cl->clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL);
    cl->clGetDeviceInfo(device, CL_DRIVER_VERSION, sizeof version, version, NULL);
    cl->clGetPlatformInfo(platform_of(cl, device), CL_PLATFORM_NAME, sizeof platform_name,
                          platform_name, NULL);
    snprintf(info->name, sizeof info->name, "%.127s", name);
    snprintf(info->driver, sizeof info->driver, "%.70s %.50s", platform_name, version);

    unsigned char uuid[CL_UUID_SIZE_KHR];
    if (has_extension(cl, device, "cl_khr_device_uuid") &&
        cl->clGetDeviceInfo(device, CL_DEVICE_UUID_KHR, sizeof uuid, uuid, NULL) == CL_SUCCESS)
        zk_format_uuid(info, uuid);
    info->kind = is_cpu(cl, device) ? ZKILN_DEVICE_CPU : ZKILN_DEVICE_GPU;
    info->compute_units = (uint32_t)zk_larger(property(cl, device, CL_DEVICE_MAX_COMPUTE_UNITS), 1);
    info->memory_bytes = property(cl, device, CL_DEVICE_GLOBAL_MEM_SIZE);
    info->max_buffer_bytes = property(cl, device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
}

bool zk_opencl_list(zk_outcome *outcome, zkiln_device_info *infos, uint32_t *count)
{
    opencl_loader cl;
    cl_device_id devices[ZK_MAX_DEVICES];
    if (!find_devices(outcome, &cl, devices, count))
        return false;
    for (uint32_t i = 0; i < *count; i++)
        describe(&cl, devices[i], &infos[i]);
    return true;
}

/* Its version reads "OpenCL 1.2 ...". The loader would jump to nowhere for a function of 1.2. */
static bool is_too_old(const opencl_loader *cl, cl_device_id device)
{
    char version[1024] = "";
    cl->clGetDeviceInfo(device, CL_DEVICE_VERSION, sizeof version, version, NULL);
    return strverscmp(version, "OpenCL 1.2") < 0;
}

/* What a device lacks to run the kernels; NULL if nothing. */
static const char *shortcoming(const opencl_loader *cl, cl_device_id device)
{
    if (!property(cl, device, CL_DEVICE_AVAILABLE))
        return "is not available";
    if (is_too_old(cl, device))
        return "needs OpenCL 1.2 or later";
    if (!property(cl, device, CL_DEVICE_COMPILER_AVAILABLE))
        return "has no compiler";
    if (!property(cl, device, CL_DEVICE_ENDIAN_LITTLE))
        return "is big-endian";
    if (!has_extension(cl, device, "cl_khr_int64_base_atomics") ||
        !has_extension(cl, device, "cl_khr_int64_extended_atomics"))
        return "lacks 64-bit atomics";
    return NULL;
}

/* A group is a line, so the limit of the first dimension counts as well. */
static uint64_t largest_group(const opencl_loader *cl, cl_device_id device)
{
    size_t sides[16] = {SIZE_MAX};
    cl->clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sides, sides, NULL);
    return zk_smaller(zk_smaller(sides[0], property(cl, device, CL_DEVICE_MAX_WORK_GROUP_SIZE)),
                      property(cl, device, CL_DEVICE_LOCAL_MEM_SIZE) / LOCAL_BYTES_PER_ITEM);
}

static bool open_context(zk_outcome *outcome, opencl_context *c, uint32_t index)
{
    cl_device_id devices[ZK_MAX_DEVICES];
    uint32_t count;
    if (!find_devices(outcome, &c->cl, devices, &count))
        return false;
    if (index >= count)
        return zk_fail(outcome, ZKILN_ERR_NO_DEVICE, "opencl:%" PRIu32 " has gone", index);
    c->device = devices[index];
    const char *lack = shortcoming(&c->cl, c->device);
    if (lack)
        return zk_fail(outcome, ZKILN_ERR_NO_DEVICE, "opencl:%" PRIu32 " %s", index, lack);

    c->is_cpu = is_cpu(&c->cl, c->device);
    /* PoCL has the first extension too on NVIDIA's cards, but not their compiler. */
    if (has_extension(&c->cl, c->device, "cl_nv_device_attribute_query") &&
        has_extension(&c->cl, c->device, "cl_nv_compiler_options"))
        c->ptx_arch =
            (uint32_t)(10 * property(&c->cl, c->device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) +
                       property(&c->cl, c->device, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV));
    c->group_size = c->is_cpu ? CPU_GROUP_SIZE : ZK_MAX_GROUP_SIZE;
    const uint64_t most_items = largest_group(&c->cl, c->device);
    while (c->group_size > zk_larger(most_items, 1))
        c->group_size /= 2;

    cl_platform_id platform = platform_of(&c->cl, c->device);
    if (has_extension(&c->cl, c->device, "cl_nv_create_buffer")) {
        void *function =
            c->cl.clGetExtensionFunctionAddressForPlatform(platform, "clCreateBufferNV");
        memcpy(&c->create_buffer_nv, &function, sizeof function);
    }

    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)platform, 0};
    cl_int result;
    c->context = c->cl.clCreateContext(properties, 1, &c->device, NULL, NULL, &result);
    if (!zk_opencl_check(outcome, result, "clCreateContext"))
        return false;
    c->service_queue = c->cl.clCreateCommandQueue(c->context, c->device, 0, &result);
    return zk_opencl_check(outcome, result, "clCreateCommandQueue");
}

bool zk_opencl_open(zk_outcome *outcome, void **context, uint32_t index, zk_capabilities *can)
{
    opencl_context *c = zk_allocate(outcome, 1, sizeof *c);
    if (!c)
        return false;
    if (!open_context(outcome, c, index) || !zk_opencl_commands_open(outcome, c)) {
        zk_opencl_close(c);
        return false;
    }
    /* A kernel may not write to a buffer while it is mapped. */
    *can = (zk_capabilities){.group_size = c->group_size,
                             .local_bytes =
                                 (uint32_t)property(&c->cl, c->device, CL_DEVICE_LOCAL_MEM_SIZE),
                             .maps_pinned = false};
    *context = c;
    return true;
}

void zk_opencl_close(void *context)
{
    opencl_context *c = context;
    zk_opencl_commands_close(c);
    if (c->service_queue)
        c->cl.clReleaseCommandQueue(c->service_queue);
    if (c->context)
        c->cl.clReleaseContext(c->context);
    free(c);
}
