#include "curve_model.h"

#include "../report.h"

enum { X, Y };

/* An element of Fq2; on G1, c[1] is 0. */
typedef struct coordinate {
    bigint c[2];
} coordinate;

typedef struct curve {
    const zkiln_field_info *field;
    size_t degree;
    size_t coordinate_bytes;
    uint64_t minus_u_squared; /* Fq2 is Fq[u] */
} curve;

static curve curve_of(zkiln_group group)
{
    const zkiln_group_info *info = zkiln_group_describe(group);
    const zkiln_field_info *field = zkiln_field_describe(info->base_field);

    return (curve){field, info->degree, (size_t)info->degree * field->bytes,
                   info->base_field == ZKILN_BLS12_377_FQ ? 5 : 1};
}

static coordinate load(const curve *e, const uint8_t *point, size_t index)
{
    const uint8_t *bytes = point + index * e->coordinate_bytes;
    coordinate value = {0};

    for (size_t i = 0; i < e->degree; i++)
        value.c[i] = bigint_load(bytes + i * e->field->bytes, e->field->bytes);
    return value;
}

static void store(const curve *e, uint8_t *point, size_t index, coordinate value)
{
    uint8_t *bytes = point + index * e->coordinate_bytes;

    for (size_t i = 0; i < e->degree; i++)
        bigint_store(bytes + i * e->field->bytes, e->field->bytes, value.c[i]);
}

static coordinate constant(uint64_t value)
{
    return (coordinate){{bigint_of(value), bigint_of(0)}};
}

/* The order that decides which y is the larger. */
static int compare(coordinate a, coordinate b)
{
    const int order = bigint_compare(a.c[1], b.c[1]);

    return order != 0 ? order : bigint_compare(a.c[0], b.c[0]);
}

static coordinate add(const curve *e, coordinate a, coordinate b)
{
    return (coordinate){
        {modular_add(e->field, a.c[0], b.c[0]), modular_add(e->field, a.c[1], b.c[1])}};
}

static coordinate sub(const curve *e, coordinate a, coordinate b)
{
    return (coordinate){
        {modular_sub(e->field, a.c[0], b.c[0]), modular_sub(e->field, a.c[1], b.c[1])}};
}

static coordinate mul(const curve *e, coordinate a, coordinate b)
{
    const zkiln_field_info *f = e->field;
    const bigint high =
        modular_mul(f, modular_mul(f, a.c[1], b.c[1]), bigint_of(e->minus_u_squared));

    return (coordinate){
        {modular_sub(f, modular_mul(f, a.c[0], b.c[0]), high),
         modular_add(f, modular_mul(f, a.c[0], b.c[1]), modular_mul(f, a.c[1], b.c[0]))}};
}

/* For the slope s = rise / run: x1 + x2 + x3 = s^2 and y1 + y3 = s (x1 - x3). Both are multiplied
 * through by the run, so nothing is inverted. */
bool model_is_sum(zkiln_group group, const uint8_t *a, const uint8_t *b, const uint8_t *sum)
{
    const curve model = curve_of(group), *e = &model;
    const coordinate x1 = load(e, a, X), x2 = load(e, b, X), x3 = load(e, sum, X);
    const coordinate y1 = load(e, a, Y), y2 = load(e, b, Y), y3 = load(e, sum, Y);
    const bool tangent = compare(x1, x2) == 0;
    const coordinate rise = tangent ? mul(e, constant(3), mul(e, x1, x1)) : sub(e, y2, y1);
    const coordinate run = tangent ? add(e, y1, y2) : sub(e, x2, x1);

    return compare(run, constant(0)) != 0 &&
           compare(mul(e, add(e, add(e, x1, x2), x3), mul(e, run, run)), mul(e, rise, rise)) == 0 &&
           compare(mul(e, add(e, y1, y3), run), mul(e, rise, sub(e, x1, x3))) == 0;
}

void model_negate(zkiln_group group, uint8_t *negative, const uint8_t *point)
{
    const curve e = curve_of(group);

    store(&e, negative, X, load(&e, point, X));
    store(&e, negative, Y, sub(&e, constant(0), load(&e, point, Y)));
}

typedef struct serialization {
    bool big_endian;
    uint8_t flags[2]; /* for the smaller y and for the larger */
} serialization;

static serialization serialization_of(zkiln_form form)
{
    static const serialization table[] = {
        [ZKILN_FORM_ZCASH_C] = {true, {0x80, 0xa0}}, [ZKILN_FORM_ZCASH_U] = {true, {0, 0}},
        [ZKILN_FORM_GNARK_C] = {true, {0x80, 0xc0}}, [ZKILN_FORM_GNARK_U] = {true, {0, 0}},
        [ZKILN_FORM_SNARKJS_C] = {true, {0, 0x80}},  [ZKILN_FORM_ARK_C] = {false, {0, 0x80}},
        [ZKILN_FORM_ARK_U] = {false, {0, 0x80}}};

    return form < COUNT_OF(table) ? table[form] : (serialization){false, {0, 0}};
}

static void reverse(uint8_t *bytes, size_t count)
{
    for (size_t low = 0, high = count - 1; low < high; low++, high--) {
        const uint8_t byte = bytes[low];
        bytes[low] = bytes[high];
        bytes[high] = byte;
    }
}

size_t model_encode(zkiln_group group, zkiln_form form, uint8_t *encoded, const uint8_t *point)
{
    const curve e = curve_of(group);
    const serialization rules = serialization_of(form);
    const bool in_memory = form < ZKILN_FORM_PLAIN_AFFINE;
    const bigint factor = in_memory ? modular_to_montgomery(e.field, bigint_of(1)) : bigint_of(1);
    const size_t coordinates = zkiln_point_bytes(group, form) == e.coordinate_bytes ? 1 : 2;
    const size_t size = coordinates * e.coordinate_bytes;
    const coordinate y = load(&e, point, Y);

    for (size_t i = 0; i < coordinates; i++) {
        store(&e, encoded, i, mul(&e, load(&e, point, i), (coordinate){{factor, bigint_of(0)}}));
        if (rules.big_endian)
            reverse(encoded + i * e.coordinate_bytes, e.coordinate_bytes);
    }
    encoded[rules.big_endian ? 0 : size - 1] |=
        rules.flags[compare(y, sub(&e, constant(0), y)) > 0];
    return size;
}

void model_rescale(zkiln_group group, zkiln_form form, uint8_t *points, size_t count)
{
    /* What doubling Z does to each coordinate. */
    static const uint8_t factors[][4] = {[ZKILN_FORM_JACOBIAN] = {4, 8, 2},
                                         [ZKILN_FORM_HOMOGENEOUS] = {2, 2, 2},
                                         [ZKILN_FORM_XYZZ] = {4, 8, 4, 8}};
    const curve e = curve_of(group);

    if (form >= COUNT_OF(factors))
        return;
    for (; count-- > 0; points += zkiln_point_bytes(group, form))
        for (size_t i = 0; i < COUNT_OF(factors[form]) && factors[form][i]; i++)
            store(&e, points, i, mul(&e, load(&e, points, i), constant(factors[form][i])));
}
