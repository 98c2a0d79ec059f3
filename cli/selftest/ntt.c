/* Transforms and extensions of several passes, against values in closed form. */
#include "../trial/known_ntt.h"
#include "selftest.h"

/* More than a tile of any field, and a width that is no multiple of anything. */
enum { LOG_SIZE = 14, WIDTH = 3, SHIFT = 5 };

static zkiln_matrix matrix_at(const known_ntt *known, const void *items, uint32_t log_height)
{
    const uint64_t height = (uint64_t)1 << log_height;

    return (zkiln_matrix){zkiln_host_view(items, height * WIDTH, ZKILN_FORM_PLAIN), height, WIDTH,
                          .major = known->major};
}

/* Goes to the values, from there to those on a coset, and back to the coefficients. */
static bool check_transforms(trial *t, zkiln_field field, zkiln_major major)
{
    static const uint8_t shift[NUMBER_MAX_BYTES] = {SHIFT};
    const zkiln_ntt_params back = {.order = ZKILN_ORDER_RN};
    const zkiln_ntt_params there = {.order = ZKILN_ORDER_NR};
    const zkiln_ntt_params coset = {.order = ZKILN_ORDER_RN,
                                    .shift = zkiln_host_view(shift, 1, ZKILN_FORM_PLAIN)};
    known_ntt known = {zkiln_field_describe(field), LOG_SIZE, 1, WIDTH, major, .shift = SHIFT};
    const size_t count = (size_t)WIDTH << LOG_SIZE, bytes = known.field->bytes;

    const uint8_t *given = known_ntt_prepare(t, &known) ? known_ntt_coefficients(t, &known) : NULL;
    uint8_t *room = given ? trial_memory(t, 3 * count * bytes) : NULL;
    if (!room)
        return false;

    const zkiln_matrix values = matrix_at(&known, room, LOG_SIZE);
    const zkiln_matrix extended = matrix_at(&known, room + count * bytes, LOG_SIZE + 1);
    return trial_ok(t, zkiln_ntt(t->device, field, values, matrix_at(&known, given, LOG_SIZE),
                                 &there, &t->options, &t->error)) &&
           trial_ok(
               t, zkiln_lde(t->device, field, extended, values, &coset, &t->options, &t->error)) &&
           known_ntt_check(t, &known, extended.elements) &&
           trial_ok(t, zkiln_inverse_ntt(t->device, field, values, values, &back, &t->options,
                                         &t->error)) &&
           trial_expect_items(t, "coefficients", room, given, count, bytes);
}

static bool check_transposition(trial *t)
{
    enum { HEIGHT = 150, COLUMNS = 70, COUNT = HEIGHT * COLUMNS };
    uint32_t *input = trial_memory(t, sizeof(uint32_t) * 3 * COUNT);

    if (!input)
        return false;

    uint32_t *output = input + COUNT, *wanted = output + COUNT;
    for (uint32_t i = 0; i < COUNT; i++)
        input[i] = wanted[i % COLUMNS * HEIGHT + i / COLUMNS] = i;

    const zkiln_matrix from = {zkiln_host_view(input, COUNT, ZKILN_FORM_PLAIN), HEIGHT, COLUMNS,
                               .major = ZKILN_ROW_MAJOR};
    const zkiln_matrix to = {zkiln_host_view(output, COUNT, ZKILN_FORM_PLAIN), COLUMNS, HEIGHT,
                             .major = ZKILN_ROW_MAJOR};
    return trial_ok(t,
                    zkiln_transpose(t->device, ZKILN_BABYBEAR, to, from, &t->options, &t->error)) &&
           trial_expect_items(t, "elements", output, wanted, COUNT, sizeof *output);
}

void selftest_ntt(suite *checks)
{
    static const zkiln_field fields[] = {ZKILN_BLS12_377_FR, ZKILN_BLS12_381_FR, ZKILN_BN254_FR,
                                         ZKILN_KOALABEAR,    ZKILN_BABYBEAR,     ZKILN_GOLDILOCKS};

    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (check_begin(checks, "ntt %s", zkiln_field_describe(fields[i])->name))
            check_end(checks, check_transforms(&checks->current, fields[i],
                                               i % 2 ? ZKILN_ROW_MAJOR : ZKILN_COLUMN_MAJOR));
    if (check_begin(checks, "ntt transposition"))
        check_end(checks, check_transposition(&checks->current));
}
