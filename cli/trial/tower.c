#include "tower.h"

tower_element tower_of(uint64_t constant)
{
    return (tower_element){{bigint_of(constant)}};
}

tower_element tower_load(const zkiln_field_info *field, const uint8_t *plain)
{
    const size_t size = field->bytes / field->degree;
    tower_element a = tower_of(0);

    for (size_t i = 0; i < field->degree; i++)
        a.c[i] = bigint_load(plain + i * size, size);
    return a;
}

void tower_store(const zkiln_field_info *field, zkiln_form form, uint8_t *bytes, tower_element a)
{
    const zkiln_field_info *base = zkiln_field_describe(field->base);

    for (size_t i = 0; i < field->degree; i++)
        bigint_store(bytes + i * base->bytes, base->bytes,
                     form == ZKILN_FORM_PLAIN ? a.c[i] : modular_to_montgomery(base, a.c[i]));
}

tower_element tower_add(const zkiln_field_info *field, tower_element a, tower_element b)
{
    for (size_t i = 0; i < field->degree; i++)
        a.c[i] = modular_add(field, a.c[i], b.c[i]);
    return a;
}

tower_element tower_sub(const zkiln_field_info *field, tower_element a, tower_element b)
{
    for (size_t i = 0; i < field->degree; i++)
        a.c[i] = modular_sub(field, a.c[i], b.c[i]);
    return a;
}

tower_element tower_mul(const zkiln_field_info *field, tower_element a, tower_element b)
{
    tower_element product = tower_of(0);

    for (size_t k = 0; k < field->degree; k++) {
        bigint sum = bigint_of(0);
        for (size_t i = 0; i < field->degree; i++) {
            const bigint term = bigint_mul(a.c[i], b.c[(field->degree + k - i) % field->degree]);
            sum = bigint_add(sum, i > k ? bigint_mul(term, bigint_of(field->nonresidue)) : term);
        }
        product.c[k] = bigint_mod(sum, bigint_modulus(field));
    }
    return product;
}

tower_element tower_power(const zkiln_field_info *field, tower_element a, bigint exponent)
{
    tower_element power = tower_of(1);

    for (size_t bit = 0; bigint_compare(exponent, bigint_power_of_two(bit)) >= 0; bit++) {
        if (exponent.words[bit / 64] >> bit % 64 & 1)
            power = tower_mul(field, power, a);
        a = tower_mul(field, a, a);
    }
    return power;
}

tower_element tower_invert(const zkiln_field_info *field, tower_element a)
{
    bigint order = bigint_of(1);

    for (size_t i = 0; i < field->degree; i++)
        order = bigint_mul(order, bigint_modulus(field));
    return tower_power(field, a, bigint_sub(order, bigint_of(2)));
}
