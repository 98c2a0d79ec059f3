/* zkiln-mpi bench: the same work on rank 0 alone and on all ranks, each result checked. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "../../cli/trial/known_msm.h"
#include "../../cli/trial/puzzle.h"
#include "../../cli/trial/seeded.h"
#include "ranks.h"

enum { RUNS = 3, PUZZLES = 4, LOG_MEAN_HITS = 8, MAX_HITS = 4 << LOG_MEAN_HITS };

static const zkiln_group GROUP = ZKILN_BLS12_377_G1;

typedef union results {
    uint8_t sum[ZKILN_MAX_POINT_BYTES];
    uint64_t nonces[PUZZLES];
    uint32_t hits[MAX_HITS];
} results;

typedef struct race {
    uint32_t level;
    results wanted;
    zkiln_view bases, scalars; /* all of them on rank 0, and elsewhere the rank's share */
} race;

typedef struct event {
    const char *name_start, *name_end; /* with the level between them */
    uint32_t gpu_level, cpu_level;
    /* Sets what is wanted, at least on rank 0. */
    bool (*prepare)(trial *t, race *r);
    /* With MPI_COMM_NULL it calls libzkiln. */
    bool (*run)(trial *t, const race *r, MPI_Comm comm, results *got);
} event;

static bool prepare_msm(trial *t, race *r)
{
    const uint64_t count = (uint64_t)1 << r->level;
    const zkiln_range own = team_leads() ? (zkiln_range){0, count} : team_share(count);
    const uint64_t *multipliers = known_msm_multipliers(t, count);
    scalar *scalars = trial_memory(t, (own.first + own.count) * sizeof *scalars);
    uint64_t seed = 1;

    if (!multipliers || !scalars)
        return false;
    seeded_elements(&seed, zkiln_group_describe(GROUP)->scalar_field, scalars,
                    own.first + own.count);
    r->bases = zkiln_buffer_view(
        trial_buffer(t, NULL, own.count * zkiln_point_bytes(GROUP, ZKILN_FORM_AFFINE)), 0,
        own.count, ZKILN_FORM_AFFINE);
    r->scalars =
        zkiln_buffer_view(trial_buffer(t, scalars + own.first, own.count * sizeof *scalars), 0,
                          own.count, ZKILN_FORM_PLAIN);
    t->options.flags = ZKILN_IN_SUBGROUP;
    return r->bases.data && r->scalars.data &&
           known_msm_bases(t, GROUP, r->bases, multipliers + own.first) &&
           (!team_leads() ||
            known_msm_answers(t, GROUP, zkiln_host_view(r->wanted.sum, 1, ZKILN_FORM_JACOBIAN),
                              multipliers, scalars, count));
}

static bool run_msm(trial *t, const race *r, MPI_Comm comm, results *got)
{
    const zkiln_view sum = zkiln_host_view(got->sum, 1, ZKILN_FORM_JACOBIAN);
    zkiln_view scalars = r->scalars;

    if (comm == MPI_COMM_NULL)
        return trial_ok(
            t, zkiln_msm(t->device, GROUP, sum, r->bases, scalars, &t->options, &t->error));
    scalars.count = team_share((uint64_t)1 << r->level).count;
    return trial_ok(
        t, zkiln_mpi_msm(comm, t->device, GROUP, sum, r->bases, scalars, &t->options, &t->error));
}

/* The range has no end, so the time includes what the ranks search past the answer. */
static bool run_pow(trial *t, const race *r, MPI_Comm comm, results *got)
{
    bool solved = true;

    for (size_t i = 0; solved && i < PUZZLES; i++) {
        zkiln_range range = {0, UINT64_MAX};
        puzzle task;

        solved = puzzle_make(t, &task, PROOF_OF_WORK, r->level, i) &&
                 trial_ok(t, comm == MPI_COMM_NULL
                                 ? puzzle_solve(t, &task, range, &got->nonces[i])
                                 : zkiln_mpi_pow(comm, t->device, &got->nonces[i], task.seed,
                                                 task.bits, &range, &t->options, &t->error));
    }
    return solved;
}

