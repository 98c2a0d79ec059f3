/* The rows of small MSMs from threads that share a device. */
#include <pthread.h>

#include "../trial/known_msm.h"
#include "../trial/seeded.h"
#include "bench.h"

enum { MAX_THREADS = 8, MSMS_PER_THREAD = 16 };

static const zkiln_group GROUP = ZKILN_BLS12_377_G1;

/* Each thread has its own scalars and sums, on the host. The bases are prepared, and shared. */
typedef struct prover {
    pthread_t thread;
    trial own; /* for its device, options and error */
    zkiln_view bases;
    const scalar *scalars;
    uint8_t *sums;
} prover;

typedef struct provers {
    prover each[MAX_THREADS];
    size_t count;
    zkiln_view sums, wanted;
} provers;

static void *prove(void *argument)
{
    prover *p = argument;
    const uint64_t length = p->bases.count;
    const size_t point_bytes = zkiln_point_bytes(GROUP, ZKILN_FORM_JACOBIAN);

    for (size_t i = 0; i < MSMS_PER_THREAD && p->own.status == ZKILN_OK; i++)
        p->own.status =
            zkiln_msm(p->own.device, GROUP,
                      zkiln_host_view(p->sums + i * point_bytes, 1, ZKILN_FORM_JACOBIAN), p->bases,
                      zkiln_host_view(p->scalars + i * length, length, ZKILN_FORM_PLAIN),
                      &p->own.options, &p->own.error);
    return NULL;
}

static bool run_provers(trial *t, void *context)
{
    provers *all = context;
    size_t started = 0;
    bool ok = true;

    while (started < all->count &&
           pthread_create(&all->each[started].thread, NULL, prove, &all->each[started]) == 0)
        started++;
    for (size_t i = 0; i < started; i++) {
        pthread_join(all->each[i].thread, NULL);
        if (ok && all->each[i].own.status != ZKILN_OK) {
            t->error = all->each[i].own.error;
            ok = trial_ok(t, all->each[i].own.status);
        }
    }
    return ok && trial_expect(t, started == all->count, "a thread could not start");
}

static bool check_provers(trial *t, void *context)
{
    const provers *all = context;

    return known_msm_check(t, GROUP, all->sums, all->wanted);
}

static zkiln_bases *make_bases(trial *t, const uint64_t *multipliers, uint64_t length)
{
    const zkiln_view points = trial_points(t, GROUP, ZKILN_FORM_AFFINE, length);

    t->options.flags = ZKILN_IN_SUBGROUP;
    return points.data && known_msm_bases(t, GROUP, points, multipliers)
               ? trial_bases(t, GROUP, points, 0)
               : NULL;
}

static bool measure_provers(trial *t, const bench_row *row, uint32_t level, measurement *result)
{
    const uint64_t length = (uint64_t)1 << level;
    const size_t count = (size_t)row->threads * MSMS_PER_THREAD;
    const size_t point_bytes = zkiln_point_bytes(GROUP, ZKILN_FORM_JACOBIAN);
    provers all = {.count = row->threads,
                   .sums = trial_points(t, GROUP, ZKILN_FORM_JACOBIAN, count),
                   .wanted = trial_points(t, GROUP, ZKILN_FORM_JACOBIAN, count)};
    const uint64_t *multipliers = known_msm_multipliers(t, length);
    scalar *scalars = trial_memory(t, count * length * sizeof *scalars);
    zkiln_bases *bases = multipliers ? make_bases(t, multipliers, length) : NULL;
    uint64_t seed = 1;

    if (!scalars || !bases || !all.sums.data || !all.wanted.data)
        return false;
    seeded_elements(&seed, scalar_field_of(GROUP)->base, scalars, count * length);
    for (size_t i = 0; i < all.count; i++)
        all.each[i] =
            (prover){.own = {.device = t->device, .options = t->options},
                     .bases = zkiln_bases_view(bases, 0, length),
                     .scalars = scalars + i * MSMS_PER_THREAD * length,
                     .sums = (uint8_t *)all.sums.data + i * MSMS_PER_THREAD * point_bytes};
    return known_msm_answers(t, GROUP, all.wanted, multipliers, scalars, length) &&
           bench_time(t, &(timed_work){run_provers, check_provers, &all, count, 1}, result);
}

static const workload provers_workload = {"MSMs", NULL, measure_provers};

const bench_row thread_rows[] = {
    {"msm bls12-377 2^", 10, 5, ", each, from 1 thread", &provers_workload, .threads = 1},
    {"msm bls12-377 2^", 10, 5, ", each, from 8 threads", &provers_workload, .threads = 8},
    {"msm bls12-377 2^", 12, 5, ", each, from 1 thread", &provers_workload, .threads = 1},
    {"msm bls12-377 2^", 12, 5, ", each, from 8 threads", &provers_workload, .threads = 8},
    {0},
};
