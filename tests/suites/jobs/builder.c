#include "builder.h"

void add_items(builder *b, role as, zkiln_form form, const uint8_t *items, size_t count,
               size_t item_bytes)
{
    const size_t index = b->made.operand_count++;

    b->made.operands[index] = as == RESULT
                                  ? operand_new(b->output_in, form, NULL, count, item_bytes)
                                  : operand_new(b->inputs_in, form, items, count, item_bytes);
    (as == RESULT ? b->made.expected : b->made.given)[index] = items;
}

void add_elements(builder *b, role as, const model_field *field, const number *values, size_t count)
{
    const zkiln_form form = nth_element_form(b->made.operand_count);

    add_items(b, as, form, encode_elements(field, form, values, count), count, field->bytes);
}

void add_placed(builder *b, operand input)
{
    b->made.given[b->made.operand_count] = operand_read(&input);
    b->made.operands[b->made.operand_count++] = input;
}

void *repeated(const builder *b, const void *period, size_t width, size_t item_bytes)
{
    const size_t bytes = width * item_bytes;
    uint8_t *items = scope_alloc(b->made.count * bytes);

    for (size_t i = 0; i < b->made.count; i++)
        memcpy(items + i * bytes, (const uint8_t *)period + i % PERIOD * bytes, bytes);
    return items;
}

void add_periodic(builder *b, role as, const model_field *field, const number *period, size_t width)
{
    const zkiln_form form = nth_element_form(b->made.operand_count);
    const uint8_t *encoded = encode_elements(field, form, period, PERIOD * width);

    add_items(b, as, form, repeated(b, encoded, width, field->bytes), b->made.count * width,
              field->bytes);
}

void allow_any_count(builder *b)
{
    b->made.any_count[b->made.operand_count - 1] = true;
}

unsigned round_count_up(builder *b)
{
    unsigned bits = 0;

    while ((size_t)1 << bits < b->made.count)
        bits++;
    b->made.count = (size_t)1 << bits;
    return bits;
}

void keep_on_device(builder *b)
{
    if (!is_in_buffer(b->output_in) && !is_in_buffer(b->inputs_in))
        b->inputs_in = IN_BUFFER;
}

const zkiln_options *reading_options(const job *j, const zkiln_options *options,
                                     zkiln_options *storage)
{
    *storage = (zkiln_options){.stream = options != NULL ? options->stream : NULL};
    return j->leaves_handle_unread || (options != NULL && options->estimate != NULL) ? NULL
                                                                                     : storage;
}

zkiln_matrix columns_of(const job *j, size_t index, size_t height, zkiln_major major)
{
    return (zkiln_matrix){view_of(j, index), height, j->count, .major = major};
}

zkiln_matrix rows_of(const job *j, size_t index, size_t width, zkiln_major major)
{
    return (zkiln_matrix){view_of(j, index), j->count, width, .major = major};
}
