#include "number.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are copied to and from bytes");

enum { MAX_WORDS = NUMBER_MAX_BYTES / 8, HEX_PER_WORD = 16, DECIMAL_PER_WORD = 19 };

/* One more than each digit's value, so that every other byte is 0. */
static const uint8_t digit_successors[256] = {
    ['0'] = 1,  ['1'] = 2,  ['2'] = 3,  ['3'] = 4,  ['4'] = 5,  ['5'] = 6,  ['6'] = 7,  ['7'] = 8,
    ['8'] = 9,  ['9'] = 10, ['a'] = 11, ['b'] = 12, ['c'] = 13, ['d'] = 14, ['e'] = 15, ['f'] = 16,
    ['A'] = 11, ['B'] = 12, ['C'] = 13, ['D'] = 14, ['E'] = 15, ['F'] = 16};

/* Not below any base if the byte is no digit. */
static unsigned digit_value(char digit)
{
    return digit_successors[(unsigned char)digit] - 1U;
}

static bool are_digits(const char *text, size_t length, unsigned base)
{
    for (size_t i = 0; i < length; i++)
        if (digit_value(text[i]) >= base)
            return false;
    return length > 0;
}

size_t number_hex_prefix(const char *text, size_t length)
{
    return length >= 2 && text[0] == '0' && (text[1] == 'x' || text[1] == 'X') ? 2 : 0;
}

/* Shifts in a word's worth of digits at a time. Inlined, so that the base is a constant. */
static inline __attribute__((always_inline)) number_status
parse_digits(uint64_t words[MAX_WORDS], const char *digits, size_t length, unsigned base)
{
    const size_t per_word = base == 16 ? HEX_PER_WORD : DECIMAL_PER_WORD;
    const uint128 word_base = base == 16 ? (uint128)1 << 64 : UINT64_C(10000000000000000000);
    bool too_large = false;

    if (length == 0)
        return NUMBER_MALFORMED;
    /* The short group comes first, while there is nothing to shift. */
    for (size_t i = 0, end = (length - 1) % per_word + 1; i < length; end += per_word) {
        uint64_t carry = 0;
        for (; i < end; i++) {
            const unsigned digit = digit_value(digits[i]);
            if (digit >= base)
                return NUMBER_MALFORMED;
            carry = carry * base + digit;
        }
        for (size_t w = 0; w < MAX_WORDS; w++) {
            const uint128 shifted = words[w] * word_base + carry;
            words[w] = (uint64_t)shifted;
            carry = (uint64_t)(shifted >> 64);
        }
        too_large |= carry != 0;
    }
    return too_large ? NUMBER_TOO_LARGE : NUMBER_OK;
}

number_status number_parse(uint8_t *value, size_t bytes, const char *text, size_t length)
{
    static const uint8_t zeros[NUMBER_MAX_BYTES];
    uint64_t words[MAX_WORDS] = {0};
    const size_t prefix = number_hex_prefix(text, length);
    const number_status status = prefix ? parse_digits(words, text + prefix, length - prefix, 16)
                                        : parse_digits(words, text, length, 10);

    if (status != NUMBER_OK)
        return status;
    if (memcmp((const uint8_t *)words + bytes, zeros, NUMBER_MAX_BYTES - bytes) != 0)
        return NUMBER_TOO_LARGE;
    memcpy(value, words, bytes);
    return NUMBER_OK;
}

const char *number_flaw(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (iscntrl((unsigned char)text[i]))
            return "is binary data, not a number";
    if (length > 0 && (text[0] == '"' || text[0] == '\''))
        return "is in quotation marks; write numbers without them";
    if (length > 1 && text[0] == '-' && digit_value(text[1]) < 10)
        return "is negative";
    if (are_digits(text, length, 16))
        return "is not a decimal number; hex needs 0x before it";
    if (length > 0 && digit_value(text[0]) < 10 && memchr(text, '.', length))
        return "is not an integer written in full";
    return "is not a number: use decimal digits, or hex digits after 0x";
}

bool number_parse_bytes(uint8_t *bytes, size_t count, const char *digits)
{
    return number_parse_digits(bytes, count, digits, strlen(digits));
}

bool number_parse_digits(uint8_t *bytes, size_t count, const char *digits, size_t length)
{
    if (length != 2 * count || !are_digits(digits, 2 * count, 16))
        return false;
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)(digit_value(digits[2 * i]) << 4 | digit_value(digits[2 * i + 1]));
    return true;
}

bool number_is_below(const uint8_t *value, const uint8_t *bound, size_t bytes)
{
    while (bytes-- > 0)
        if (value[bytes] != bound[bytes])
            return value[bytes] < bound[bytes];
    return false;
}

decimal number_decimal(uint128 value)
{
    decimal result = {""};
    size_t length = 1;

    for (uint128 rest = value / 10; rest > 0; rest /= 10)
        length++;
    for (; length-- > 0; value /= 10)
        result.text[length] = (char)('0' + value % 10);
    return result;
}

void number_print_elements(const zkiln_field_info *field, const uint8_t *elements, uint64_t lines,
                           size_t per_line)
{
    static const char hex_digits[] = "0123456789abcdef";
    char text[2 * NUMBER_MAX_BYTES + 3] = "0x";

    for (uint64_t i = 1; i <= lines * per_line; i++, elements += field->bytes) {
        size_t length = 2;
        for (size_t byte = field->bytes; byte-- > 0;) {
            text[length++] = hex_digits[elements[byte] >> 4];
            text[length++] = hex_digits[elements[byte] & 15];
        }
        text[length++] = i % per_line == 0 ? '\n' : ' ';
        fwrite(text, 1, length, stdout);
    }
}
