#include "known_ntt.h"

#include <inttypes.h>
#include <string.h>

#include "seeded.h"

static bigint power(const zkiln_field_info *field, bigint base, uint64_t exponent)
{
    bigint result = bigint_of(1);

    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2)
            result = modular_mul(field, result, base);
        base = modular_mul(field, base, base);
    }
    return result;
}

/* The polynomial of one period's coefficients, from this one on. */
static bigint evaluate_period(const known_ntt *known, uint64_t first, bigint x)
{
    bigint sum = bigint_of(0);

    for (uint64_t j = KNOWN_NTT_PERIOD; j-- > 0;)
        sum = modular_add(known->field, modular_mul(known->field, sum, x),
                          known->period[(first + j) % KNOWN_NTT_PERIOD]);
    return sum;
}

static uint64_t reverse_bits(uint64_t index, uint32_t bits)
{
    uint64_t reversed = 0;

    for (uint32_t i = 0; i < bits; i++)
        reversed = reversed << 1 | (index >> i & 1);
    return reversed;
}

bool known_ntt_prepare(trial *t, known_ntt *known)
{
    const zkiln_field_info *field = known->field;
    const uint32_t bits = known->log_size + known->log_blowup;
    const uint64_t size = (uint64_t)1 << known->log_size, height = (uint64_t)1 << bits;
    uint64_t seed = bits;
    uint8_t bytes[NUMBER_MAX_BYTES];

    for (size_t j = 0; j < KNOWN_NTT_PERIOD; j++) {
        seeded_elements(&seed, field->base, bytes, 1);
        known->period[j] = bigint_load(bytes, field->bytes);
    }
    if (!trial_ok(t, zkiln_root_of_unity(field->base, ZKILN_ROOTS_USUAL, bits,
                                         zkiln_host_view(bytes, 1, ZKILN_FORM_PLAIN), &t->error)))
        return false;

    /* One from each equal share of the matrix. Column c starts c places into the period. */
    const uint64_t share = height * known->width / KNOWN_NTT_SAMPLES;
    for (size_t i = 0; i < KNOWN_NTT_SAMPLES; i++) {
        const uint64_t item = i * share + seeded_word(&seed) % share;
        const bool by_rows = known->major == ZKILN_ROW_MAJOR;
        const uint64_t row = by_rows ? item / known->width : item % height;
        const uint64_t column = by_rows ? item % known->width : item / height;
        const bigint x = modular_mul(field, bigint_of(known->shift),
                                     power(field, bigint_load(bytes, field->bytes),
                                           known->reversed ? reverse_bits(row, bits) : row));
        known->samples[i].item = item;
        known->samples[i].numerator = modular_sub(
            field, evaluate_period(known, column, x),
            modular_mul(field, power(field, x, size), evaluate_period(known, column + size, x)));
        known->samples[i].denominator =
            modular_sub(field, bigint_of(1), power(field, x, KNOWN_NTT_PERIOD));
    }
    return true;
}

uint8_t *known_ntt_coefficients(trial *t, const known_ntt *known)
{
    const size_t bytes = known->field->bytes;
    const uint64_t size = (uint64_t)1 << known->log_size;
    const bool by_rows = known->major == ZKILN_ROW_MAJOR && known->width > 1;
    const uint64_t runs = by_rows ? size : known->width, length = by_rows ? known->width : size;
    uint8_t *pattern = trial_memory(t, (length + KNOWN_NTT_PERIOD) * bytes);
    uint8_t *matrix = pattern ? trial_memory(t, runs * length * bytes) : NULL;

    for (uint64_t j = 0; matrix && j < length + KNOWN_NTT_PERIOD; j++)
        bigint_store(pattern + j * bytes, bytes, known->period[j % KNOWN_NTT_PERIOD]);
    for (uint64_t run = 0; matrix && run < runs; run++)
        memcpy(matrix + run * length * bytes, pattern + run % KNOWN_NTT_PERIOD * bytes,
               length * bytes);
    return matrix;
}

/* Reads an element of a view, and leaves zeros there. */
static bool take_element(trial *t, uint8_t *element, zkiln_view view, uint64_t item, size_t bytes)
{
    static const uint8_t zeros[NUMBER_MAX_BYTES];

    if (view.place == ZKILN_PLACE_BUFFER)
        return trial_read(t, element, view.data, item * bytes, bytes) &&
               trial_write(t, view.data, item * bytes, zeros, bytes);
    memcpy(element, (uint8_t *)view.data + item * bytes, bytes);
    memset((uint8_t *)view.data + item * bytes, 0, bytes);
    return true;
}

bool known_ntt_check(trial *t, const known_ntt *known, zkiln_view values)
{
    const zkiln_field_info *field = known->field;
    uint8_t value[NUMBER_MAX_BYTES];

    for (size_t i = 0; i < KNOWN_NTT_SAMPLES; i++) {
        if (!take_element(t, value, values, known->samples[i].item, field->bytes))
            return false;

        const bigint product =
            modular_mul(field, bigint_load(value, field->bytes), known->samples[i].denominator);
        if (!trial_expect(t,
                          number_is_below(value, field->modulus, field->bytes) &&
                              bigint_compare(product, known->samples[i].numerator) == 0,
                          "value %" PRIu64 " is wrong", known->samples[i].item))
            return false;
    }
    return true;
}
