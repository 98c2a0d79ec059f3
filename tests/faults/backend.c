/* The table of the test backend, and how it comes to stand before the real one. */
#include <stdlib.h>
#include <string.h>

#include "wrapper.h"

WRAPPER_OF(zk_device_create);
ORIGINAL_OF(zk_device_create);

struct kept_module {
    struct kept_module *next;
    zk_module name;
    void *program;
};

typedef struct kernel {
    const zk_backend *real;
    void *handle;
} kernel;

static _Thread_local wrapper opening;
static _Atomic uint64_t handles, bytes_held, peak_bytes, pinned_bytes, capacity = UINT64_MAX;

static uint64_t add(_Atomic uint64_t *total, uint64_t amount)
{
    return atomic_fetch_add_explicit(total, amount, memory_order_relaxed) + amount;
}

static bool count_handle(bool made)
{
    add(&handles, made);
    return made;
}

static void forget_handle(void)
{
    add(&handles, UINT64_MAX);
}

holdings current_holdings(void)
{
    return (holdings){handles, bytes_held, peak_bytes, pinned_bytes};
}

void forget_peak(void)
{
    peak_bytes = bytes_held;
}

void note_peak(zkiln_device *device)
{
    pthread_mutex_lock(&device->pool.lock);

    const uint64_t needed = add(&bytes_held, 0) - device->pool.cached;
    if (needed > add(&peak_bytes, 0))
        atomic_store_explicit(&peak_bytes, needed, memory_order_relaxed);
    pthread_mutex_unlock(&device->pool.lock);
}

void leave_room_for(uint64_t bytes)
{
    capacity = bytes == UINT64_MAX ? bytes : bytes_held + bytes;
}

/* Whether an operation may go on to the real backend. */
static bool allowed(zk_outcome *outcome, wrapper *w, fault_kind kind)
{
    if (kind >= COPY_FAULT)
        finish_filling(w);
    if (fault_strikes(LASTING_LOSS))
        w->lost = true;
    if (atomic_load_explicit(&w->lost, memory_order_relaxed) ||
        (kind == PASSING_LOSS && fault_strikes(kind))) {
        zk_record_loss(outcome, "a planted fault");
        return false;
    }
    return kind == PASSING_LOSS || !fault_strikes(kind) ||
           zk_fail(outcome, kind <= PINNING_FAULT ? ZKILN_ERR_MEMORY : ZKILN_ERR_DEVICE,
                   "a planted fault: no %s", fault_name(kind));
}

static bool faulty_open(zk_outcome *outcome, void **context, uint32_t index, zk_capabilities *can)
{
    wrapper *w = zk_allocate(outcome, 1, sizeof *w);

    if (w == NULL || !opening.real->open(outcome, &opening.context, index, can)) {
        free(w);
        return false;
    }
    w->real = opening.real;
    w->context = opening.context;
    w->info = opening.info;
    w->watches_queues = !is_cuda(w) && getenv("ZKILN_TEST_BARE") == NULL;
    pthread_mutex_init(&w->uses_lock, NULL);
    pthread_mutex_init(&w->lock, NULL);
    *context = w;
    return count_handle(true);
}

static void faulty_close(void *context)
{
    wrapper *w = context;

    while (w->modules != NULL) {
        struct kept_module *module = w->modules;

        w->modules = module->next;
        w->real->module_unload(w->context, module->program);
        free(module);
    }
    if (w->allocations != NULL)
        record_violation("a device was closed before its memory was released");
    if (w->queue != NULL)
        w->real->queue_destroy(w->context, w->queue);
    w->real->close(w->context);
    pthread_mutex_destroy(&w->lock);
    pthread_mutex_destroy(&w->uses_lock);
    free(w);
    forget_handle();
}

static bool faulty_queue_open(zk_outcome *outcome, void *context, void **queue)
{
    wrapper *w = context;
    const bool is_new = *queue == NULL;
    const bool opened =
        allowed(outcome, w, QUEUE_FAULT) && w->real->queue_open(outcome, w->context, queue);

    count_handle(opened && is_new);
    return opened;
}

