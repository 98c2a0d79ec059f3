/* The team of all ranks. A failure of MPI itself ends the job, by its default error handler. */
#include <errno.h>
#include <limits.h>
#include <string.h>

#include "ranks.h"

static bool started;
static int rank, size = 1;
static char last_report[REPORT_BYTES]; /* of any rank but 0 */

bool ranks_start(void)
{
    int threading;

    /* MPI's threads inherit the mask, and so leave the signals to the job's. mpirun passes Ctrl-C
     * on as SIGTERM, and kills the ranks a second later. */
    job_mask_interrupts(SIG_BLOCK);
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &threading);
    job_mask_interrupts(SIG_UNBLOCK);
    started = true;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (rank == 0)
        return true;

    report_withhold(last_report);
    if (freopen("/dev/null", "w", stdout))
        return true;
    report("/dev/null: %s", strerror(errno));
    return false;
}

void ranks_finish(void)
{
    if (started)
        MPI_Finalize();
}

uint32_t team_size(void)
{
    return (uint32_t)size;
}

bool team_leads(void)
{
    return rank == 0;
}

zkiln_range team_share(uint64_t count)
{
    return zkiln_range_share((zkiln_range){0, count}, (uint64_t)rank, (uint64_t)size);
}

/* After a failure the ranks may be anywhere on their way out, so they meet no more. */
bool team_agree(bool succeeded)
{
    static int first_failed = INT_MAX;

    if (!started)
        return succeeded;
    if (first_failed != INT_MAX)
        return false;
    first_failed = succeeded ? INT_MAX : rank;
    MPI_Allreduce(MPI_IN_PLACE, &first_failed, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    if (first_failed != INT_MAX && first_failed != 0) {
        MPI_Bcast(last_report, sizeof last_report, MPI_CHAR, first_failed, MPI_COMM_WORLD);
        report("rank %d: %s", first_failed, last_report);
    }
    return first_failed == INT_MAX;
}

static bool is_as_on_rank_0(const char *text)
{
    char own[PATH_MAX] = "", first[sizeof own];

    snprintf(own, sizeof own, "%s%s", text ? "=" : "", text ? text : "");
    memcpy(first, own, sizeof own);
    MPI_Bcast(first, sizeof first, MPI_CHAR, 0, MPI_COMM_WORLD);
    return strcmp(own, first) == 0;
}

bool team_compare(const command *which, const arguments *given)
{
    if (!started && !which)
        return true;
    if (!team_agree(started || ranks_start()))
        return false;

    bool same = is_as_on_rank_0(which ? which->name : NULL);
    same &= is_as_on_rank_0(given->operand);
    for (size_t i = 0; i < MAX_OPTIONS; i++)
        same &= is_as_on_rank_0(given->options[i].text);
    if (!same)
        report("its arguments are not those of rank 0");
    return team_agree(same);
}

bool team_open(job *work, const char *spec)
{
    char chosen[ZKILN_MPI_SPEC_BYTES];

    if (!team_agree(true))
        return false;
    /* Choosing starts the drivers' threads before the job can mask them. */
    job_mask_interrupts(SIG_BLOCK);
    if (!job_succeeded(work, zkiln_mpi_device_choose(MPI_COMM_WORLD, chosen, spec, &work->error)))
        return false;

    const bool opened = job_open(work, chosen);
    if (rank > 0)
        work->options.progress = NULL;
    return team_agree(opened);
}

bool team_interrupted(void)
{
    int interrupted = job_interrupted();

    MPI_Allreduce(MPI_IN_PLACE, &interrupted, 1, MPI_INT, MPI_LOR, MPI_COMM_WORLD);
    return interrupted;
}

zkiln_status team_pow(job *work, uint64_t *nonce, const uint8_t *seed, uint32_t bits,
                      zkiln_range *range)
{
    return zkiln_mpi_pow(MPI_COMM_WORLD, work->device, nonce, seed, bits, range, &work->options,
                         &work->error);
}

zkiln_status team_scan(job *work, uint32_t *hits, uint64_t capacity, uint64_t *count,
                       const zkiln_scan_work *wanted, zkiln_range *range)
{
    return zkiln_mpi_scan(MPI_COMM_WORLD, work->device, hits, capacity, count, wanted, range,
                          &work->options, &work->error);
}

zkiln_status team_msm(job *work, zkiln_group group, zkiln_view sum, zkiln_view bases,
                      zkiln_view scalars)
{
    return zkiln_mpi_msm(MPI_COMM_WORLD, work->device, group, sum, bases, scalars, &work->options,
                         &work->error);
}

zkiln_status team_merkle_root(job *work, zkiln_view root, const zkiln_merkle_params *params,
                              const zkiln_matrix *matrix)
{
    zkiln_mpi_merkle *tree = NULL;
    zkiln_matrix own = *matrix;
    zkiln_range rows = {0};
    zkiln_status status = zkiln_mpi_agree(
        MPI_COMM_WORLD,
        zkiln_mpi_merkle_rows(MPI_COMM_WORLD, &rows, params, matrix, 1, &work->error),
        &work->error);

    own.height = rows.count;
    own.elements.count = rows.count * own.width;
    own.elements.offset += rows.first * own.width * own.elements.stride;
    if (status == ZKILN_OK)
        status = zkiln_mpi_merkle_commit(MPI_COMM_WORLD, work->device, &tree, root, params, matrix,
                                         &own, 1, &work->options, &work->error);
    zkiln_mpi_merkle_destroy(tree);
    return status;
}
