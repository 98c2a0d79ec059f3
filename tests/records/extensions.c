/* `ext_mul` and `ext_eval` records: arithmetic in the quartic extensions. */
#include "replay.h"

enum { DEGREE = 4, WORD_BYTES = 4, ELEMENT_BYTES = DEGREE * WORD_BYTES };

static zkiln_field read_extension(record *r)
{
    static const char *const bases[] = {"koalabear", "babybear"};

    return read_choice(r, bases, COUNT_OF(bases)) == 0 ? ZKILN_KOALABEAR_QUARTIC
                                                       : ZKILN_BABYBEAR_QUARTIC;
}

static zkiln_view read_elements(record *r, size_t count)
{
    return zkiln_host_view(read_items(r, count * DEGREE, WORD_BYTES), count, ZKILN_FORM_PLAIN);
}

void replay_ext_mul(replay *run, record *r)
{
    const zkiln_field field = read_extension(r);
    const zkiln_view a = read_elements(r, 1);
    const zkiln_view b = read_elements(r, 1);
    const zkiln_view product = zkiln_host_view(scope_alloc(ELEMENT_BYTES), 1, ZKILN_FORM_PLAIN);

    require_ok(
        r, zkiln_field_map(run->device, field, ZKILN_FIELD_MUL, product, a, b, NULL, &r->error));
    require_bytes(r, "the product", product.data, read_elements(r, 1).data, ELEMENT_BYTES);
}

void replay_ext_eval(replay *run, record *r)
{
    const zkiln_field field = read_extension(r);
    const size_t length = read_count(r);
    const zkiln_matrix polynomial = {read_elements(r, length), length, 1,
                                     .major = ZKILN_COLUMN_MAJOR};
    const zkiln_view point = read_elements(r, 1);
    const zkiln_view value = zkiln_host_view(scope_alloc(ELEMENT_BYTES), 1, ZKILN_FORM_PLAIN);

    require_ok(r, zkiln_polynomial_evaluate(run->device, field, value, polynomial, point, NULL,
                                            &r->error));
    require_bytes(r, "the value", value.data, read_elements(r, 1).data, ELEMENT_BYTES);
}
