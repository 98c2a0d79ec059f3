#include "src/runtime/view.h"

#define MAX_ITEMS (UINT64_C(1) << 48)

zkiln_view zkiln_host_view(const void *data, uint64_t count, zkiln_form form)
{
    return (zkiln_view){
        .data = (void *)data, .count = count, .place = ZKILN_PLACE_HOST, .form = form};
}

zkiln_view zkiln_buffer_view(zkiln_buffer *buffer, uint64_t offset, uint64_t count, zkiln_form form)
{
    return (zkiln_view){.data = buffer,
                        .offset = offset,
                        .count = count,
                        .place = ZKILN_PLACE_BUFFER,
                        .form = form};
}

const char *zkiln_form_name(zkiln_form form)
{
    static const char *const names[] = {
        [ZKILN_FORM_BYTES] = "bytes",
        [ZKILN_FORM_PLAIN] = "plain",
        [ZKILN_FORM_MONTGOMERY] = "montgomery",
        [ZKILN_FORM_AFFINE] = "mem-affine",
        [ZKILN_FORM_FLAG01] = "mem-flag01",
        [ZKILN_FORM_FLAG00] = "mem-flag00",
        [ZKILN_FORM_PACKED01] = "mem-packed01",
        [ZKILN_FORM_JACOBIAN] = "mem-jacobian",
        [ZKILN_FORM_HOMOGENEOUS] = "mem-homogeneous",
        [ZKILN_FORM_XYZZ] = "mem-xyzz",
        [ZKILN_FORM_PLAIN_AFFINE] = "plain-affine",
        [ZKILN_FORM_ZCASH_C] = "zcash-c",
        [ZKILN_FORM_ZCASH_U] = "zcash-u",
        [ZKILN_FORM_GNARK_C] = "gnark-c",
        [ZKILN_FORM_GNARK_U] = "gnark-u",
        [ZKILN_FORM_SNARKJS_C] = "snarkjs-c",
        [ZKILN_FORM_ARK_C] = "ark-c",
        [ZKILN_FORM_ARK_U] = "ark-u",
        [ZKILN_FORM_SNARKVM_U] = "snarkvm-u",
    };
    return (size_t)form < ZK_COUNT(names) ? names[form] : NULL;
}

void zk_refuse_form(zk_outcome *outcome, const char *name, zkiln_form form, const char *wanted)
{
    const char *given = zkiln_form_name(form);
    zk_record(outcome, ZKILN_ERR_ARGUMENT, "%s: the form must be %s, and is %s", name, wanted,
              given       ? given
              : form == 0 ? "not set"
                          : "unknown");
}

/* Checks that the items lie within the memory that the view names. */
static bool check_place(zk_outcome *outcome, const zkiln_device *device, const char *name,
                        const zkiln_view *view)
{
    if (view->place != ZKILN_PLACE_HOST && view->place != ZKILN_PLACE_BUFFER)
        return zk_refuse(outcome, "%s: the place must be host memory or a buffer", name);
    uint64_t end = view->offset;
    uint64_t last;
    if (view->count > 0 && (__builtin_mul_overflow(view->count - 1, view->stride, &last) ||
                            __builtin_add_overflow(end, last, &end) ||
                            __builtin_add_overflow(end, view->size, &end) || end > INT64_MAX))
        return zk_refuse(outcome, "%s: the items pass the end of the address space", name);
    if (view->place == ZKILN_PLACE_HOST)
        return view->count == 0 || view->size == 0 || zk_require(outcome, view->data, name);

    const zkiln_buffer *buffer = view->data;
    if (!zk_require(outcome, buffer, name))
        return false;
    if (buffer->device != device)
        return zk_refuse(outcome, "%s: the buffer is not of the call's device", name);
    return end <= buffer->bytes ||
           zk_refuse(outcome, "%s: the items end at byte %" PRIu64 " of a buffer of %" PRIu64, name,
                     end, buffer->bytes);
}

zk_operand zk_operand_of(zk_outcome *outcome, const zkiln_device *device, const char *name,
                         zkiln_view view, uint32_t access, uint64_t size)
{
    zk_require_zeros(outcome, view.reserved, sizeof view.reserved, name);
    if (view.size != 0 && view.size != size)
        zk_record(outcome, ZKILN_ERR_ARGUMENT,
                  "%s: the size is %" PRIu64 ", but an item has %" PRIu64 " bytes", name, view.size,
                  size);
    if (view.stride != 0 && view.stride < size)
        zk_record(outcome, ZKILN_ERR_ARGUMENT,
                  "%s: the stride is %" PRIu64 ", but an item has %" PRIu64 " bytes", name,
                  view.stride, size);
    if (view.count > MAX_ITEMS)
        zk_record(outcome, ZKILN_ERR_ARGUMENT,
                  "%s: the count is %" PRIu64 ", and the limit is 2^48", name, view.count);
    view.size = size;
    view.stride = view.stride ? view.stride : size;
    if (!zk_ok(outcome) || !check_place(outcome, device, name, &view))
        return (zk_operand){0};
    return (zk_operand){.name = name, .view = view, .access = access, .per_item = 1, .rows = 1};
}

zk_operand zk_operand_in_form(zk_outcome *outcome, const zkiln_device *device, const char *name,
                              zkiln_view view, uint32_t access, uint64_t size, zkiln_form form)
{
    if (view.form != form)
        zk_refuse_form(outcome, name, view.form, zkiln_form_name(form));
    return zk_operand_of(outcome, device, name, view, access, size);
}

