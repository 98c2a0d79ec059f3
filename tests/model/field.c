#include "field.h"

#include <pthread.h>

/* In the order of zkiln_field. */
static const char *const NAMES[FIELD_COUNT] = {"bls12-377-fq", "bls12-377-fr", "bls12-381-fq",
                                               "bls12-381-fr", "bn254-fq",     "bn254-fr",
                                               "koalabear",    "babybear",     "goldilocks"};
static const char *const MODULI[FIELD_COUNT] = {
    ("1ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f"
     "1ef3622fba094800170b5d44300000008508c00000000001"),
    "12ab655e9a2ca55660b44d1e5c37b00159aa76fed00000010a11800000000001",
    ("1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
     "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab"),
    "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001",
    "30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47",
    "30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001",
    "7f000001",
    "78000001",
    "ffffffff00000001"};

static model_field fields[FIELD_COUNT];

static void derive_fields(void)
{
    for (unsigned i = 0; i < FIELD_COUNT; i++) {
        model_field *field = &fields[i];

        field->id = (zkiln_field)(i + 1);
        field->name = NAMES[i];
        field->modulus = number_hex(MODULI[i]);
        field->bits = number_bit_length(field->modulus);
        field->bytes = (field->bits + 31) / 32 * 4;
        field->radix = field_power(field, number_of(256), number_of(field->bytes));
        field->radix_inverse = field_invert(field, field->radix);
    }
}

const model_field *field_of(zkiln_field id)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, derive_fields);
    return &fields[id - 1];
}

static number modular(void (*operation)(mpz_ptr, mpz_srcptr, mpz_srcptr), const model_field *field,
                      number a, number b)
{
    mpz_t result, left, right, modulus;

    mpz_init2(result, 2UL * 8 * NUMBER_BYTES);
    operation(result, number_as_mpz(left, &a), number_as_mpz(right, &b));
    mpz_mod(result, result, number_as_mpz(modulus, &field->modulus));
    return number_take_mpz(result);
}

number field_add(const model_field *field, number a, number b)
{
    return modular(mpz_add, field, a, b);
}

number field_sub(const model_field *field, number a, number b)
{
    return modular(mpz_sub, field, a, b);
}

number field_mul(const model_field *field, number a, number b)
{
    return modular(mpz_mul, field, a, b);
}

number field_reduce(const model_field *field, number a)
{
    return field_add(field, a, number_of(0));
}

number field_negate(const model_field *field, number a)
{
    return field_sub(field, number_of(0), a);
}

number field_power(const model_field *field, number a, number exponent)
{
    mpz_t result, base, power, modulus;

    mpz_init(result);
    mpz_powm(result, number_as_mpz(base, &a), number_as_mpz(power, &exponent),
             number_as_mpz(modulus, &field->modulus));
    return number_take_mpz(result);
}

number field_invert(const model_field *field, number a)
{
    mpz_t result, value, modulus;

    mpz_init(result);
    if (!mpz_invert(result, number_as_mpz(value, &a), number_as_mpz(modulus, &field->modulus)))
        mpz_set_ui(result, 0);
    return number_take_mpz(result);
}

number field_from_int(const model_field *field, int64_t value)
{
    return value < 0 ? field_negate(field, number_of((uint64_t)-value))
                     : field_reduce(field, number_of((uint64_t)value));
}

static bool is_square(const model_field *field, number a)
{
    mpz_t value, modulus;

    return mpz_legendre(number_as_mpz(value, &a), number_as_mpz(modulus, &field->modulus)) >= 0;
}

/* With g a non-square, a^i g^j = 1 holds for i = (p - 1) / 2 and j = 0. Halve both exponents,
 * mending a -1 with g^((p - 1) / 2), until i is odd. Then a^((i + 1) / 2) g^(j / 2) is a root. */
bool field_sqrt(const model_field *field, number *root, number a)
{
    const number one = number_of(1);
    const number half_order = number_shift_right(field->modulus, 1);
    number g = one, i = half_order, j = number_of(0);

    if (!is_square(field, a))
        return false;
    while (is_square(field, g))
        g = number_add(g, one);
    while (!number_bit(i, 0)) {
        i = number_shift_right(i, 1);
        j = number_shift_right(j, 1);
        if (!number_equal(field_mul(field, field_power(field, a, i), field_power(field, g, j)),
                          one))
            j = number_add(j, half_order);
    }
    *root = field_mul(field, field_power(field, a, number_shift_right(number_add(i, one), 1)),
                      field_power(field, g, number_shift_right(j, 1)));
    return true;
}

number field_to_stored(const model_field *field, zkiln_form form, number value)
{
    return form == ZKILN_FORM_MONTGOMERY ? field_mul(field, value, field->radix) : value;
}

number field_from_stored(const model_field *field, zkiln_form form, number stored)
{
    return form == ZKILN_FORM_MONTGOMERY ? field_mul(field, stored, field->radix_inverse)
                                         : field_reduce(field, stored);
}

void field_encode(const model_field *field, zkiln_form form, void *bytes, const number *values,
                  size_t count)
{
    for (size_t i = 0; i < count; i++)
        number_store((uint8_t *)bytes + i * field->bytes, field->bytes,
                     field_to_stored(field, form, values[i]));
}
