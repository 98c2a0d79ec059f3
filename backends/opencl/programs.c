/* Making programs of the embedded kernel sources: by compiling them, or from the cache. */
#include "backends/opencl/cache.h"
#include "backends/opencl/context.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const zk_embedded_file zk_opencl_sources[];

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

static cl_program compile(zk_outcome *outcome, const opencl_context *c, zk_module module,
                          const char *source, const char *options)
{
    cl_int result;
    cl_program program = c->cl.clCreateProgramWithSource(c->context, 1, &source, NULL, &result);
    if (!zk_opencl_check(outcome, result, "clCreateProgramWithSource"))
        return NULL;
    result = c->cl.clBuildProgram(program, 1, &c->device, options, NULL, NULL);
    if (result == CL_BUILD_PROGRAM_FAILURE)
        record_build_log(outcome, c, program, module);
    if (zk_opencl_check(outcome, result, "clBuildProgram"))
        return program;
    c->cl.clReleaseProgram(program);
    return NULL;
}

/* To hand out a binary, PoCL compiles every kernel once more, and its own cache is as quick. So a
 * CPU has a cache only on request. */
static bool locate_in_cache(const opencl_context *c, zk_cache_entry *entry, const char *source,
                            const char *options)
{
    static const cl_device_info identity[] = {CL_DEVICE_VENDOR, CL_DEVICE_NAME, CL_DEVICE_VERSION,
                                              CL_DRIVER_VERSION};
    char values[ZK_COUNT(identity)][1024];
    for (size_t i = 0; i < ZK_COUNT(identity); i++)
        if (c->cl.clGetDeviceInfo(c->device, identity[i], sizeof values[i], values[i], NULL) !=
            CL_SUCCESS)
            return false;
    const char *const texts[] = {source, options, values[0], values[1], values[2], values[3]};
    return zk_cache_locate(entry, texts, ZK_COUNT(texts), !c->is_cpu);
}

/* NULL if the cache has no program that the driver accepts. */
static cl_program restore(const opencl_context *c, const zk_cache_entry *entry, const char *options)
{
    size_t size;
    uint8_t *binary = zk_cache_read(entry, &size);
    if (!binary)
        return NULL;
    cl_program program = c->cl.clCreateProgramWithBinary(c->context, 1, &c->device, &size,
                                                         (const uint8_t **)&binary, NULL, NULL);
    free(binary);
    if (!program || c->cl.clBuildProgram(program, 1, &c->device, options, NULL, NULL) == CL_SUCCESS)
        return program;
    c->cl.clReleaseProgram(program);
    return NULL;
}

static void store(const opencl_context *c, const zk_cache_entry *entry, cl_program program)
{
    size_t size = 0;
    c->cl.clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    uint8_t *binary = size > 0 ? malloc(size) : NULL;
    if (binary && c->cl.clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary,
                                         NULL) == CL_SUCCESS)
        zk_cache_write(entry, binary, size);
    free(binary);
}

bool zk_opencl_module_load(zk_outcome *outcome, void *context, void **program, zk_module module)
{
    const opencl_context *c = context;
    char *source = module_source(outcome, module);
    if (!source)
        return false;

    /* Some compilers print a count of their warnings, and the library never prints: hence -w. */
    const bool limited = c->ptx_arch != 0 && strstr(source, "\n#define ZK_FOUR_GROUPS_PER_UNIT\n");
    char options[128];
    snprintf(options, sizeof options,
             "-cl-std=CL1.2 -w -DZK_GROUP_SIZE=%" PRIu32 " -DZK_PTX_ARCH=%" PRIu32 " -DZK_CPU=%d%s",
             c->group_size, c->ptx_arch, c->is_cpu, limited ? " -cl-nv-maxrregcount=128" : "");

    zk_cache_entry entry;
    const bool has_cache = locate_in_cache(c, &entry, source, options);
    *program = has_cache ? restore(c, &entry, options) : NULL;
    if (!*program) {
        *program = compile(outcome, c, module, source, options);
        if (*program && has_cache)
            store(c, &entry, *program);
    }
    free(source);
    return *program != NULL;
}

void zk_opencl_module_unload(void *context, void *program)
{
    ((const opencl_context *)context)->cl.clReleaseProgram(program);
}
