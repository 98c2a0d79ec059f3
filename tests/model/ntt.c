#include "ntt.h"

unsigned ntt_two_adicity(const model_field *field)
{
    unsigned bits = 1;

    while (!number_bit(field->modulus, bits))
        bits++;
    return bits;
}

number ntt_root(const model_field *field, unsigned bits)
{
    static const unsigned generators[FIELD_COUNT + 1] = {
        [ZKILN_BLS12_377_FR] = 22, [ZKILN_BLS12_381_FR] = 7, [ZKILN_BN254_FR] = 5,
        [ZKILN_KOALABEAR] = 3,     [ZKILN_BABYBEAR] = 31,    [ZKILN_GOLDILOCKS] = 7};

    return field_power(field, number_of(generators[field->id]),
                       number_shift_right(number_sub(field->modulus, number_of(1)), bits));
}

number ntt_evaluate(const model_field *field, const number *coefficients, size_t count, number x)
{
    number sum = number_of(0);

    while (count-- > 0)
        sum = field_add(field, field_mul(field, sum, x), coefficients[count]);
    return sum;
}

uint64_t ntt_reverse_index(uint64_t index, unsigned bits)
{
    uint64_t reversed = 0;

    for (unsigned i = 0; i < bits; i++)
        reversed |= (index >> i & 1) << (bits - 1 - i);
    return reversed;
}

void ntt_reverse(number *vector, unsigned bits)
{
    for (uint64_t i = 0; i >> bits == 0; i++) {
        const uint64_t j = ntt_reverse_index(i, bits);
        if (i < j) {
            const number first = vector[i];
            vector[i] = vector[j];
            vector[j] = first;
        }
    }
}

/* Multiplies element i by factor * ratio^i. */
static void scale(const model_field *field, number *vector, unsigned bits, number factor,
                  number ratio)
{
    for (size_t i = 0; i >> bits == 0; i++) {
        vector[i] = field_mul(field, vector[i], factor);
        factor = field_mul(field, factor, ratio);
    }
}

/* f(x) = even(x^2) + x * odd(x^2), from the shortest polynomials up. */
void ntt_forward(const model_field *field, number *vector, unsigned bits, number root, number shift)
{
    scale(field, vector, bits, number_of(1), shift);
    ntt_reverse(vector, bits);
    for (unsigned level = 0; level < bits; level++) {
        const size_t half = (size_t)1 << level;
        const number step = field_power(field, root, number_power_of_two(bits - 1 - level));
        number x = number_of(1);

        for (size_t first = 0; first < half; first++, x = field_mul(field, x, step)) {
            for (size_t i = first; i >> bits == 0; i += 2 * half) {
                const number odd = field_mul(field, x, vector[i + half]);
                vector[i + half] = field_sub(field, vector[i], odd);
                vector[i] = field_add(field, vector[i], odd);
            }
        }
    }
}

void ntt_inverse(const model_field *field, number *vector, unsigned bits, number root, number shift)
{
    ntt_forward(field, vector, bits, field_invert(field, root), number_of(1));
    scale(field, vector, bits, field_invert(field, number_power_of_two(bits)),
          field_invert(field, shift));
}
