/* The modules and kernels that a device has loaded. Their names are string constants.
 *
 * The lists only grow, so a launch reads them without a lock, and never waits for a compiler that
 * another thread is running.
 */
#include "src/runtime/device.h"

#include <stdlib.h>
#include <string.h>

struct zk_loaded_kernel {
    struct zk_loaded_kernel *next;
    const char *name;
    void *handle;
};

struct zk_loaded_module {
    struct zk_loaded_module *next;
    zk_module name;
    void *program;
    struct zk_loaded_kernel *_Atomic kernels;
};

static struct zk_loaded_module *loaded_module(const zkiln_device *device, zk_module name)
{
    struct zk_loaded_module *module = device->modules;
    while (module && (strcmp(module->name.source, name.source) != 0 ||
                      strcmp(module->name.instance, name.instance) != 0))
        module = module->next;
    return module;
}

static struct zk_loaded_kernel *loaded_kernel(const struct zk_loaded_module *module,
                                              const char *name)
{
    struct zk_loaded_kernel *kernel = module ? module->kernels : NULL;
    while (kernel && strcmp(kernel->name, name) != 0)
        kernel = kernel->next;
    return kernel;
}

static struct zk_loaded_module *load_module(zk_outcome *outcome, zkiln_device *device,
                                            zk_module name)
{
    struct zk_loaded_module *module = loaded_module(device, name);
    if (module)
        return module;
    module = zk_allocate(outcome, 1, sizeof *module);
    if (!module ||
        !device->backend->module_load(outcome, device->context, &module->program, name)) {
        free(module);
        return NULL;
    }
    module->name = name;
    module->next = device->modules;
    device->modules = module;
    return module;
}

static struct zk_loaded_kernel *load_kernel(zk_outcome *outcome, zkiln_device *device,
                                            struct zk_loaded_module *module, const char *name)
{
    struct zk_loaded_kernel *kernel = loaded_kernel(module, name);
    if (kernel || !module)
        return kernel;
    kernel = zk_allocate(outcome, 1, sizeof *kernel);
    if (!kernel || !device->backend->kernel_load(outcome, device->context, &kernel->handle,
                                                 module->program, name)) {
        free(kernel);
        return NULL;
    }
    kernel->name = name;
    kernel->next = module->kernels;
    module->kernels = kernel;
    return kernel;
}

bool zk_kernel_find(zk_outcome *outcome, zkiln_device *device, void **kernel, zk_module module,
                    const char *name)
{
    const struct zk_loaded_kernel *found = loaded_kernel(loaded_module(device, module), name);
    if (!found) {
        pthread_mutex_lock(&device->load_lock);
        found = load_kernel(outcome, device, load_module(outcome, device, module), name);
        pthread_mutex_unlock(&device->load_lock);
    }
    *kernel = found ? found->handle : NULL;
    return found != NULL;
}

void zk_kernels_unload(zkiln_device *device)
{
    while (device->modules) {
        struct zk_loaded_module *module = device->modules;
        device->modules = module->next;
        while (module->kernels) {
            struct zk_loaded_kernel *kernel = module->kernels;
            module->kernels = kernel->next;
            device->backend->kernel_unload(kernel->handle);
            free(kernel);
        }
        device->backend->module_unload(device->context, module->program);
        free(module);
    }
}
