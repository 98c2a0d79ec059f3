#include "number.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(mp_limb_t) == 8 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "limbs are copied to and from little-endian bytes and 64-bit words");

mpz_srcptr number_as_mpz(mpz_t storage, const number *value)
{
    return mpz_roinit_n(storage, value->limbs, NUMBER_LIMBS);
}

number number_take_mpz(mpz_t value)
{
    number result;

    mpz_fdiv_r_2exp(value, value, 8UL * NUMBER_BYTES);
    for (mp_size_t i = 0; i < NUMBER_LIMBS; i++)
        result.limbs[i] = mpz_getlimbn(value, i);
    mpz_clear(value);
    return result;
}

number number_of(uint64_t value)
{
    return (number){{value}};
}

number number_power_of_two(unsigned exponent)
{
    return number_shift_left(number_of(1), exponent);
}

number number_ones(unsigned bits)
{
    return number_sub(number_power_of_two(bits), number_of(1));
}

bool number_parse(number *result, const char *hex)
{
    const size_t digits = strlen(hex);
    mpz_t value;

    if (digits == 0 || digits > 2UL * NUMBER_BYTES ||
        strspn(hex, "0123456789abcdefABCDEF") != digits)
        return false;
    mpz_init_set_str(value, hex, 16);
    *result = number_take_mpz(value);
    return true;
}

number number_hex(const char *hex)
{
    number result;

    if (!number_parse(&result, hex))
        abort();
    return result;
}

number number_load(const void *bytes, size_t count)
{
    number result = {{0}};

    memcpy(result.limbs, bytes, count);
    return result;
}

void number_store(void *bytes, size_t count, number value)
{
    memcpy(bytes, value.limbs, count);
}

void reverse_bytes(uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        const uint8_t low = bytes[i];

        bytes[i] = bytes[count - 1 - i];
        bytes[count - 1 - i] = low;
    }
}

number number_add(number a, number b)
{
    mpn_add_n(a.limbs, a.limbs, b.limbs, NUMBER_LIMBS);
    return a;
}

number number_sub(number a, number b)
{
    mpn_sub_n(a.limbs, a.limbs, b.limbs, NUMBER_LIMBS);
    return a;
}

static number shift(void (*operation)(mpz_ptr, mpz_srcptr, mp_bitcnt_t), number a, unsigned bits)
{
    mpz_t result, storage;

    mpz_init(result);
    operation(result, number_as_mpz(storage, &a), bits);
    return number_take_mpz(result);
}

number number_shift_left(number a, unsigned bits)
{
    return shift(mpz_mul_2exp, a, bits);
}

number number_shift_right(number a, unsigned bits)
{
    return shift(mpz_fdiv_q_2exp, a, bits);
}

number number_div(number a, number b)
{
    mpz_t result, dividend, divisor;

    mpz_init(result);
    mpz_fdiv_q(result, number_as_mpz(dividend, &a), number_as_mpz(divisor, &b));
    return number_take_mpz(result);
}

int number_compare(number a, number b)
{
    return mpn_cmp(a.limbs, b.limbs, NUMBER_LIMBS);
}

bool number_equal(number a, number b)
{
    return number_compare(a, b) == 0;
}

bool number_is_zero(number a)
{
    return number_equal(a, number_of(0));
}

bool number_bit(number a, unsigned index)
{
    return a.limbs[index / 64] >> index % 64 & 1;
}

unsigned number_bit_length(number a)
{
    mpz_t storage;

    return number_is_zero(a) ? 0 : (unsigned)mpz_sizeinbase(number_as_mpz(storage, &a), 2);
}

uint64_t number_low_word(number a)
{
    return a.limbs[0];
}
