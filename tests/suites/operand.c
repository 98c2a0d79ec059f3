#include "operand.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { RUBBISH = 0xa5 };

typedef enum memory_kind { HOST, PINNED, GUARDED, BUFFER } memory_kind;

static const struct layout {
    memory_kind memory;
    size_t before, between, after;
} LAYOUTS[PLACEMENT_COUNT] = {
    [IN_HOST] = {HOST, 0, 0, 16},
    [IN_BUFFER] = {BUFFER, 0, 0, 0},
    [IN_PINNED] = {PINNED, 8, 0, 16},
    [AT_PAGE_END] = {GUARDED, 1, 0, 0},
    [IN_BUFFER_AT_OFFSET] = {BUFFER, 8, 0, 256},
    [IN_HOST_STRIDED] = {GUARDED, 8, 24, 0},
    [IN_BUFFER_ODD] = {BUFFER, 5, 3, 0},
    [IN_PINNED_STRIDED] = {PINNED, 0, 8, 0},
    [IN_BUFFER_STRIDED] = {BUFFER, 16, 16, 16},
    [IN_HOST_ODD] = {HOST, 3, 7, 16},
};

typedef struct region {
    void *start;
    size_t bytes;
    zkiln_device *device;
} region;

placement nth_placement(size_t n)
{
    return (placement)(n % PLACEMENT_COUNT);
}

bool is_in_buffer(placement where)
{
    return LAYOUTS[where].memory == BUFFER;
}

zkiln_buffer *new_buffer(uint64_t bytes)
{
    zkiln_buffer *buffer;

    expect_ok(zkiln_buffer_create(test_device, &buffer, bytes, &test_error));
    scope_own_buffer(buffer);
    return buffer;
}

zkiln_view host_bytes(const void *data, uint64_t count)
{
    return zkiln_host_view(data, count, ZKILN_FORM_BYTES);
}

zkiln_view buffer_bytes(zkiln_buffer *buffer, uint64_t offset, uint64_t count)
{
    return zkiln_buffer_view(buffer, offset, count, ZKILN_FORM_BYTES);
}

uint8_t *random_bytes(size_t count)
{
    uint8_t *bytes = scope_alloc(count);

    random_fill(bytes, count);
    return bytes;
}

static void release_pinned(void *pinned)
{
    zkiln_pinned_release(((region *)pinned)->device, ((region *)pinned)->start);
}

static void *new_pinned(size_t bytes)
{
    region *pinned = SCOPE_ARRAY(region, 1);

    pinned->device = test_device;
    expect_ok(zkiln_pinned_alloc(test_device, &pinned->start, bytes, &test_error));
    scope_defer(release_pinned, pinned);
    return pinned->start;
}

static void unmap(void *mapping)
{
    munmap(((region *)mapping)->start, ((region *)mapping)->bytes);
}

static void *new_guarded(size_t bytes)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    region *mapping = SCOPE_ARRAY(region, 1);

    mapping->bytes = (bytes / page + 2) * page;
    mapping->start =
        mmap(NULL, mapping->bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    expect(mapping->start != MAP_FAILED);
    scope_defer(unmap, mapping);

    uint8_t *guard = (uint8_t *)mapping->start + mapping->bytes - page;
    expect(mprotect(guard, page, PROT_NONE) == 0);
    return guard - bytes;
}

static uint8_t *new_host_memory(memory_kind memory, size_t bytes)
{
    if (memory == PINNED)
        return new_pinned(bytes);
    return memory == GUARDED ? new_guarded(bytes) : scope_alloc(bytes);
}

static size_t item_offset(const operand *source, size_t index)
{
    const zkiln_view *view = &source->view;

    return view->offset + index * (view->stride != 0 ? view->stride : source->item_bytes);
}

/* Makes `image` all the bytes of an operand with these items. */
static void lay_out(uint8_t *image, const operand *shape, const uint8_t *items)
{
    memset(image, RUBBISH, shape->total_bytes);
    for (size_t i = 0; items != NULL && i < shape->view.count; i++)
        memcpy(image + item_offset(shape, i), items + i * shape->item_bytes, shape->item_bytes);
}

zkiln_status operand_store(const operand *target, const void *items, zkiln_error *error)
{
    const size_t total = target->total_bytes;

    if (target->view.place == ZKILN_PLACE_HOST) {
        lay_out(target->view.data, target, items);
        return ZKILN_OK;
    }

    uint8_t *image = malloc(total);
    if (image == NULL)
        return ZKILN_ERR_MEMORY;
    lay_out(image, target, items);

    const zkiln_status status =
        zkiln_copy(target->device, buffer_bytes(target->view.data, 0, total),
                   host_bytes(image, total), NULL, error);
    free(image);
    return status;
}

operand operand_new(placement where, zkiln_form form, const void *items, size_t count,
                    size_t item_bytes)
{
    const struct layout *layout = &LAYOUTS[where];
    const size_t stride = item_bytes + layout->between;
    const size_t span =
        count * item_bytes > 0 ? count * stride - layout->between : count * stride + 1;
    const size_t total = layout->before + span + layout->after;
    operand result = {layout->memory == BUFFER
                          ? zkiln_buffer_view(new_buffer(total), 0, count, form)
                          : zkiln_host_view(new_host_memory(layout->memory, total), count, form),
                      item_bytes, total, .device = test_device};

    result.view.offset = layout->before;
    result.view.stride = layout->between > 0 ? stride : 0;
    expect_ok(operand_store(&result, items, &test_error));
    return result;
}

static bool is_rubbish(const uint8_t *bytes, size_t count)
{
    return count == 0 || (bytes[0] == RUBBISH && memcmp(bytes, bytes + 1, count - 1) == 0);
}

/* Packs the items of an image, and tells whether all its other bytes are still rubbish. */
static bool take_items(uint8_t *items, const operand *shape, const uint8_t *image)
{
    const size_t bytes = shape->item_bytes;
    size_t checked = 0;
    bool intact = true;

    for (size_t i = 0; i < shape->view.count; i++) {
        const size_t start = item_offset(shape, i);

        intact &= is_rubbish(image + checked, start - checked);
        memcpy(items + i * bytes, image + start, bytes);
        checked = start + bytes;
    }
    return intact && is_rubbish(image + checked, shape->total_bytes - checked);
}

bool operand_load(uint8_t *items, const operand *source)
{
    const size_t total = source->total_bytes;

    if (source->view.place == ZKILN_PLACE_HOST)
        return take_items(items, source, source->view.data);

    uint8_t *image = calloc(total, 1);
    const bool intact =
        image != NULL &&
        zkiln_copy(source->device, host_bytes(image, total),
                   buffer_bytes(source->view.data, 0, total), NULL, NULL) == ZKILN_OK &&
        take_items(items, source, image);
    free(image);
    return intact;
}

uint8_t *operand_read(const operand *source)
{
    uint8_t *items = scope_alloc(source->view.count * source->item_bytes);

    if (!operand_load(items, source))
        fail_at(__FILE__, __LINE__, "an operand is unreadable, or has changed beside its items");
    return items;
}

void compare_items(const char *file, int line, const operand *source, const void *expected)
{
    const uint8_t *items = operand_read(source);
    const size_t bytes = source->item_bytes, count = source->view.count;

    if (expected == NULL && !is_rubbish(items, count * bytes))
        fail_at(file, line, "the output was written to");
    for (size_t i = 0; expected != NULL && i < count; i++)
        if (memcmp(items + i * bytes, (const uint8_t *)expected + i * bytes, bytes) != 0)
            fail_at(file, line, "item %zu of %zu is wrong", i, count);
}
