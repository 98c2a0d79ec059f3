/* Point forms. Three bytes pick a group, a form and a point, and the rest flip bits of its
 * encoding: random bytes alone would never lie on a curve. */
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "src/curve/points.h"
#include "tests/fuzz/codec.h"
#include "tests/model/forms.h"

static point_converter *const converters[] = {
#define ZK_GROUP(instance, id, ...) [id] = convert_##instance,
#include "params/groups.def"
};

enum { ZERO_BYTES, AT_INFINITY, GENERATOR, NEGATED, DOUBLED, STARTS };

static zk_point_layout layout_of(zkiln_group group, zkiln_form form)
{
    static const zk_call call;
    const uint32_t bytes = zkiln_point_bytes(group, form);

    return zk_point_layout_of(
        &call, form,
        (zk_layout){.stride = bytes, .size = bytes, .montgomery = form_of(form)->in_memory});
}

static uint32_t decode(const model_group *group, zkiln_form form, model_point *point,
                       const uint8_t *encoded)
{
    const zk_point_layout plain = layout_of(group->id, ZKILN_FORM_PLAIN_AFFINE);
    const size_t degree = zkiln_group_describe(group->id)->degree;
    const size_t part = plain.items.size / (2 * degree);
    uint8_t bytes[ZKILN_MAX_POINT_BYTES];
    const uint32_t fault = converters[group->id](bytes, plain, encoded, layout_of(group->id, form));

    *point = POINT_AT_INFINITY;
    point->x.c0 = number_load(bytes, part);
    point->y.c0 = number_load(bytes + degree * part, part);
    if (degree == 2) {
        point->x.c1 = number_load(bytes + part, part);
        point->y.c1 = number_load(bytes + 3 * part, part);
    }
    return fault;
}

/* Whether the form has no second encoding of this point. */
static bool is_unique(zkiln_form form, model_point point)
{
    const model_form *traits = form_of(form);

    if (traits->coordinates > 2 || traits->flag_byte)
        return false;
    if (traits->big_endian || form == ZKILN_FORM_AFFINE || form == ZKILN_FORM_PLAIN_AFFINE)
        return true;
    return !point_is_infinity(point) && (traits->in_memory || traits->coordinates == 1);
}

static void check_accepted(const model_group *group, zkiln_form form, model_point point,
                           const uint8_t *encoded)
{
    const zk_point_layout layout = layout_of(group->id, form);
    uint8_t wanted[ZKILN_MAX_POINT_BYTES];
    uint8_t *written = malloc(layout.items.size);

    assert(point_is_infinity(point) || point_is_on_curve(group, point));
    point_encode(group, form, wanted, point);
    converters[group->id](written, layout, encoded, layout);
    assert(memcmp(written, wanted, layout.items.size) == 0);
    /* A point with y = 0 reads the same with either sign. */
    if (is_unique(form, point) &&
        (point_is_infinity(point) || !point_equal(point, point_negate(group, point))))
        assert(memcmp(encoded, wanted, layout.items.size) == 0);
    free(written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const model_group *group = group_of((zkiln_group)(1 + take_byte(&data, &size) % GROUP_COUNT));
    const zkiln_form form = (zkiln_form)(take_byte(&data, &size) % 32);
    const unsigned start = take_byte(&data, &size) % STARTS;
    const size_t bytes = zkiln_point_bytes(group->id, form);
    if (bytes == 0)
        return 0;

    const model_point g = group->generator;
    const model_point starts[STARTS] = {
        [GENERATOR] = g, [NEGATED] = point_negate(group, g), [DOUBLED] = point_add(group, g, g)};
    uint8_t *encoded = calloc(bytes, 1);
    bool intact = start != ZERO_BYTES;
    if (intact)
        point_encode_untidy(group, form, encoded, starts[start], g.y);
    for (size_t i = 0; i < bytes && i < size; i++) {
        encoded[i] ^= data[i];
        intact &= data[i] == 0;
    }

    model_point point;
    if (decode(group, form, &point, encoded) == ZK_FAULT_NONE) {
        assert(!intact || point_equal(point, starts[start]));
        check_accepted(group, form, point, encoded);
    } else {
        assert(!intact && point_is_infinity(point));
    }
    free(encoded);
    return 0;
}
