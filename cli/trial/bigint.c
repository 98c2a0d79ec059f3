#include "bigint.h"

#include <string.h>

bigint bigint_of(uint64_t value)
{
    return (bigint){{value}};
}

bigint bigint_load(const void *bytes, size_t count)
{
    bigint value = {{0}};

    memcpy(value.words, bytes, count);
    return value;
}

void bigint_store(void *bytes, size_t count, bigint value)
{
    memcpy(bytes, value.words, count);
}

bigint bigint_power_of_two(size_t exponent)
{
    bigint power = {{0}};

    power.words[exponent / 64] = (uint64_t)1 << exponent % 64;
    return power;
}

bigint bigint_modulus(const zkiln_field_info *field)
{
    return bigint_load(field->modulus, field->bytes);
}

int bigint_compare(bigint a, bigint b)
{
    for (size_t i = BIGINT_WORDS; i-- > 0;)
        if (a.words[i] != b.words[i])
            return a.words[i] < b.words[i] ? -1 : 1;
    return 0;
}

bigint bigint_add(bigint a, bigint b)
{
    uint128 carry = 0;

    for (size_t i = 0; i < BIGINT_WORDS; i++, carry >>= 64) {
        carry += (uint128)a.words[i] + b.words[i];
        a.words[i] = (uint64_t)carry;
    }
    return a;
}

/* a - b is the complement of (the complement of a) + b. */
static bigint complement(bigint value)
{
    for (size_t i = 0; i < BIGINT_WORDS; i++)
        value.words[i] = ~value.words[i];
    return value;
}

bigint bigint_sub(bigint a, bigint b)
{
    return complement(bigint_add(complement(a), b));
}

bigint bigint_mul(bigint a, bigint b)
{
    bigint product = {{0}};

    for (size_t i = 0; i < BIGINT_WORDS; i++) {
        uint128 carry = 0;
        for (size_t j = 0; i + j < BIGINT_WORDS; j++, carry >>= 64) {
            carry += (uint128)a.words[i] * b.words[j] + product.words[i + j];
            product.words[i + j] = (uint64_t)carry;
        }
    }
    return product;
}

bigint bigint_mod(bigint value, bigint modulus)
{
    bigint remainder = {{0}};
    size_t words = BIGINT_WORDS;

    while (words > 0 && value.words[words - 1] == 0)
        words--;
    for (size_t bit = 64 * words; bit-- > 0;) {
        remainder = bigint_add(remainder, remainder);
        remainder.words[0] |= (value.words[bit / 64] >> bit % 64) & 1;
        if (bigint_compare(remainder, modulus) >= 0)
            remainder = bigint_sub(remainder, modulus);
    }
    return remainder;
}

bigint modular_add(const zkiln_field_info *field, bigint a, bigint b)
{
    return bigint_mod(bigint_add(a, b), bigint_modulus(field));
}

bigint modular_sub(const zkiln_field_info *field, bigint a, bigint b)
{
    return modular_add(field, a, bigint_sub(bigint_modulus(field), b));
}

bigint modular_mul(const zkiln_field_info *field, bigint a, bigint b)
{
    return bigint_mod(bigint_mul(a, b), bigint_modulus(field));
}

bigint modular_to_montgomery(const zkiln_field_info *field, bigint value)
{
    const bigint radix = bigint_power_of_two((size_t)8 * field->bytes);

    return bigint_mod(bigint_mul(value, radix), bigint_modulus(field));
}
