/* The MSM rows. Every sum is compared with its known answer. */
#include "../trial/known_msm.h"
#include "../trial/seeded.h"
#include "bench.h"

typedef struct msm_work {
    zkiln_group group;
    zkiln_view sums, wanted, bases, scalars;
    zkiln_bases *loaded;
} msm_work;

static zkiln_form base_form(const msm_case *how)
{
    if (how->loading)
        return ZKILN_FORM_ARK_C;
    return how->flagged_bases ? ZKILN_FORM_FLAG01 : ZKILN_FORM_AFFINE;
}

static footprint needs(const bench_row *row)
{
    const msm_case *how = &row->msm;
    const uint64_t base_bytes = zkiln_point_bytes(how->group, base_form(how));
    const uint64_t scalar_bytes = (1 + how->extra_vectors) * sizeof(scalar);

    return (footprint){.device_bytes = (how->bases_in == IN_BUFFER ? base_bytes : 0) +
                                       (how->scalars_in == IN_BUFFER ? scalar_bytes : 0),
                       .host_bytes = (how->bases_in == IN_BUFFER ? 0 : base_bytes) + scalar_bytes +
                                     sizeof(uint64_t)};
}

static bool make_bases(trial *t, msm_work *work, const msm_case *how, const uint64_t *multipliers,
                       uint64_t length)
{
    const zkiln_form form = base_form(how);

    if (how->bases_in == IN_BUFFER) {
        zkiln_buffer *buffer = trial_buffer(t, NULL, length * zkiln_point_bytes(how->group, form));
        work->bases = zkiln_buffer_view(buffer, 0, length, form);
    } else {
        work->bases = trial_points(t, how->group, form, length);
    }
    return work->bases.data && known_msm_bases(t, how->group, work->bases, multipliers);
}

static void fill_scalars(scalar *scalars, uint64_t count, const msm_case *how)
{
    uint64_t seed = 1;

    seeded_elements(&seed, zkiln_group_describe(how->group)->scalar_field, scalars, count);
    for (uint64_t i = 0; how->scalars == SCALARS_EQUAL && i < count; i++)
        scalars[i] = scalars[0];
    for (uint64_t i = 0; how->scalars == SCALARS_HALF_BITS && i < count; i++) {
        const uint64_t coins = seeded_word(&seed);
        if (coins & 2)
            scalars[i] = (scalar){{coins & 1}};
    }
}

static bool make_scalars_and_answers(trial *t, msm_work *work, const msm_case *how,
                                     const uint64_t *multipliers, uint64_t length)
{
    const uint64_t count = work->wanted.count * length;
    const uint64_t bytes = count * sizeof(scalar);
    scalar *scalars =
        how->scalars_in == IN_PINNED ? trial_pinned(t, bytes) : trial_memory(t, bytes);

    if (!scalars)
        return false;
    fill_scalars(scalars, count, how);
    work->scalars = zkiln_host_view(scalars, count, ZKILN_FORM_PLAIN);
    if (how->scalars_in == IN_BUFFER) {
        zkiln_buffer *buffer = trial_buffer(t, scalars, bytes);
        if (!buffer)
            return false;
        work->scalars = zkiln_buffer_view(buffer, 0, count, ZKILN_FORM_PLAIN);
    }
    return known_msm_answers(t, how->group, work->wanted, multipliers, scalars, length);
}

/* The table may take two thirds of the free memory; the rest is for the MSM's scratch. */
static bool precompute(trial *t, msm_work *work)
{
    const uint64_t free_bytes =
        zkiln_device_describe(t->device)->memory_bytes - zkiln_device_memory_used(t->device);
    zkiln_bases *prepared = trial_bases(t, work->group, work->bases, free_bytes / 3 * 2);

    if (prepared)
        work->bases = zkiln_bases_view(prepared, 0, work->bases.count);
    return prepared != NULL;
}

static bool run(trial *t, void *context)
{
    const msm_work *work = context;

    return trial_ok(t, zkiln_msm(t->device, work->group, work->sums, work->bases, work->scalars,
                                 &t->options, &t->error));
}

static bool check(trial *t, void *context)
{
    const msm_work *work = context;

    return known_msm_check(t, work->group, work->sums, work->wanted);
}

static bool load(trial *t, void *context)
{
    msm_work *work = context;
    zkiln_options options = t->options;

    options.flags = ZKILN_CHECK_SUBGROUP;
    return trial_ok(t, zkiln_bases_prepare(t->device, &work->loaded, work->group, work->bases, 0,
                                           &options, &t->error));
}

/* The loaded bases are right if the MSM over them is. */
static bool check_loaded(trial *t, void *context)
{
    msm_work work = *(const msm_work *)context;

    work.bases = zkiln_bases_view(work.loaded, 0, work.bases.count);
    const bool right = run(t, &work) && check(t, &work);
    zkiln_bases_destroy(work.loaded);
    return right;
}

static bool measure(trial *t, const bench_row *row, uint32_t level, measurement *result)
{
    const msm_case *how = &row->msm;
    const uint64_t length = ((uint64_t)1 << level) + how->extra_terms;
    const uint64_t vectors = 1 + how->extra_vectors;
    const uint64_t operations = how->time_each ? vectors : 1;
    msm_work work = {.group = how->group};

    if (how->memory_budget && !trial_limit_memory(t, how->memory_budget))
        return false;

    uint64_t *multipliers = known_msm_multipliers(t, length);
    if (!multipliers)
        return false;
    for (uint64_t i = 0; how->equal_bases && i < length; i++)
        multipliers[i] = multipliers[0];

    t->options.flags = ZKILN_IN_SUBGROUP;
    work.sums = trial_points(t, how->group, ZKILN_FORM_JACOBIAN, vectors);
    work.wanted = trial_points(t, how->group, ZKILN_FORM_JACOBIAN, vectors);
    return work.sums.data && work.wanted.data && make_bases(t, &work, how, multipliers, length) &&
           make_scalars_and_answers(t, &work, how, multipliers, length) &&
           (!how->precomputed || precompute(t, &work)) &&
           bench_time(t,
                      &(timed_work){how->loading ? load : run, how->loading ? check_loaded : check,
                                    &work, operations, vectors * length / operations},
                      result);
}

const workload msm_workload = {"points", needs, measure};
