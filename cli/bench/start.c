/* The rows of a first call. Each run opens the device again, off the clock, so the driver has
 * started, and its caches and the library's are warm. The time is that of loading the kernels, of
 * finding memory, and of the call. */
#include "../trial/known_msm.h"
#include "../trial/seeded.h"
#include "bench.h"

typedef struct first_msm {
    zkiln_group group;
    zkiln_device *device; /* that has had no call */
    zkiln_view sum, wanted, bases, scalars;
} first_msm;

static bool open_again(trial *t, first_msm *first)
{
    zkiln_device_close(first->device);
    return trial_ok(t, zkiln_device_open(&first->device, zkiln_device_describe(t->device)->spec,
                                         NULL, &t->error));
}

static bool run_first(trial *t, void *context)
{
    const first_msm *first = context;

    return trial_ok(t, zkiln_msm(first->device, first->group, first->sum, first->bases,
                                 first->scalars, &t->options, &t->error));
}

static bool check_first(trial *t, void *context)
{
    first_msm *first = context;

    return known_msm_check(t, first->group, first->sum, first->wanted) && open_again(t, first);
}

static bool measure_first(trial *t, const bench_row *row, uint32_t level, measurement *result)
{
    const zkiln_group group = row->msm.group;
    const uint64_t count = (uint64_t)1 << level;
    const uint64_t *multipliers = known_msm_multipliers(t, count);
    scalar *scalars = trial_memory(t, count * sizeof *scalars);
    first_msm first = {.group = group,
                       .sum = trial_points(t, group, ZKILN_FORM_AFFINE, 1),
                       .wanted = trial_points(t, group, ZKILN_FORM_AFFINE, 1),
                       .bases = trial_points(t, group, ZKILN_FORM_AFFINE, count),
                       .scalars = zkiln_host_view(scalars, count, ZKILN_FORM_PLAIN)};
    uint64_t seed = 1;

    if (!multipliers || !scalars || !first.sum.data || !first.wanted.data || !first.bases.data)
        return false;
    seeded_elements(&seed, scalar_field_of(group)->base, scalars, count);
    t->options.flags = ZKILN_IN_SUBGROUP;

    const bool measured =
        known_msm_bases(t, group, first.bases, multipliers) &&
        known_msm_answers(t, group, first.wanted, multipliers, scalars, count) &&
        open_again(t, &first) &&
        bench_time(t, &(timed_work){run_first, check_first, &first, 1, 1}, result);
    zkiln_device_close(first.device);
    return measured;
}

static const workload first_call = {"starts", NULL, measure_first};

/* An MSM loads the most modules, and those of G2 are the largest. */
const bench_row start_rows[] = {
    {"first call: msm bls12-377 2^", 16, 5, "", &first_call, .msm = {ZKILN_BLS12_377_G1}},
    {"first call: msm bls12-381 G2 2^", 16, 5, "", &first_call, .msm = {ZKILN_BLS12_381_G2}},
    {0},
};
