#include "forms.h"

#include <string.h>

enum { FLAG_AND_PADDING_BYTES = 8, MAX_COORDINATES = 4 };

#define FLAGS(smaller, larger, infinity)                                                           \
    .smaller_y_flags = (smaller), .larger_y_flags = (larger), .infinity_flags = (infinity)

static const model_form FORMS[] = {
    [ZKILN_FORM_AFFINE] = {"mem-affine", 2, .in_memory = true},
    [ZKILN_FORM_FLAG01] = {"mem-flag01", 2, .in_memory = true, .flag_byte = true, .infinity_y = 1},
    [ZKILN_FORM_FLAG00] = {"mem-flag00", 2, .in_memory = true, .flag_byte = true},
    [ZKILN_FORM_PACKED01] = {"mem-packed01", 2, .in_memory = true, .infinity_y = 1},
    [ZKILN_FORM_JACOBIAN] = {"mem-jacobian", 3, .in_memory = true, .infinity_y = 1},
    [ZKILN_FORM_HOMOGENEOUS] = {"mem-homogeneous", 3, .in_memory = true, .infinity_y = 1},
    [ZKILN_FORM_XYZZ] = {"mem-xyzz", 4, .in_memory = true, .infinity_y = 1},
    [ZKILN_FORM_PLAIN_AFFINE] = {"plain-affine", 2, FLAGS(0, 0, 0)},
    [ZKILN_FORM_ZCASH_C] = {"zcash-c", 1, .big_endian = true, FLAGS(0x80, 0xa0, 0xc0)},
    [ZKILN_FORM_ZCASH_U] = {"zcash-u", 2, .big_endian = true, FLAGS(0, 0, 0x40)},
    [ZKILN_FORM_GNARK_C] = {"gnark-c", 1, .big_endian = true, FLAGS(0x80, 0xc0, 0x40)},
    [ZKILN_FORM_GNARK_U] = {"gnark-u", 2, .big_endian = true, FLAGS(0, 0, 0)},
    [ZKILN_FORM_SNARKJS_C] = {"snarkjs-c", 1, .big_endian = true, FLAGS(0, 0x80, 0x40)},
    [ZKILN_FORM_ARK_C] = {"ark-c", 1, FLAGS(0, 0x80, 0x40)},
    [ZKILN_FORM_ARK_U] = {"ark-u", 2, FLAGS(0, 0x80, 0x40)},
    [ZKILN_FORM_SNARKVM_U] = {"snarkvm-u", 2, .infinity_y = 1, FLAGS(0, 0, 0x40)},
};

const model_form *form_of(zkiln_form id)
{
    return &FORMS[id];
}

size_t form_point_bytes(const model_group *group, zkiln_form id)
{
    const model_form *form = form_of(id);
    const coordinate_field *f = &group->coordinates;
    const bool zcash = id == ZKILN_FORM_ZCASH_C || id == ZKILN_FORM_ZCASH_U;
    const bool gnark = id == ZKILN_FORM_GNARK_C || id == ZKILN_FORM_GNARK_U;

    if (f->base->id == ZKILN_BN254_FQ ? zcash : gnark)
        return 0;
    return form->coordinates * f->degree * f->base->bytes +
           (form->flag_byte ? FLAG_AND_PADDING_BYTES : 0U);
}

size_t form_element_offset(const model_group *group, zkiln_form id, unsigned index)
{
    const bool c1_first = form_of(id)->big_endian && group->coordinates.degree == 2;

    return (size_t)(c1_first ? index ^ 1 : index) * group->coordinates.base->bytes;
}

size_t form_flags_offset(const model_group *group, zkiln_form id)
{
    return form_of(id)->big_endian ? 0 : form_point_bytes(group, id) - 1;
}

static void write_coordinates(const model_group *group, zkiln_form id, uint8_t *bytes,
                              const coordinate values[MAX_COORDINATES])
{
    const model_form *form = form_of(id);
    const coordinate_field *f = &group->coordinates;

    for (unsigned i = 0; i < MAX_COORDINATES && i < form->coordinates; i++) {
        for (unsigned part = 0; part < f->degree; part++) {
            uint8_t *element = bytes + form_element_offset(group, id, i * f->degree + part);

            field_encode(f->base, form->in_memory ? ZKILN_FORM_MONTGOMERY : ZKILN_FORM_PLAIN,
                         element, part == 0 ? &values[i].c0 : &values[i].c1, 1);
            if (form->big_endian)
                reverse_bytes(element, f->base->bytes);
        }
    }
}

static uint8_t *flag_byte_in(const model_group *group, zkiln_form id, uint8_t *bytes)
{
    return bytes + form_point_bytes(group, id) - FLAG_AND_PADDING_BYTES;
}

void point_encode(const model_group *group, zkiln_form id, uint8_t *bytes, model_point point)
{
    const model_form *form = form_of(id);
    const bool infinite = point_is_infinity(point);
    const coordinate z = coordinate_of(!infinite);
    coordinate values[MAX_COORDINATES] = {point.x, point.y, z, z};
    uint8_t flags = coordinate_is_larger(&group->coordinates, point.y) ? form->larger_y_flags
                                                                       : form->smaller_y_flags;

    if (infinite) {
        values[0] = coordinate_of(id == ZKILN_FORM_XYZZ);
        values[1] = coordinate_of(form->infinity_y);
        flags = form->infinity_flags;
    }
    memset(bytes, 0, form_point_bytes(group, id));
    write_coordinates(group, id, bytes, values);
    bytes[form_flags_offset(group, id)] |= flags;
    if (form->flag_byte)
        *flag_byte_in(group, id, bytes) = infinite;
}

static void write_projective(const model_group *group, zkiln_form id, uint8_t *bytes,
                             model_point point, coordinate z)
{
    const coordinate_field *f = &group->coordinates;
    const coordinate zz = id == ZKILN_FORM_HOMOGENEOUS ? z : coordinate_mul(f, z, z);
    const coordinate zzz = id == ZKILN_FORM_HOMOGENEOUS ? z : coordinate_mul(f, zz, z);
    const coordinate values[MAX_COORDINATES] = {coordinate_mul(f, point.x, zz),
                                                coordinate_mul(f, point.y, zzz),
                                                id == ZKILN_FORM_XYZZ ? zz : z, zzz};

    write_coordinates(group, id, bytes, values);
}

void point_encode_untidy(const model_group *group, zkiln_form id, uint8_t *bytes, model_point point,
                         coordinate noise)
{
    const model_form *form = form_of(id);
    const bool projective = form->coordinates > 2;
    const coordinate zero = coordinate_of(0);

    point_encode(group, id, bytes, point);
    if (form->flag_byte)
        number_store(flag_byte_in(group, id, bytes) + 1, FLAG_AND_PADDING_BYTES - 1, noise.c0);
    if (!point_is_infinity(point)) {
        if (projective)
            write_projective(group, id, bytes, point, noise);
    } else if (projective || form->flag_byte) {
        write_coordinates(group, id, bytes, (coordinate[]){noise, noise, zero, zero});
    } else if (id == ZKILN_FORM_PACKED01) {
        write_coordinates(group, id, bytes, (coordinate[]){zero, noise, zero, zero});
    }
}
