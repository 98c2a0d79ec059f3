#include "number.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "text_block.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are copied to and from bytes");

enum { MAX_WORDS = NUMBER_MAX_BYTES / 8, GROUP = sizeof(text_block), PRINTED_BYTES = 1 << 16 };

#define EACH_BYTE UINT64_C(0x0101010101010101)

typedef uint64_t word_pair __attribute__((vector_size(GROUP)));
typedef uint16_t digit_pairs __attribute__((vector_size(GROUP)));
typedef uint8_t packed_pairs __attribute__((vector_size(GROUP / 2)));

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

/* Packs 16 digits into four bits each. Sets bits of `faults` if one is no digit. */
static inline uint64_t pack_digits(text_block text, unsigned base, text_block *faults)
{
    const text_block letters =
        base == 16 ? (text_block)((text_block)((text | 0x20) - 'a') < 6) : (text_block){0};
    const digit_pairs values = (digit_pairs)((text & 15) + (letters & 9));

    *faults |= (text_block)((text_block)(text - '0') > 9) & ~letters;
    return __builtin_bswap64(
        (uint64_t) __builtin_convertvector(values << 4 | values >> 8, packed_pairs));
}

/* The same for fewer than 16. From 8 on, their first and their last 8 overlap and agree. */
static inline uint64_t pack_few_digits(const char *digits, size_t count, unsigned base,
                                       text_block *faults)
{
    uint64_t packed = 0, first, last;

    if (count >= sizeof first) {
        memcpy(&first, digits, sizeof first);
        memcpy(&last, digits + count - sizeof last, sizeof last);
        packed = pack_digits((text_block)(word_pair){first, last}, base, faults);
        return packed >> 32 << 4 * (count - sizeof first) | (uint32_t)packed;
    }
    for (size_t i = 0; i < count; i++) {
        if (digit_value(digits[i]) >= base)
            *faults |= 1;
        packed = packed << 4 | digit_value(digits[i]);
    }
    return packed;
}

/* Neighbouring digits merge into digits of base 100, then of 10^4, and so on. */
static uint64_t decimal_value(uint64_t packed)
{
    packed -= (packed >> 4 & 15 * EACH_BYTE) * (16 - 10);
    packed -= (packed >> 8 & 0x00ff00ff00ff00ff) * (256 - 100);
    packed -= (packed >> 16 & 0x0000ffff0000ffff) * (65536 - 10000);
    return packed - (packed >> 32) * (4294967296 - 100000000);
}

/* Inlined, so that the base is a constant. The words start as zeros. */
static inline __attribute__((always_inline)) number_status
parse_digits(uint64_t words[MAX_WORDS], const char *digits, size_t length, unsigned base)
{
    text_block faults = {0};
    /* The digits that fill no group come first, while there is nothing to shift. */
    uint64_t next = pack_few_digits(digits, length % GROUP, base, &faults), lost = 0;
    size_t used = 0; /* words, of a decimal number */

    digits += length % GROUP;
    for (size_t groups = length / GROUP;; groups--, digits += GROUP) {
        if (base == 10) {
            next = decimal_value(next);
            for (size_t w = 0; w < used; w++) {
                const uint128 shifted = (uint128)words[w] * UINT64_C(10000000000000000) + next;
                words[w] = (uint64_t)shifted;
                next = (uint64_t)(shifted >> 64);
            }
        }
        const size_t place = base == 10 ? used : groups;
        if (place < MAX_WORDS) {
            words[place] = next;
            used += next != 0;
        } else {
            lost |= next;
        }
        if (groups == 0)
            break;
        next = pack_digits(text_block_at(digits), base, &faults);
    }
    if (length == 0 || text_block_first(faults) < GROUP)
        return NUMBER_MALFORMED;
    return lost ? NUMBER_TOO_LARGE : NUMBER_OK;
}

number_status number_parse(uint8_t *value, size_t bytes, const char *text, size_t length)
{
    uint64_t words[MAX_WORDS + 1] = {0};
    const size_t prefix = number_hex_prefix(text, length);
    const number_status status = prefix ? parse_digits(words, text + prefix, length - prefix, 16)
                                        : parse_digits(words, text, length, 10);
    uint64_t excess = words[bytes / 8] >> bytes % 8 * 8;

    if (status != NUMBER_OK)
        return status;
    for (size_t w = bytes / 8 + 1; w < MAX_WORDS; w++)
        excess |= words[w];
    if (excess)
        return NUMBER_TOO_LARGE;
    memcpy(value, words, bytes);
    return NUMBER_OK;
}

number_status number_parse_element(uint8_t *value, const zkiln_field_info *field, const char *text,
                                   size_t length)
{
    const number_status status = number_parse(value, number_bytes(field), text, length);

    if (status == NUMBER_OK && field && !number_is_below(value, field->modulus, field->bytes))
        return NUMBER_TOO_LARGE;
    return status;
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

/* Eight hex digits, the first in the lowest byte. */
static uint64_t hex_digits_of(uint32_t value)
{
    uint64_t digits = ((uint64_t)value << 16 | value) & 0x0000ffff0000ffff;

    digits = (digits << 8 | digits) & 0x00ff00ff00ff00ff;
    digits = (digits << 4 | digits) & 15 * EACH_BYTE;

    const uint64_t letters = (digits + 6 * EACH_BYTE) >> 4 & EACH_BYTE;
    return __builtin_bswap64(digits + '0' * EACH_BYTE + letters * ('a' - '0' - 10));
}

void number_print_elements(const zkiln_field_info *field, const uint8_t *elements, uint64_t lines,
                           size_t per_line)
{
    char text[PRINTED_BYTES + 2 * NUMBER_MAX_BYTES + 3];
    size_t length = 0, column = 0;

    for (uint64_t left = lines * per_line; left-- > 0; elements += field->bytes) {
        text[length++] = '0';
        text[length++] = 'x';
        for (size_t end = field->bytes; end > 0; end -= sizeof(uint32_t)) {
            uint32_t word;
            memcpy(&word, elements + end - sizeof word, sizeof word);

            const uint64_t digits = hex_digits_of(word);
            memcpy(text + length, &digits, sizeof digits);
            length += sizeof digits;
        }
        column = column + 1 < per_line ? column + 1 : 0;
        text[length++] = column ? ' ' : '\n';
        if (length >= PRINTED_BYTES || left == 0) {
            fwrite(text, 1, length, stdout);
            length = 0;
        }
    }
}