static bool run_scan(trial *t, const race *r, MPI_Comm comm, results *got)
{
    const zkiln_scan_work task = scan_make(ZKILN_NONCE_BE, r->level - LOG_MEAN_HITS);
    zkiln_range range = {0, (uint64_t)1 << r->level};
    uint64_t count;

    return trial_ok(t, comm == MPI_COMM_NULL
                           ? zkiln_scan(t->device, got->hits, MAX_HITS, &count, &task, &range,
                                        &t->options, &t->error)
                           : zkiln_mpi_scan(comm, t->device, got->hits, MAX_HITS, &count, &task,
                                            &range, &t->options, &t->error));
}

/* The searches are wanted to give what they do on one device, which checks that on the host. */
static bool prepare_pow(trial *t, race *r)
{
    return !team_leads() || run_pow(t, r, MPI_COMM_NULL, &r->wanted);
}

static bool prepare_scan(trial *t, race *r)
{
    return !team_leads() || run_scan(t, r, MPI_COMM_NULL, &r->wanted);
}

static bool all_went_well(const trial *t, bool went_well)
{
    if (!went_well)
        report("%s", t->status == ZKILN_CANCELLED ? "interrupted" : t->error.message);
    return team_agree(went_well);
}

static int compare_seconds(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median on rank 0, after a run to warm up. Each agreement lines the ranks up for the next. */
static bool time_runs(trial *t, const event *e, const race *r, MPI_Comm comm, double *seconds)
{
    double times[1 + RUNS];

    for (size_t i = 0; i < COUNT_OF(times); i++) {
        results got = {{0}};
        const double start = clock_seconds();
        const bool ran = (comm == MPI_COMM_NULL && !team_leads()) || e->run(t, r, comm, &got);

        times[i] = clock_seconds() - start;
        if (!all_went_well(t,
                           ran && (!team_leads() || trial_expect_items(t, "results", &got,
                                                                       &r->wanted, 1, sizeof got))))
            return false;
    }
    qsort(times + 1, RUNS, sizeof *times, compare_seconds);
    *seconds = times[1 + RUNS / 2];
    return true;
}

static bool run_event(const job *work, const event *e, bool on_gpu)
{
    race r = {.level = on_gpu ? e->gpu_level : e->cpu_level};
    double alone = 0, together = 0;
    char name[32];
    trial t;

    trial_begin(&t, work);
    const bool timed = all_went_well(&t, e->prepare(&t, &r)) &&
                       time_runs(&t, e, &r, MPI_COMM_NULL, &alone) &&
                       time_runs(&t, e, &r, MPI_COMM_WORLD, &together);
    trial_end(&t);
    snprintf(name, sizeof name, "%s%" PRIu32 "%s", e->name_start, r.level, e->name_end);
    if (timed)
        printf("%-22s%12.2f%12.2f%8.3f\n", name, 1e3 * alone, 1e3 * together, together / alone);
    return timed;
}

static exit_status run(const arguments *given, job *work)
{
    static const event events[] = {{"msm bls12-377 2^", "", 24, 12, prepare_msm, run_msm},
                                   {"pow ", " bits, 4 seeds", 32, 18, prepare_pow, run_pow},
                                   {"scan 2^", " nonces", 32, 20, prepare_scan, run_scan}};

    if (!team_open(work, given->device))
        return STATUS_ERROR;

    const zkiln_device_info *device = zkiln_device_describe(work->device);
    int on_gpu = device->kind == ZKILN_DEVICE_GPU;
    MPI_Allreduce(MPI_IN_PLACE, &on_gpu, 1, MPI_INT, MPI_LAND, MPI_COMM_WORLD);
    printf("zkiln-mpi %s on %" PRIu32 " ranks; rank 0 has %s: %s\n%-22s%12s%12s%8s\n",
           zkiln_version(), team_size(), device->spec, device->name, "", "alone, ms", "all, ms",
           "ratio");
    for (size_t i = 0; i < COUNT_OF(events); i++)
        if (!run_event(work, &events[i], on_gpu))
            return STATUS_ERROR;
    return STATUS_SUCCESS;
}

const command cluster_bench_command = {
    .name = "bench",
    .summary = "time the work on all ranks, against rank 0 alone",
    .details = "Times an MSM and both searches on the device of rank 0 alone, and then on all "
               "ranks. It checks every result, and prints the median times and their ratio.",
    .example = "mpirun -n 2 zkiln-mpi bench",
    .run = run,
};
