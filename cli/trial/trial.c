#include "trial.h"

#include <assert.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void trial_begin(trial *t, const job *work)
{
    /* No progress bar, since drawing it would be timed. */
    progress_begin_step("working");
    *t = (trial){.device = work->device, .options = {.cancel = work->options.cancel}};
}

void trial_end(trial *t)
{
    while (t->holding_count > 0) {
        const holding *last = &t->holdings[--t->holding_count];
        last->release(t, last->resource);
    }
    progress_end_step();
}

bool trial_ok(trial *t, zkiln_status status)
{
    t->status = status;
    return status == ZKILN_OK;
}

bool trial_expect(trial *t, bool holds, const char *format, ...)
{
    va_list values;

    if (holds)
        return true;
    va_start(values, format);
    vsnprintf(t->error.message, sizeof t->error.message, format, values);
    va_end(values);
    return false;
}

bool trial_expect_status(trial *t, zkiln_status status, zkiln_status wanted, const char *what)
{
    const bool is_answer = status == ZKILN_OK || status == ZKILN_NOT_FOUND ||
                           status == ZKILN_MORE || status == ZKILN_ERR_DATA;

    if (!is_answer)
        return trial_ok(t, status);
    return trial_expect(t, status == wanted, "%s: got \"%s\" in place of \"%s\"", what,
                        zkiln_status_name(status), zkiln_status_name(wanted));
}

bool trial_expect_items(trial *t, const char *what, const void *got, const void *wanted,
                        size_t count, size_t size)
{
    for (size_t i = 0; i < count; i++)
        if (memcmp((const char *)got + i * size, (const char *)wanted + i * size, size) != 0)
            return trial_expect(t, false, "%s: item %zu is wrong", what, i);
    return true;
}

/* Keeps what a call made, if it made anything. */
static void *hold(trial *t, zkiln_status status, void (*release)(trial *, void *), void *resource)
{
    if (!trial_ok(t, status))
        return NULL;
    assert(t->holding_count < MAX_HOLDINGS);
    t->holdings[t->holding_count++] = (holding){release, resource};
    return resource;
}

static void release_memory(trial *t, void *memory)
{
    (void)t;
    free(memory);
}

void *trial_memory(trial *t, uint64_t bytes)
{
    void *memory = calloc(bytes, 1);

    if (memory)
        return hold(t, ZKILN_OK, release_memory, memory);
    t->status = ZKILN_ERR_MEMORY;
    trial_expect(t, false, "the host has no %" PRIu64 " bytes to spare", bytes);
    return NULL;
}

static void release_pinned(trial *t, void *memory)
{
    zkiln_pinned_release(t->device, memory);
}

void *trial_pinned(trial *t, uint64_t bytes)
{
    void *memory = NULL;
    const zkiln_status status = zkiln_pinned_alloc(t->device, &memory, bytes, &t->error);

    return hold(t, status, release_pinned, memory);
}

static void release_buffer(trial *t, void *buffer)
{
    (void)t;
    zkiln_buffer_destroy(buffer);
}

zkiln_buffer *trial_buffer(trial *t, const void *contents, uint64_t bytes)
{
    zkiln_buffer *buffer = NULL;
    const zkiln_status status = zkiln_buffer_create(t->device, &buffer, bytes, &t->error);

    if (!hold(t, status, release_buffer, buffer))
        return NULL;
    return !contents || trial_write(t, buffer, 0, contents, bytes) ? buffer : NULL;
}

bool trial_write(trial *t, zkiln_buffer *to, uint64_t offset, const void *from, uint64_t bytes)
{
    return trial_ok(t, zkiln_copy(t->device, zkiln_buffer_view(to, offset, bytes, ZKILN_FORM_BYTES),
                                  zkiln_host_view(from, bytes, ZKILN_FORM_BYTES), &t->options,
                                  &t->error));
}

bool trial_read(trial *t, void *to, zkiln_buffer *from, uint64_t offset, uint64_t bytes)
{
    return trial_ok(t, zkiln_copy(t->device, zkiln_host_view(to, bytes, ZKILN_FORM_BYTES),
                                  zkiln_buffer_view(from, offset, bytes, ZKILN_FORM_BYTES),
                                  &t->options, &t->error));
}

bool trial_repeat(trial *t, zkiln_view all, uint64_t start)
{
    bool copied = true;

    for (uint64_t done = start; copied && done < all.count; done *= 2) {
        zkiln_view from = all, to = all;
        from.count = to.count = done < all.count - done ? done : all.count - done;
        to.offset = done;
        copied = trial_ok(t, zkiln_copy(t->device, to, from, &t->options, &t->error));
    }
    return copied;
}

uint64_t trial_sample_index(uint64_t count, size_t sample, size_t samples)
{
    return (count - 1) * sample / (samples - 1);
}

bool trial_check_sample(trial *t, zkiln_buffer *results, uint64_t index, const void *wanted,
                        size_t size)
{
    static const uint8_t rubbish[MAX_SAMPLE_BYTES] = {1};
    uint8_t result[MAX_SAMPLE_BYTES];

    assert(size <= sizeof result);
    return trial_read(t, result, results, index * size, size) &&
           trial_expect(t, memcmp(result, wanted, size) == 0, "result %" PRIu64 " is wrong",
                        index) &&
           trial_write(t, results, index * size, rubbish, size);
}

static void release_hasher(trial *t, void *hasher)
{
    (void)t;
    zkiln_poseidon_destroy(hasher);
}

zkiln_poseidon *trial_hasher(trial *t, zkiln_device *device, const zkiln_poseidon_params *params)
{
    zkiln_poseidon *hasher = NULL;
    const zkiln_status status = zkiln_poseidon_create(device, &hasher, params, &t->error);

    return hold(t, status, release_hasher, hasher);
}

static void release_bases(trial *t, void *bases)
{
    (void)t;
    zkiln_bases_destroy(bases);
}

zkiln_bases *trial_bases(trial *t, zkiln_group group, zkiln_view points, uint64_t table_bytes)
{
    zkiln_bases *bases = NULL;
    const zkiln_status status =
        zkiln_bases_prepare(t->device, &bases, group, points, table_bytes, &t->options, &t->error);

    return hold(t, status, release_bases, bases);
}

static void release_device(trial *t, void *device)
{
    (void)t;
    zkiln_device_close(device);
}

static bool reopen(trial *t, const zkiln_member *members, uint32_t count, uint64_t budget)
{
    const zkiln_device_options options = {.memory_budget = budget};
    char list[ZKILN_MAX_MEMBERS * sizeof members->info.spec];
    zkiln_device *device = NULL;

    for (uint32_t i = 0, used = 0; i < count; i++)
        used += (uint32_t)snprintf(list + used, sizeof list - used, "%s%s", i ? "," : "",
                                   members[i].info.spec);

    const zkiln_status status = zkiln_device_open(&device, list, &options, &t->error);
    if (!hold(t, status, release_device, device))
        return false;
    t->device = device;
    return true;
}

bool trial_limit_memory(trial *t, uint64_t budget)
{
    zkiln_member members[ZKILN_MAX_MEMBERS];

    return reopen(t, members, zkiln_device_members(t->device, members, ZKILN_MAX_MEMBERS), budget);
}

bool trial_pair_device(trial *t)
{
    const zkiln_member member = {.info = *zkiln_device_describe(t->device)};

    return reopen(t, (zkiln_member[]){member, member}, 2, 0);
}
