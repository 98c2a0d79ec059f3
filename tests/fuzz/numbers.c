/* Number files, against GMP. Four bytes pick the field, the record's size, the limit, and padding
 * that puts the rest, which is the text, where the scanner refills its buffer. */
#include <gmp.h>
#include <stdlib.h>
#include <string.h>

#include "cli/number.h"
#include "cli/records.h"
#include "cli/scanner.h"
#include "files.h"

static bool parse(uint8_t value[NUMBER_MAX_BYTES], word one, const zkiln_field_info *field)
{
    const int base = one.prefixed ? 16 : 10;
    mpz_t parsed, bound;

    if (!word_is_in_base(one, base))
        return false;
    mpz_init_set_str(parsed, one.digits, base);
    mpz_init(bound);
    if (field)
        mpz_import(bound, field->bytes, -1, 1, 0, 0, field->modulus);
    else
        mpz_setbit(bound, 256);

    const bool fits = mpz_cmp(parsed, bound) < 0;
    if (fits)
        mpz_export(value, NULL, -1, 1, 0, 0, parsed);
    mpz_clears(parsed, bound, NULL);
    return fits;
}

static void compare(const uint8_t *text, size_t size, record_shape shape)
{
    const size_t bytes = shape.field ? shape.field->bytes : SCALAR_BYTES;
    records list = {0};
    words found;
    const bool read = records_read_text(&list, file_with(text, size), shape);
    bool valid = words_split(&found, text, size) && found.count % shape.numbers == 0 &&
                 (!shape.most || found.count / shape.numbers <= shape.most);

    assert(!read || list.count * shape.numbers == found.count);
    for (size_t i = 0; valid && i < found.count; i++) {
        uint8_t value[NUMBER_MAX_BYTES] = {0};
        valid = parse(value, found.list[i], shape.field);
        assert(!read || memcmp(list.data + i * bytes, value, bytes) == 0);
        if (read && shape.keeps_lines && i % shape.numbers == 0)
            assert(list.lines[i / shape.numbers] == found.list[i].line);
    }
    assert(read == valid);
    words_release(&found);
    records_release(&list);
}

/* Either nothing, or blanks up to just before one of the two edges of the first buffer, or zeros
 * that are nearly a longest word. */
static size_t padding_for(uint8_t choice, char *filler)
{
    static const size_t edges[] = {SCANNER_BUFFER_BYTES - SCANNER_MAX_WORD, SCANNER_BUFFER_BYTES,
                                   SCANNER_MAX_WORD};
    const size_t edge = choice / 8;

    *filler = edge == 2 ? '0' : ' ';
    return edge < 3 ? edges[edge] - choice % 8 : 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const zkiln_field_info *field =
        zkiln_field_describe((zkiln_field)(take_byte(&data, &size) % 16));
    const uint8_t layout = take_byte(&data, &size);
    const record_shape shape = {"record", field ? zkiln_field_describe(field->base) : NULL,
                                1 + layout % 4U, take_byte(&data, &size), layout & 4};
    char filler;
    const size_t padding = padding_for(take_byte(&data, &size), &filler);
    const size_t tail = padding > SCANNER_MAX_WORD ? SCANNER_MAX_WORD : 0;
    uint8_t *text = malloc(padding + size + tail);

    memset(text, filler, padding + size + tail);
    memcpy(text + padding, data, size);
    compare(text, padding + size + tail, shape);
    free(text);
    return 0;
}
