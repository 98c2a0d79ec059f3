/* The Poseidon rows. Digests from all over the batch are compared with the host's. */
#include <inttypes.h>
#include <string.h>

#include "../trial/seeded.h"
#include "bench.h"

enum { ELEMENT_BYTES = 32, SAMPLES = 32 };

static const zkiln_poseidon_preset PRESET = ZKILN_POSEIDON_NEPTUNE;
static const zkiln_form FORM = ZKILN_FORM_MONTGOMERY; /* as provers hold their elements */

typedef struct poseidon_work {
    const zkiln_poseidon *hasher;
    zkiln_view digests, inputs;
    uint8_t wanted[SAMPLES][ELEMENT_BYTES];
} poseidon_work;

static footprint needs(const bench_row *row)
{
    const uint64_t input_bytes = (uint64_t)row->arity * ELEMENT_BYTES;

    return (footprint){.device_bytes = input_bytes + ELEMENT_BYTES, .host_bytes = input_bytes};
}

/* Evenly spread, from the first hash to the last. */
static uint64_t sample_index(const poseidon_work *work, size_t sample)
{
    return (work->digests.count - 1) * sample / (SAMPLES - 1);
}

static bool hash_samples_on_host(trial *t, poseidon_work *work, const zkiln_poseidon_params *params,
                                 const uint8_t *inputs)
{
    const zkiln_poseidon *hasher = trial_hasher(t, NULL, params);
    bool hashed = hasher != NULL;

    for (size_t i = 0; hashed && i < SAMPLES; i++) {
        const uint8_t *message = inputs + sample_index(work, i) * params->arity * ELEMENT_BYTES;
        hashed = trial_ok(t, zkiln_poseidon_hash(hasher, zkiln_host_view(work->wanted[i], 1, FORM),
                                                 zkiln_host_view(message, params->arity, FORM),
                                                 NULL, &t->error));
    }
    return hashed;
}

static bool run(trial *t, void *context)
{
    const poseidon_work *work = context;

    return trial_ok(
        t, zkiln_poseidon_hash(work->hasher, work->digests, work->inputs, &t->options, &t->error));
}

static bool check(trial *t, void *context)
{
    static const uint8_t zeros[ELEMENT_BYTES];
    const poseidon_work *work = context;
    uint8_t digest[ELEMENT_BYTES];
    bool right = true;

    for (size_t i = 0; right && i < SAMPLES; i++) {
        const uint64_t index = sample_index(work, i);
        right = trial_read(t, digest, work->digests.data, index * ELEMENT_BYTES, ELEMENT_BYTES) &&
                trial_expect(t, memcmp(digest, work->wanted[i], ELEMENT_BYTES) == 0,
                             "digest %" PRIu64 " differs from the host's", index) &&
                trial_write(t, work->digests.data, index * ELEMENT_BYTES, zeros, ELEMENT_BYTES);
    }
    return right;
}

static bool measure(trial *t, const bench_row *row, uint32_t level, measurement *result)
{
    const zkiln_poseidon_params params = {.preset = PRESET, .arity = row->arity};
    const uint64_t hashes = (uint64_t)1 << level;
    const uint64_t elements = hashes * row->arity;
    uint8_t *inputs = trial_memory(t, elements * ELEMENT_BYTES);
    uint64_t seed = row->arity;

    if (!inputs)
        return false;
    seeded_elements(&seed, zkiln_poseidon_describe(PRESET)->field, inputs, elements);

    zkiln_buffer *input_buffer = trial_buffer(t, inputs, elements * ELEMENT_BYTES);
    zkiln_buffer *digests = input_buffer ? trial_buffer(t, NULL, hashes * ELEMENT_BYTES) : NULL;
    if (!digests)
        return false;

    poseidon_work work = {.hasher = trial_hasher(t, t->device, &params),
                          .digests = zkiln_buffer_view(digests, 0, hashes, FORM),
                          .inputs = zkiln_buffer_view(input_buffer, 0, elements, FORM)};
    return work.hasher && hash_samples_on_host(t, &work, &params, inputs) &&
           bench_time(t, &(timed_work){run, check, &work, 1, hashes}, result);
}

const workload poseidon_workload = {"hashes", needs, measure};

const bench_row poseidon_rows[] = {
    {"poseidon neptune arity 2, 2^", 22, 11, " hashes", &poseidon_workload, .arity = 2},
    {"poseidon neptune arity 8, 2^", 22, 11, " hashes", &poseidon_workload, .arity = 8,
     .headline = true},
    {"poseidon neptune arity 11, 2^", 22, 11, " hashes", &poseidon_workload, .arity = 11},
    {0},
};
