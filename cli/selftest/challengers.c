/* One transcript through each challenger, as kernels and on the host. */
#include "../trial/seeded.h"
#include "selftest.h"

/* An item is at most a digest of 8 words. */
enum { MAX_ITEMS = 19, MAX_WORDS = 8 * MAX_ITEMS, SAMPLED_BITS = 17 };

/* The first sample after observing the element 5. Plonky3's own code gave those of its presets, and
 * a separate model of SP1's challengers gave the others. */
static const uint32_t samples_after_five[] = {
    [ZKILN_SP1_DUPLEX_KOALABEAR] = 0x004a1758,    [ZKILN_SP1_MULTIFIELD_KOALABEAR] = 0x7ea3b8c1,
    [ZKILN_P3_DUPLEX_KOALABEAR] = 0x6f1b2dea,     [ZKILN_P3_DUPLEX_BABYBEAR] = 0x1f903cc2,
    [ZKILN_P3_MULTIFIELD_KOALABEAR] = 0x16a609e7, [ZKILN_P3_MULTIFIELD_BABYBEAR] = 0x50fc5849};

typedef zkiln_status operation(const zkiln_challenger *, zkiln_view, const zkiln_options *,
                               zkiln_error *);

static zkiln_status sample_bits(const zkiln_challenger *challenger, zkiln_view integers,
                                const zkiln_options *options, zkiln_error *error)
{
    return zkiln_challenger_sample_bits(challenger, integers, SAMPLED_BITS, options, error);
}

/* Checks the first item as a witness of one bit, and puts the verdict in the second. */
static zkiln_status check_witness(const zkiln_challenger *challenger, zkiln_view items,
                                  const zkiln_options *options, zkiln_error *error)
{
    uint32_t *words = items.data;

    return zkiln_challenger_check_witness(challenger, zkiln_host_view(words + 1, 1, items.form),
                                          zkiln_host_view(words, 1, items.form), 1, options, error);
}

/* The counts cross the ends of the input and output buffers. */
static const struct {
    const char *name;
    operation *apply;
    size_t items;
} script[] = {
    {"observe", zkiln_challenger_observe, MAX_ITEMS},
    {"sample", zkiln_challenger_sample, MAX_ITEMS},
    {"observe_ext", zkiln_challenger_observe_ext, 3},
    {"observe_digest", zkiln_challenger_observe_digest, 2},
    {"sample_ext", zkiln_challenger_sample_ext, 3},
    {"check_witness", check_witness, 2},
    {"sample_bits", sample_bits, 3},
};

static bool apply(trial *t, operation *step, const zkiln_challenger *challenger, uint32_t *words,
                  size_t items)
{
    return trial_ok(t, step(challenger, zkiln_host_view(words, items, ZKILN_FORM_PLAIN),
                            &t->options, &t->error));
}

static bool expect_known_sample(trial *t, const zkiln_challenger *challenger)
{
    uint32_t element = 5;

    return trial_expect(t, challenger->preset < COUNT_OF(samples_after_five), "no known answer") &&
           apply(t, zkiln_challenger_observe, challenger, &element, 1) &&
           apply(t, zkiln_challenger_sample, challenger, &element, 1) &&
           trial_expect(t, element == samples_after_five[challenger->preset],
                        "the first sample on the %s is not the known one",
                        challenger->device ? "device" : "host");
}

static bool expect_same_step(trial *t, size_t step, const zkiln_challenger pair[2])
{
    const zkiln_challenger_info *info = zkiln_challenger_describe(pair->preset);
    const bool takes_cells = script[step].apply == zkiln_challenger_observe_digest;
    const zkiln_field field = takes_cells ? info->cell_field : info->field;
    uint32_t words[2][MAX_WORDS];

    for (size_t side = 0; side < 2; side++) {
        uint64_t seed = step;
        seeded_elements(&seed, field, words[side],
                        sizeof words[side] / zkiln_field_describe(field)->bytes);
        if (!apply(t, script[step].apply, &pair[side], words[side], script[step].items))
            return false;
    }
    return trial_expect_items(t, script[step].name, words[0], words[1], MAX_WORDS, sizeof **words);
}

static bool check_challenger(trial *t, zkiln_challenger_preset preset)
{
    zkiln_challenger_state state = {0};
    zkiln_buffer *buffer = trial_buffer(t, &state, sizeof state);
    const zkiln_challenger pair[2] = {
        {t->device, preset, zkiln_buffer_view(buffer, 0, 1, ZKILN_FORM_BYTES)},
        {NULL, preset, zkiln_host_view(&state, 1, ZKILN_FORM_BYTES)}};
    bool right = buffer && expect_known_sample(t, &pair[0]) && expect_known_sample(t, &pair[1]);

    for (size_t step = 0; right && step < COUNT_OF(script); step++)
        right = expect_same_step(t, step, pair);
    return right;
}

void selftest_challengers(suite *checks)
{
    for (zkiln_challenger_preset preset = 1; zkiln_challenger_describe(preset); preset++)
        if (check_begin(checks, "challenger %s", zkiln_challenger_describe(preset)->name))
            check_end(checks, check_challenger(&checks->current, preset));
}
