/* The Poseidon rows. Digests from all over the batch are compared with the host's. */
#include "../number.h"
#include "../trial/seeded.h"
#include "bench.h"

/* The messages repeat with a prime period, which keeps the set-up short. */
enum { PERIOD = 4099, SAMPLES = 16 };

static const zkiln_form FORM = ZKILN_FORM_MONTGOMERY; /* as provers hold their elements */

typedef struct poseidon_work {
    const zkiln_poseidon *hasher;
    size_t element_bytes;
    zkiln_view digests, inputs;
    uint8_t wanted[SAMPLES][NUMBER_MAX_BYTES];
} poseidon_work;

static zkiln_field field_of(const zkiln_poseidon_params *params)
{
    return zkiln_poseidon_describe(params->preset)->field;
}

static footprint needs(const bench_row *row)
{
    const zkiln_poseidon_params *params = row->details;
    const uint64_t bytes = zkiln_field_describe(field_of(params))->bytes;

    return (footprint){.device_bytes = (params->arity + 1) * bytes};
}

static uint64_t sample_index(const poseidon_work *work, size_t sample)
{
    return trial_sample_index(work->digests.count, sample, SAMPLES);
}

static bool hash_samples_on_host(trial *t, poseidon_work *work, const zkiln_poseidon_params *params,
                                 const uint8_t *messages)
{
    const zkiln_poseidon *hasher = trial_hasher(t, NULL, params);
    bool hashed = hasher != NULL;

    for (size_t i = 0; hashed && i < SAMPLES; i++) {
        const uint8_t *message =
            messages + sample_index(work, i) % PERIOD * params->arity * work->element_bytes;
        hashed = trial_ok(t, zkiln_poseidon_hash(hasher, zkiln_host_view(work->wanted[i], 1, FORM),
                                                 zkiln_host_view(message, params->arity, FORM),
                                                 NULL, &t->error));
    }
    return hashed;
}

/* A buffer of `bytes`, in which the pattern comes again and again. */
static zkiln_buffer *repeat(trial *t, const uint8_t *pattern, uint64_t period, uint64_t bytes)
{
    zkiln_buffer *buffer = trial_buffer(t, NULL, bytes);
    const bool filled =
        buffer && trial_write(t, buffer, 0, pattern, period < bytes ? period : bytes) &&
        trial_repeat(t, zkiln_buffer_view(buffer, 0, bytes, ZKILN_FORM_BYTES), period);

    return filled ? buffer : NULL;
}

static bool run(trial *t, void *context)
{
    const poseidon_work *work = context;

    return trial_ok(
        t, zkiln_poseidon_hash(work->hasher, work->digests, work->inputs, &t->options, &t->error));
}

static bool check(trial *t, void *context)
{
    const poseidon_work *work = context;
    bool right = true;

    for (size_t i = 0; right && i < SAMPLES; i++)
        right = trial_check_sample(t, work->digests.data, sample_index(work, i), work->wanted[i],
                                   work->element_bytes);
    return right;
}

static bool measure(trial *t, const bench_row *row, uint32_t level, measurement *result)
{
    const zkiln_poseidon_params *params = row->details;
    const size_t size = zkiln_field_describe(field_of(params))->bytes;
    const uint64_t hashes = (uint64_t)1 << level;
    const uint64_t message_bytes = params->arity * size;
    uint8_t *messages = trial_memory(t, PERIOD * message_bytes);
    uint64_t seed = params->arity;

    if (!messages)
        return false;
    seeded_elements(&seed, field_of(params), messages, (uint64_t)PERIOD * params->arity);

    zkiln_buffer *inputs = repeat(t, messages, PERIOD * message_bytes, hashes * message_bytes);
    zkiln_buffer *digests = inputs ? trial_buffer(t, NULL, hashes * size) : NULL;
    if (!digests)
        return false;

    poseidon_work work = {.hasher = trial_hasher(t, t->device, params),
                          .element_bytes = size,
                          .digests = zkiln_buffer_view(digests, 0, hashes, FORM),
                          .inputs = zkiln_buffer_view(inputs, 0, hashes * params->arity, FORM)};
    return work.hasher && hash_samples_on_host(t, &work, params, messages) &&
           bench_time(t, &(timed_work){run, check, &work, 1, hashes}, result);
}

static const workload hashing = {"hashes", needs, measure};

#define ROW(name, id, k, gpu_level, cpu_level)                                                     \
    "poseidon " name " arity " #k ", 2^", gpu_level, cpu_level, " hashes", &hashing,               \
        .details = &(const zkiln_poseidon_params)                                                  \
    {                                                                                              \
        .preset = ZKILN_POSEIDON_##id, .arity = (k)                                                \
    }
#define NEPTUNE(k, gpu_level, cpu_level) ROW("neptune", NEPTUNE, k, gpu_level, cpu_level)
#define STRENGTHENED(k) ROW("neptune-strengthened", NEPTUNE_STRENGTHENED, k, 20, 8)
#define BN254(k) ROW("icicle-bn254", ICICLE_BN254, k, 20, 8)
#define BW6_761(k) ROW("icicle-bw6-761", ICICLE_BW6_761, k, 20, 8)
#define GRUMPKIN(k) ROW("icicle-grumpkin", ICICLE_GRUMPKIN, k, 20, 8)
#define CIRCOMLIB(k) ROW("circomlib", CIRCOMLIB, k, 20, 8)

/* clang-format off */
const bench_row poseidon_rows[] = {
    {NEPTUNE(2, 22, 11)}, {NEPTUNE(4, 22, 11)}, {NEPTUNE(8, 22, 11), .headline = true},
    {NEPTUNE(11, 22, 11)}, {NEPTUNE(16, 20, 8)}, {NEPTUNE(24, 20, 8)}, {NEPTUNE(36, 20, 8)},
    {NEPTUNE(2, 6, 6)}, {NEPTUNE(8, 6, 6)}, /* as near the root of a tree */

    {STRENGTHENED(2)}, {STRENGTHENED(4)}, {STRENGTHENED(8)}, {STRENGTHENED(11)},
    {STRENGTHENED(16)}, {STRENGTHENED(24)}, {STRENGTHENED(36)},
    {BN254(2)}, {BN254(4)}, {BN254(8)}, {BN254(11)},
    {BW6_761(2)}, {BW6_761(4)}, {BW6_761(8)}, {BW6_761(11)},
    {GRUMPKIN(2)}, {GRUMPKIN(4)}, {GRUMPKIN(8)}, {GRUMPKIN(11)},
    {CIRCOMLIB(1)}, {CIRCOMLIB(2)}, {CIRCOMLIB(3)}, {CIRCOMLIB(4)},
    {CIRCOMLIB(5)}, {CIRCOMLIB(6)}, {CIRCOMLIB(7)}, {CIRCOMLIB(8)},
    {CIRCOMLIB(9)}, {CIRCOMLIB(10)}, {CIRCOMLIB(11)}, {CIRCOMLIB(12)},
    {CIRCOMLIB(13)}, {CIRCOMLIB(14)}, {CIRCOMLIB(15)}, {CIRCOMLIB(16)},
    {0},
};
/* clang-format on */