/* It waits even to fail, since the real device is still at work. */
static bool faulty_queue_wait(zk_outcome *outcome, void *context, void *queue)
{
    wrapper *w = context;
    const uint64_t last = w->use_count;
    const bool waited = w->real->queue_wait(outcome, w->context, queue);

    forget_uses(w, queue, 0, last);
    return waited && allowed(outcome, w, PASSING_LOSS);
}

static void faulty_queue_destroy(void *context, void *queue)
{
    const wrapper *w = context;

    w->real->queue_destroy(w->context, queue);
    forget_handle();
}

static bool faulty_allocate(zk_outcome *outcome, void *context, zk_memory *memory, uint64_t bytes)
{
    if (add(&bytes_held, 0) + zk_smaller(bytes, INT64_MAX) > add(&capacity, 0))
        return zk_fail(outcome, ZKILN_ERR_MEMORY, "the test backend has no %" PRIu64 " bytes",
                       bytes);
    if (!allowed(outcome, context, ALLOCATION_FAULT) ||
        !guarded_allocate(outcome, context, memory, bytes))
        return false;
    add(&bytes_held, bytes);
    return count_handle(true);
}

static bool faulty_accept(zk_outcome *outcome, void *context, zk_memory memory, uint64_t bytes)
{
    wrapper *w = context;

    return w->real->accept(outcome, w->context, memory, bytes) &&
           (bytes <= guarded_extent(w, memory) ||
            zk_refuse(outcome, "bytes: they reach into a guard zone"));
}

static zk_location faulty_locate(void *context, zk_memory memory)
{
    const wrapper *w = context;

    return w->real->locate(w->context, memory);
}

static void faulty_release(void *context, zk_memory memory)
{
    forget_uses(context, NULL, memory, UINT64_MAX);
    add(&bytes_held, -guarded_release(context, memory));
    forget_handle();
}

static bool faulty_pin(zk_outcome *outcome, void *context, zk_pinned *pinned)
{
    wrapper *w = context;

    if (!allowed(outcome, w, PINNING_FAULT) || !w->real->pin(outcome, w->context, pinned))
        return false;
    add(&pinned_bytes, pinned->bytes);
    return count_handle(true);
}

static void faulty_unpin(void *context, const zk_pinned *pinned)
{
    const wrapper *w = context;

    w->real->unpin(w->context, pinned);
    add(&pinned_bytes, -pinned->bytes);
    forget_handle();
}

static bool faulty_upload(zk_outcome *outcome, void *context, void *queue, zk_memory to,
                          uint64_t offset, const void *from, uint64_t bytes)
{
    wrapper *w = context;

    note_use(w, queue, to, true);
    return allowed(outcome, w, COPY_FAULT) &&
           w->real->upload(outcome, w->context, queue, to, offset, from, bytes);
}

static bool faulty_download(zk_outcome *outcome, void *context, void *queue, void *to,
                            zk_memory from, uint64_t offset, uint64_t bytes)
{
    wrapper *w = context;

    note_use(w, queue, from, false);
    return allowed(outcome, w, COPY_FAULT) &&
           w->real->download(outcome, w->context, queue, to, from, offset, bytes);
}

static bool faulty_copy(zk_outcome *outcome, void *context, void *queue, zk_memory to,
                        uint64_t to_offset, zk_memory from, uint64_t from_offset, uint64_t bytes)
{
    wrapper *w = context;

    note_use(w, queue, from, false);
    note_use(w, queue, to, true);
    return allowed(outcome, w, COPY_FAULT) &&
           w->real->copy(outcome, w->context, queue, to, to_offset, from, from_offset, bytes);
}

