/* Poseidon on the device, against published digests and against the host. */
#include <inttypes.h>
#include <string.h>

#include "../trial/bigint.h"
#include "../trial/seeded.h"
#include "selftest.h"

/* More states than a warp has work-items. */
enum { BATCH = 35, MAX_ARITY = 16, MAX_ELEMENTS = BATCH * (MAX_ARITY + 1) };

typedef uint8_t element_array[MAX_ELEMENTS * NUMBER_MAX_BYTES];

typedef struct sample {
    zkiln_poseidon_preset preset;
    uint32_t arity;
    uint64_t first_input; /* the inputs of the published digest count up from it */
    const char *digest;   /* from the tests of neptune and circomlib; NULL where there is none */
} sample;

static const sample samples[] = {
    {ZKILN_POSEIDON_NEPTUNE, 2, 0,
     "0x396508d75e76a56b739e0fd902efe161a6fba9339d05a69d2e203c369a02e7ff"},
    {ZKILN_POSEIDON_NEPTUNE, 4, 0,
     "0x58a54b10a9e5848a00db3c6579229399fb6b4605bf1327ec019814ff6662075d"},
    {ZKILN_POSEIDON_NEPTUNE, 8, 0,
     "0x2394611da3a5de5512010042116770774b682e9d9cc4aed92a9934f56d38a5e6"},
    {ZKILN_POSEIDON_NEPTUNE, 11, 0,
     "0x0c0fc1b2e5227f286ca537e232ebe87a09f3dcd8ccb08fc1cee3bbc32b693163"},
    {ZKILN_POSEIDON_NEPTUNE, 16, 0, NULL},
    {ZKILN_POSEIDON_NEPTUNE_STRENGTHENED, 2, 0,
     "0x33d28a753baee41bc48b36ecc4cab7485278ecbf17040ea6793dbaf54552cd69"},
    {ZKILN_POSEIDON_ICICLE_BN254, 8, 0, NULL},
    {ZKILN_POSEIDON_ICICLE_BW6_761, 2, 0, NULL},
    {ZKILN_POSEIDON_ICICLE_BW6_761, 8, 0, NULL},
    {ZKILN_POSEIDON_ICICLE_GRUMPKIN, 2, 0, NULL},
    {ZKILN_POSEIDON_ICICLE_GRUMPKIN, 8, 0, NULL},
    {ZKILN_POSEIDON_CIRCOMLIB, 2, 1,
     "0x115cc0f5e7d690413df64c6b9662e9cf2a3617f2743245519e19607a4417189a"},
};

static zkiln_field field_of(const zkiln_poseidon_params *params)
{
    return params->instance ? params->instance->field
                            : zkiln_poseidon_describe(params->preset)->field;
}

static size_t element_bytes(const zkiln_poseidon_params *params)
{
    return zkiln_field_describe(field_of(params))->bytes;
}

static bool expect_published_digest(trial *t, const sample *known)
{
    const zkiln_poseidon_params params = {.preset = known->preset, .arity = known->arity};
    const zkiln_poseidon *hasher = trial_hasher(t, t->device, &params);
    const size_t size = element_bytes(&params);
    uint8_t digest[NUMBER_MAX_BYTES] = {0}, wanted[NUMBER_MAX_BYTES];
    element_array inputs;

    for (size_t i = 0; i < known->arity; i++)
        bigint_store(inputs + i * size, size, bigint_of(known->first_input + i));
    number_parse(wanted, size, known->digest, strlen(known->digest));
    return hasher &&
           trial_ok(t, zkiln_poseidon_hash(hasher, zkiln_host_view(digest, 1, ZKILN_FORM_PLAIN),
                                           zkiln_host_view(inputs, known->arity, ZKILN_FORM_PLAIN),
                                           &t->options, &t->error)) &&
           trial_expect(t, memcmp(digest, wanted, size) == 0,
                        "the digest is not the published one");
}

/* zkiln_poseidon_hash or zkiln_poseidon_permute. */
typedef zkiln_status operation(const zkiln_poseidon *, zkiln_view, zkiln_view,
                               const zkiln_options *, zkiln_error *);

/* Each item of the batch has `taken` elements, and gives `given`. */
static bool expect_as_on_host(trial *t, const char *what, const zkiln_poseidon_params *params,
                              operation *apply, size_t taken, size_t given)
{
    const zkiln_form form = ZKILN_FORM_MONTGOMERY;
    zkiln_device *const devices[] = {t->device, NULL};
    element_array inputs, results[COUNT_OF(devices)] = {{0}};
    uint64_t seed = taken;

    seeded_elements(&seed, field_of(params), inputs, BATCH * taken);
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        const zkiln_poseidon *hasher = trial_hasher(t, devices[i], params);
        if (!hasher || !trial_ok(t, apply(hasher, zkiln_host_view(results[i], BATCH * given, form),
                                          zkiln_host_view(inputs, BATCH * taken, form), &t->options,
                                          &t->error)))
            return false;
    }
    return trial_expect_items(t, what, results[0], results[1], BATCH * given,
                              element_bytes(params));
}

static bool check_preset(trial *t, const sample *known)
{
    const uint32_t width = known->arity + 1;
    const zkiln_poseidon_params usual = {.preset = known->preset, .arity = known->arity};
    /* Two blocks, of which the second is short. */
    const zkiln_poseidon_params sponge = {.preset = known->preset,
                                          .arity = known->arity,
                                          .domain = ZKILN_DOMAIN_CONSTANT_LENGTH,
                                          .length = width};

    return (!known->digest || expect_published_digest(t, known)) &&
           expect_as_on_host(t, "digests", &usual, zkiln_poseidon_hash, known->arity, 1) &&
           expect_as_on_host(t, "states", &usual, zkiln_poseidon_permute, width, width) &&
           expect_as_on_host(t, "constant-length digests", &sponge, zkiln_poseidon_hash, width, 1);
}

static bool check_own_constants(trial *t, zkiln_field field)
{
    enum { WIDTH = 4, FULL = 4, PARTIAL = 5, COUNT = (FULL + PARTIAL + WIDTH) * WIDTH };
    element_array constants;
    uint64_t seed = field;
    const zkiln_poseidon_instance instance = {
        .field = field,
        .exponent = 37, /* which permutes every field */
        .full_rounds = FULL,
        .partial_rounds = PARTIAL,
        .listing = ZKILN_POSEIDON_PLAIN,
        .constants = zkiln_host_view(constants, COUNT, ZKILN_FORM_PLAIN)};
    const zkiln_poseidon_params params = {
        .arity = WIDTH - 1, .domain = ZKILN_DOMAIN_MERKLE, .instance = &instance};

    seeded_elements(&seed, field, constants, COUNT);
    return expect_as_on_host(t, "states", &params, zkiln_poseidon_permute, WIDTH, WIDTH);
}

void selftest_poseidon(suite *checks)
{
    for (const sample *each = samples; each < samples + COUNT_OF(samples); each++)
        if (check_begin(checks, "poseidon %s arity %" PRIu32,
                        zkiln_poseidon_describe(each->preset)->name, each->arity))
            check_end(checks, check_preset(&checks->current, each));

    const zkiln_field_info *info;
    for (zkiln_field field = 1; (info = zkiln_field_describe(field)) != NULL; field++)
        if (info->degree == 1 && check_begin(checks, "poseidon over %s", info->name))
            check_end(checks, check_own_constants(&checks->current, field));
}