zk_operand zk_operand_of_elements(zk_outcome *outcome, const zkiln_device *device, const char *name,
                                  zkiln_view view, uint32_t access, uint64_t size)
{
    if (view.form != ZKILN_FORM_PLAIN && view.form != ZKILN_FORM_MONTGOMERY)
        zk_refuse_form(outcome, name, view.form, "plain or montgomery");
    return zk_operand_of(outcome, device, name, view, access, size);
}

zk_operand zk_operand_of_matrix(zk_outcome *outcome, const zkiln_device *device, const char *name,
                                const zkiln_matrix *matrix, uint32_t access, uint64_t size)
{
    uint64_t count;
    zk_require_zeros(outcome, matrix->reserved, sizeof matrix->reserved, name);
    if (matrix->major != ZKILN_ROW_MAJOR && matrix->major != ZKILN_COLUMN_MAJOR)
        zk_record(outcome, ZKILN_ERR_ARGUMENT,
                  "%s: `major` must be ZKILN_ROW_MAJOR or ZKILN_COLUMN_MAJOR", name);
    if (__builtin_mul_overflow(matrix->height, matrix->width, &count) ||
        count != matrix->elements.count)
        zk_record(outcome, ZKILN_ERR_ARGUMENT,
                  "%s: the count is %" PRIu64 ", for %" PRIu64 " rows of %" PRIu64 " elements",
                  name, matrix->elements.count, matrix->height, matrix->width);
    zk_operand operand =
        zk_operand_of_elements(outcome, device, name, matrix->elements, access, size);
    if (matrix->major == ZKILN_ROW_MAJOR || matrix->width == 0)
        operand.per_item = matrix->width;
    else
        operand.rows = matrix->width;
    return operand;
}

zk_operand zk_operand_of_buffer(zk_outcome *outcome, const zkiln_device *device, const char *name,
                                zkiln_buffer *buffer)
{
    const zkiln_view bytes = zkiln_buffer_view(buffer, 0, buffer->bytes, ZKILN_FORM_BYTES);
    zk_operand operand = zk_operand_of(outcome, device, name, bytes, ZK_READ, 1);
    operand.per_item = 0;
    return operand;
}

bool zk_require_count(zk_outcome *outcome, const zk_operand *operand, uint64_t count)
{
    return zk_ok(outcome) &&
           (operand->view.count == count ||
            zk_refuse(outcome, "%s: the count is %" PRIu64 ", and must be %" PRIu64, operand->name,
                      operand->view.count, count));
}

uint64_t zk_operand_extent(const zk_operand *operand)
{
    const zkiln_view *view = &operand->view;
    return view->count ? (view->count - 1) * view->stride + view->size : 0;
}

static zk_location location_of(const zk_operand *operand)
{
    return zk_on_host(operand) ? (zk_location){0, (uintptr_t)operand->view.data}
                               : ((const zkiln_buffer *)operand->view.data)->location;
}

/* Where the first item lies within the whole. */
static uint64_t position(const zk_operand *operand)
{
    return location_of(operand).offset + operand->view.offset;
}

static bool in_same_memory(const zk_operand *a, const zk_operand *b)
{
    return a->name && b->name && a->view.place == b->view.place &&
           location_of(a).whole == location_of(b).whole;
}

/* Of operands in the same memory. */
static bool have_one_handle(const zk_operand *a, const zk_operand *b)
{
    return zk_on_host(a) || zkiln_buffer_native(a->view.data) == zkiln_buffer_native(b->view.data);
}

static bool claims_collide(zk_location a, zk_location b)
{
    return zk_larger(a.offset, b.offset) <
           zk_smaller(a.offset + a.claimed_bytes, b.offset + b.claimed_bytes);
}

bool zk_operands_overlap(const zk_operand *a, const zk_operand *b)
{
    if (!in_same_memory(a, b))
        return false;
    if (!have_one_handle(a, b) && claims_collide(location_of(a), location_of(b)))
        return true;
    const zk_operand *lower = position(a) <= position(b) ? a : b;
    const zk_operand *upper = lower == a ? b : a;
    const uint64_t gap = position(upper) - position(lower);
    if (gap >= zk_operand_extent(lower) || zk_operand_extent(upper) == 0)
        return false;

    /* Two members of an array of structs are interleaved, and yet apart. */
    const uint64_t stride = lower->view.stride;
    return stride != upper->view.stride || gap % stride < lower->view.size ||
           gap % stride + upper->view.size > stride;
}

bool zk_operands_coincide(const zk_operand *a, const zk_operand *b)
{
    /* A kernel can work in place only through one handle. */
    return in_same_memory(a, b) && have_one_handle(a, b) && position(a) == position(b) &&
           a->view.count == b->view.count && a->view.stride == b->view.stride &&
           a->view.size == b->view.size;
}

zk_layout zk_operand_layout(const zk_operand *operand)
{
    const zkiln_view *view = &operand->view;
    return (zk_layout){
        .offset = view->offset,
        .stride = view->stride,
        .size = (uint32_t)view->size,
        .montgomery = view->form >= ZKILN_FORM_MONTGOMERY && view->form <= ZKILN_FORM_XYZZ,
    };
}

zk_host_items zk_operand_host_items(const zk_operand *operand, uint64_t first, uint64_t count)
{
    const zkiln_view *view = &operand->view;
    return (zk_host_items){
        .start = view->data ? (uint8_t *)view->data + view->offset + first * view->stride : NULL,
        .size = view->size,
        .count = count,
        .stride = view->stride,
        .rows = operand->rows,
        .row_pitch = view->count / operand->rows * view->stride,
    };
}
