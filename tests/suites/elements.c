#include "elements.h"

element *random_vector(tower field, size_t count)
{
    element *values = SCOPE_ARRAY(element, count);

    for (size_t i = 0; i < count; i++) {
        const size_t kind = random_below(16);

        for (unsigned j = 0; kind != 0 && j < field.degree; j++)
            values[i].c[j] =
                kind == 1 ? field_from_int(field.base, -1) : random_element(field.base);
    }
    return values;
}

uint8_t *encode_vector(tower field, zkiln_form form, const element *values, size_t count)
{
    uint8_t *bytes = scope_alloc(count * field.bytes);

    for (size_t i = 0; i < count; i++)
        field_encode(field.base, form, bytes + i * field.bytes, values[i].c, field.degree);
    return bytes;
}

/* Adds p to a stored integer as often as that fits. */
static void unreduce(const model_field *field, uint8_t *stored)
{
    for (number next = number_add(number_load(stored, field->bytes), field->modulus);
         number_compare(next, number_load(stored, field->bytes)) > 0 &&
         number_bit_length(next) <= 8 * field->bytes;
         next = number_add(next, field->modulus))
        number_store(stored, field->bytes, next);
}

operand vector_in(placement where, tower field, zkiln_form form, const element *values,
                  size_t count)
{
    uint8_t *bytes = values ? encode_vector(field, form, values, count) : NULL;

    for (size_t i = 0; bytes && i < count * field.degree; i += 3)
        unreduce(field.base, bytes + i * field.base->bytes);

    operand result = operand_new(where, form, bytes, count, field.bytes);
    result.view.size = field.bytes;
    return result;
}

tower field_or_base(tower field, size_t turn)
{
    return turn % 3 == 1 ? tower_of(field.base->id) : field;
}