static bool faulty_fill(zk_outcome *outcome, void *context, void *queue, zk_memory memory,
                        uint32_t word, uint64_t bytes)
{
    wrapper *w = context;

    note_use(w, queue, memory, true);
    return allowed(outcome, w, FILL_FAULT) &&
           w->real->fill(outcome, w->context, queue, memory, word, bytes);
}

/* The run time loads one module at a time. */
static bool faulty_module_load(zk_outcome *outcome, void *context, void **program, zk_module name)
{
    wrapper *w = context;
    struct kept_module *module = w->modules;

    if (!allowed(outcome, w, LOAD_FAULT))
        return false;
    while (module != NULL && (strcmp(module->name.source, name.source) != 0 ||
                              strcmp(module->name.instance, name.instance) != 0))
        module = module->next;
    if (module == NULL) {
        module = calloc(1, sizeof *module);
        if (module == NULL || !w->real->module_load(outcome, w->context, &module->program, name)) {
            free(module);
            return zk_fail(outcome, ZKILN_ERR_MEMORY, "the test backend is out of memory");
        }
        module->name = name;
        module->next = w->modules;
        w->modules = module;
    }
    *program = module->program;
    return count_handle(true);
}

static void faulty_module_unload(void *context, void *program)
{
    (void)context, (void)program;
    forget_handle();
}

static bool faulty_kernel_load(zk_outcome *outcome, void *context, void **loaded, void *program,
                               const char *name)
{
    wrapper *w = context;
    kernel *k = zk_allocate(outcome, 1, sizeof *k);

    if (k == NULL || !allowed(outcome, w, LOAD_FAULT) ||
        !w->real->kernel_load(outcome, w->context, &k->handle, program, name)) {
        free(k);
        return false;
    }
    k->real = w->real;
    *loaded = k;
    return count_handle(true);
}

static void faulty_kernel_unload(void *loaded)
{
    kernel *k = loaded;

    k->real->kernel_unload(k->handle);
    free(k);
    forget_handle();
}

static bool faulty_launch(zk_outcome *outcome, void *context, void *queue, void *loaded,
                          uint32_t groups, const zk_argument *arguments, uint32_t count)
{
    wrapper *w = context;

    /* A number of the same size as a handle is not likely to equal one. */
    for (uint32_t i = 0; i < count; i++)
        if (arguments[i].value != NULL && arguments[i].size == sizeof(zk_memory)) {
            zk_memory memory;

            memcpy(&memory, arguments[i].value, sizeof memory);
            note_use(w, queue, memory, false);
        }
    return allowed(outcome, w, LAUNCH_FAULT) &&
           w->real->launch(outcome, w->context, queue, ((const kernel *)loaded)->handle, groups,
                           arguments, count);
}

static const zk_backend faulty_backend = {
    .open = faulty_open,
    .close = faulty_close,
    .queue_open = faulty_queue_open,
    .queue_wait = faulty_queue_wait,
    .queue_destroy = faulty_queue_destroy,
    .allocate = faulty_allocate,
    .accept = faulty_accept,
    .locate = faulty_locate,
    .release = faulty_release,
    .pin = faulty_pin,
    .unpin = faulty_unpin,
    .upload = faulty_upload,
    .download = faulty_download,
    .copy = faulty_copy,
    .fill = faulty_fill,
    .module_load = faulty_module_load,
    .module_unload = faulty_module_unload,
    .kernel_load = faulty_kernel_load,
    .kernel_unload = faulty_kernel_unload,
    .launch = faulty_launch,
};

zkiln_device *wrapped_zk_device_create(zk_outcome *outcome, const zk_backend *backend,
                                       uint32_t index, const zkiln_device_info *info,
                                       uint64_t memory_budget)
{
    opening.real = backend;
    opening.info = *info;
    return original_zk_device_create(outcome, &faulty_backend, index, info, memory_budget);
}

void revive(zkiln_device *device)
{
    ((wrapper *)device->context)->lost = false;
    device->lost = false;
}

void forget_everything(zkiln_device *device)
{
    zkiln_device_trim(device);
    zk_kernels_unload(device);
}
