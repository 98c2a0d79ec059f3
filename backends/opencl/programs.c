/* Compiling the embedded kernel sources, and launching their kernels. */
#include "backends/opencl/commands.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const zk_embedded_file zk_opencl_sources[];

typedef struct {
    const opencl_context *context;
    cl_kernel handle;
    size_t group_size[3]; /* as its source requires */
    pthread_mutex_t lock; /* a cl_kernel holds its arguments, so one thread sets them at a time */
} opencl_kernel;

/* Writes a file with its quoted includes replaced by their text, since the compiler cannot see the
 * embedded files. A name is sought in the instance's folder first. The headers form no cycle. */
// NOLINTNEXTLINE(misc-no-recursion)
static bool write_source(zk_outcome *outcome, FILE *out, const char *instance, const char *name)
{
    const char *text = zk_embedded_find(zk_opencl_sources, instance, name);
    if (!text)
        text = zk_embedded_find(zk_opencl_sources, "", name);
    if (!text)
        return zk_fail(outcome, ZKILN_ERR_DEVICE, "this build lacks the kernel source %s", name);

    static const char directive[] = "\n#include \"";
    for (const char *line; (line = strstr(text, directive)) != NULL;) {
        fwrite(text, 1, (size_t)(line - text) + 1, out);
        const char *start = line + strlen(directive);
        text = start + strcspn(start, "\n");
        char included[128];
        snprintf(included, sizeof included, "%.*s", (int)strcspn(start, "\""), start);
        if (!write_source(outcome, out, instance, included))
            return false;
    }
    fputs(text, out);
    return true;
}

/* The whole text of a module, for the caller to free; NULL on failure. */
static char *module_source(zk_outcome *outcome, zk_module module)
{
    char name[128];
    snprintf(name, sizeof name, "modules/%s.h", module.source);
    char *source = NULL;
    size_t size;
    FILE *out = open_memstream(&source, &size);
    const bool written = out && write_source(outcome, out, module.instance, name) && !ferror(out);
    if (out && fclose(out) == 0 && written)
        return source;
    zk_record(outcome, ZKILN_ERR_MEMORY, "the host has no room for the source of %s", name);
    free(source);
    return NULL;
}

static void record_build_log(zk_outcome *outcome, const opencl_context *c, cl_program program,
                             zk_module module)
{
    size_t size = 0;
    c->cl.clGetProgramBuildInfo(program, c->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = zk_allocate(outcome, size + 1, 1);
    if (!log)
        return;
    c->cl.clGetProgramBuildInfo(program, c->device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    zk_record(outcome, ZKILN_ERR_DEVICE, "OpenCL: the module %s/%s does not compile: %s",
              module.instance, module.source, log);
    free(log);
}

bool zk_opencl_module_load(zk_outcome *outcome, void *context, void **program, zk_module module)
{
    const opencl_context *c = context;
    char *source = module_source(outcome, module);
    if (!source)
        return false;
    cl_int result;
    cl_program built =
        c->cl.clCreateProgramWithSource(c->context, 1, (const char **)&source, NULL, &result);
    const bool limited = c->ptx_arch != 0 && strstr(source, "\n#define ZK_FOUR_GROUPS_PER_UNIT\n");
    free(source);
    if (!zk_opencl_check(outcome, result, "clCreateProgramWithSource"))
        return false;

    /* Some compilers print a count of their warnings, and the library never prints: hence -w. */
    char options[128];
    snprintf(options, sizeof options,
             "-cl-std=CL1.2 -w -DZK_GROUP_SIZE=%" PRIu32 " -DZK_PTX_ARCH=%" PRIu32 " -DZK_CPU=%d%s",
             c->group_size, c->ptx_arch, c->is_cpu, limited ? " -cl-nv-maxrregcount=128" : "");
    result = c->cl.clBuildProgram(built, 1, &c->device, options, NULL, NULL);
    if (result == CL_BUILD_PROGRAM_FAILURE)
        record_build_log(outcome, c, built, module);
    if (!zk_opencl_check(outcome, result, "clBuildProgram")) {
        c->cl.clReleaseProgram(built);
        return false;
    }
    *program = built;
    return true;
}

void zk_opencl_module_unload(void *context, void *program)
{
    ((const opencl_context *)context)->cl.clReleaseProgram(program);
}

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
    cl_event event;
    const bool enqueued =
        zk_opencl_check(outcome, result, "clSetKernelArg") &&
        zk_opencl_check(outcome,
                        c->cl.clEnqueueNDRangeKernel(queue, k->handle, 1, NULL, &global_size,
                                                     &local_size, 0, NULL, &event),
                        "clEnqueueNDRangeKernel");
    pthread_mutex_unlock(&k->lock);
    return enqueued && zk_opencl_submit(outcome, c, queue, event);
}
