#include "polynomial.h"

tower tower_of(zkiln_field id)
{
    if (id == ZKILN_KOALABEAR_QUARTIC)
        return (tower){id, field_of(ZKILN_KOALABEAR), 4, 3, 16};
    if (id == ZKILN_BABYBEAR_QUARTIC)
        return (tower){id, field_of(ZKILN_BABYBEAR), 4, 11, 16};
    return (tower){id, field_of(id), 1, 0, field_of(id)->bytes};
}

element element_of(number constant)
{
    return (element){{constant}};
}

element element_add(tower field, element a, element b)
{
    for (unsigned i = 0; i < field.degree; i++)
        a.c[i] = field_add(field.base, a.c[i], b.c[i]);
    return a;
}

element element_sub(tower field, element a, element b)
{
    for (unsigned i = 0; i < field.degree; i++)
        a.c[i] = field_sub(field.base, a.c[i], b.c[i]);
    return a;
}

element element_mul(tower field, element a, element b)
{
    element product = element_of(number_of(0));

    for (unsigned i = 0; i < field.degree; i++) {
        for (unsigned j = 0; j < field.degree; j++) {
            number term = field_mul(field.base, a.c[i], b.c[j]);
            number *sum = &product.c[(i + j) % field.degree];

            if (i + j >= field.degree)
                term = field_mul(field.base, term, number_of(field.w));
            *sum = field_add(field.base, *sum, term);
        }
    }
    return product;
}

/* In an extension it is a^(p^degree - 2). */
element element_invert(tower field, element a)
{
    if (field.degree == 1)
        return element_of(field_invert(field.base, a.c[0]));

    element power = element_of(number_of(1));
    mpz_t exponent, p;

    mpz_init(exponent);
    mpz_pow_ui(exponent, number_as_mpz(p, &field.base->modulus), field.degree);
    mpz_sub_ui(exponent, exponent, 2);
    for (size_t bit = mpz_sizeinbase(exponent, 2); bit-- > 0;) {
        power = element_mul(field, power, power);
        if (mpz_tstbit(exponent, bit))
            power = element_mul(field, power, a);
    }
    mpz_clear(exponent);
    return power;
}

element polynomial_at(tower field, const element *coefficients, size_t length, size_t step,
                      element point)
{
    element value = element_of(number_of(0));

    for (size_t j = length; j-- > 0;)
        value = element_add(field, element_mul(field, value, point), coefficients[j * step]);
    return value;
}

number domain_point(const model_field *field, unsigned log_size, size_t index, bool bit_reversed)
{
    static const unsigned generators[] = {
        [ZKILN_BLS12_377_FR] = 22, [ZKILN_BLS12_381_FR] = 7, [ZKILN_BN254_FR] = 5,
        [ZKILN_KOALABEAR] = 3,     [ZKILN_BABYBEAR] = 31,    [ZKILN_GOLDILOCKS] = 7};
    const number root = field_power(field, number_of(generators[field->id]),
                                    number_shift_right(field_from_int(field, -1), log_size));
    size_t reversed = 0;

    for (unsigned bit = 0; bit < log_size; bit++)
        reversed = reversed << 1 | (index >> bit & 1);
    return field_power(field, root, number_of(bit_reversed ? reversed : index));
}
