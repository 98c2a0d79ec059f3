/* The Poseidon2 rows. States from all over the batch are compared with the host's. */
#include "../trial/seeded.h"
#include "bench.h"

enum { SAMPLES = 32 };

static const zkiln_form FORM = ZKILN_FORM_MONTGOMERY; /* as provers hold their elements */

typedef struct permutation_work {
    zkiln_poseidon2_preset preset;
    uint64_t count, state_bytes;
    zkiln_view results, states;
    uint8_t wanted[SAMPLES][MAX_SAMPLE_BYTES];
} permutation_work;

static zkiln_poseidon2_preset preset_of(const bench_row *row)
{
    return *(const zkiln_poseidon2_preset *)row->details;
}

static uint64_t state_bytes(const bench_row *row)
{
    const zkiln_poseidon2_info *info = zkiln_poseidon2_describe(preset_of(row));

    return (uint64_t)info->width * zkiln_field_describe(info->field)->bytes;
}

static footprint needs(const bench_row *row)
{
    return (footprint){.device_bytes = 2 * state_bytes(row), .host_bytes = state_bytes(row)};
}

static uint64_t sample_index(const permutation_work *work, size_t sample)
{
    return trial_sample_index(work->count, sample, SAMPLES);
}

static bool run(trial *t, void *context)
{
    const permutation_work *work = context;

    return trial_ok(t, zkiln_poseidon2_permute(t->device, work->preset, work->results, work->states,
                                               &t->options, &t->error));
}

static bool check(trial *t, void *context)
{
    const permutation_work *work = context;
    bool right = true;

    for (size_t i = 0; right && i < SAMPLES; i++)
        right = trial_check_sample(t, work->results.data, sample_index(work, i), work->wanted[i],
                                   work->state_bytes);
    return right;
}

static bool measure(trial *t, const bench_row *row, uint32_t level, measurement *result)
{
    permutation_work work = {
        .preset = preset_of(row), .count = (uint64_t)1 << level, .state_bytes = state_bytes(row)};
    const zkiln_poseidon2_info *info = zkiln_poseidon2_describe(work.preset);
    const uint64_t elements = work.count * info->width, bytes = work.count * work.state_bytes;
    uint8_t *states = trial_memory(t, bytes);
    uint64_t seed = work.preset;

    if (!states)
        return false;
    seeded_elements(&seed, info->field, states, elements);
    for (size_t i = 0; i < SAMPLES; i++) {
        const zkiln_view sample =
            zkiln_host_view(states + sample_index(&work, i) * work.state_bytes, info->width, FORM);
        if (!trial_ok(t, zkiln_poseidon2_permute(NULL, work.preset,
                                                 zkiln_host_view(work.wanted[i], info->width, FORM),
                                                 sample, NULL, &t->error)))
            return false;
    }

    zkiln_buffer *inputs = trial_buffer(t, states, bytes);
    zkiln_buffer *outputs = inputs ? trial_buffer(t, NULL, bytes) : NULL;
    work.states = zkiln_buffer_view(inputs, 0, elements, FORM);
    work.results = zkiln_buffer_view(outputs, 0, elements, FORM);
    return outputs && bench_time(t, &(timed_work){run, check, &work, 1, work.count}, result);
}

static const workload permutation_workload = {"permutations", needs, measure};

#define PRESET(name)                                                                               \
    " states", &permutation_workload, .details = &(const zkiln_poseidon2_preset)                   \
    {                                                                                              \
        ZKILN_POSEIDON2_##name                                                                     \
    }

const bench_row poseidon2_rows[] = {
    {"poseidon2 sp1-koalabear-16, 2^", 21, 16, PRESET(SP1_KOALABEAR_16)},
    {"poseidon2 p3-koalabear-16, 2^", 21, 16, PRESET(P3_KOALABEAR_16)},
    {"poseidon2 p3-koalabear-24, 2^", 21, 16, PRESET(P3_KOALABEAR_24)},
    {"poseidon2 p3-babybear-16, 2^", 21, 16, PRESET(P3_BABYBEAR_16)},
    {"poseidon2 p3-babybear-24, 2^", 21, 16, PRESET(P3_BABYBEAR_24)},
    {"poseidon2 bn254-3, 2^", 21, 12, PRESET(BN254_3)},
    {"poseidon2 boojum-goldilocks-12, 2^", 21, 16, PRESET(BOOJUM_GOLDILOCKS_12)},
    {0},
};
