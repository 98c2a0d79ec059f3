#include "coordinate.h"

coordinate coordinate_of(uint64_t value)
{
    return (coordinate){number_of(value), number_of(0)};
}

bool coordinate_equal(coordinate a, coordinate b)
{
    return number_equal(a.c0, b.c0) && number_equal(a.c1, b.c1);
}

coordinate coordinate_add(const coordinate_field *field, coordinate a, coordinate b)
{
    return (coordinate){field_add(field->base, a.c0, b.c0), field_add(field->base, a.c1, b.c1)};
}

coordinate coordinate_sub(const coordinate_field *field, coordinate a, coordinate b)
{
    return (coordinate){field_sub(field->base, a.c0, b.c0), field_sub(field->base, a.c1, b.c1)};
}

coordinate coordinate_negate(const coordinate_field *field, coordinate a)
{
    return coordinate_sub(field, coordinate_of(0), a);
}

coordinate coordinate_mul(const coordinate_field *field, coordinate a, coordinate b)
{
    const model_field *fq = field->base;
    coordinate product = {field_mul(fq, a.c0, b.c0), number_of(0)};

    if (field->degree == 2) {
        product.c0 =
            field_add(fq, product.c0, field_mul(fq, field->u_squared, field_mul(fq, a.c1, b.c1)));
        product.c1 = field_add(fq, field_mul(fq, a.c0, b.c1), field_mul(fq, a.c1, b.c0));
    }
    return product;
}

static coordinate conjugate(const coordinate_field *field, coordinate a)
{
    return (coordinate){a.c0, field_negate(field->base, a.c1)};
}

static number norm(const coordinate_field *field, coordinate a)
{
    return coordinate_mul(field, a, conjugate(field, a)).c0;
}

coordinate coordinate_div(const coordinate_field *field, coordinate a, coordinate b)
{
    const coordinate scale = {field_invert(field->base, norm(field, b)), number_of(0)};

    return coordinate_mul(field, coordinate_mul(field, a, conjugate(field, b)), scale);
}

/* A root x + y u of a, with a.c1 nonzero, has 2 x^2 = a.c0 +- sqrt(norm a) and 2 x y = a.c1. */
static bool sqrt_outside_base_field(const coordinate_field *field, coordinate *root, coordinate a)
{
    const model_field *fq = field->base;
    const number one_half = field_invert(fq, number_of(2));
    number s;

    if (!field_sqrt(fq, &s, norm(field, a)))
        return false;
    if (!field_sqrt(fq, &root->c0, field_mul(fq, field_add(fq, a.c0, s), one_half)) &&
        !field_sqrt(fq, &root->c0, field_mul(fq, field_sub(fq, a.c0, s), one_half)))
        return false;
    root->c1 = field_mul(fq, field_mul(fq, a.c1, one_half), field_invert(fq, root->c0));
    return true;
}

bool coordinate_sqrt(const coordinate_field *field, coordinate *root, coordinate a)
{
    const model_field *fq = field->base;

    *root = coordinate_of(0);
    if (!number_is_zero(a.c1))
        return sqrt_outside_base_field(field, root, a);
    return field_sqrt(fq, &root->c0, a.c0) ||
           (field->degree == 2 &&
            field_sqrt(fq, &root->c1, field_mul(fq, a.c0, field_invert(fq, field->u_squared))));
}

bool coordinate_is_larger(const coordinate_field *field, coordinate a)
{
    const number leading = number_is_zero(a.c1) ? a.c0 : a.c1;

    return number_compare(leading, field_negate(field->base, leading)) > 0;
}
