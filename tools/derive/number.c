#include "tools/derive/number.h"

number number_of(uint32_t value)
{
    return (number){{value}};
}

/* a + sign * b, modulo 2^384. */
static number combine(number a, int sign, number b)
{
    int64_t carry = 0;
    for (int i = 0; i < NUMBER_WORDS; i++) {
        carry += (int64_t)a.word[i] + sign * (int64_t)b.word[i];
        a.word[i] = (uint32_t)carry;
        carry >>= 32;
    }
    return a;
}

number number_parse(const char **text)
{
    number value = number_of(0);
    for (; **text != '\0' && **text != ' '; ++*text) {
        value = combine(value, 15, value);
        value.word[0] |= (uint32_t)(**text <= '9' ? **text - '0' : **text - 'a' + 10);
    }
    *text += **text == ' ';
    return value;
}

static bool bit_of(number a, uint32_t bit)
{
    return a.word[bit / 32] >> (bit % 32) & 1;
}

uint32_t number_bits(number a)
{
    uint32_t bits = 32 * NUMBER_WORDS;
    while (bits > 0 && !bit_of(a, bits - 1))
        bits--;
    return bits;
}

bool number_less(number a, number b)
{
    int top = NUMBER_WORDS - 1;
    while (top > 0 && a.word[top] == b.word[top])
        top--;
    return a.word[top] < b.word[top];
}

number number_halve(number a)
{
    for (int i = 0; i < NUMBER_WORDS; i++)
        a.word[i] = a.word[i] >> 1 | (i + 1 < NUMBER_WORDS ? a.word[i + 1] << 31 : 0);
    return a;
}

number mod_add(number a, number b, number p)
{
    const number sum = combine(a, 1, b);
    return number_less(sum, p) ? sum : combine(sum, -1, p);
}

number mod_sub(number a, number b, number p)
{
    return mod_add(a, combine(p, -1, b), p);
}

number mod_mul(number a, number b, number p)
{
    number product = number_of(0);
    for (uint32_t bit = number_bits(b); bit-- > 0;) {
        product = mod_add(product, product, p);
        if (bit_of(b, bit))
            product = mod_add(product, a, p);
    }
    return product;
}

number mod_pow(number a, number exponent, number p)
{
    number power = number_of(1);
    for (uint32_t bit = number_bits(exponent); bit-- > 0;) {
        power = mod_mul(power, power, p);
        if (bit_of(exponent, bit))
            power = mod_mul(power, a, p);
    }
    return power;
}

number mod_shift(number a, int exponent, number p)
{
    for (; exponent > 0; exponent--)
        a = mod_add(a, a, p);
    for (; exponent < 0; exponent++)
        a = number_halve(combine(a, bit_of(a, 0), p));
    return a;
}
