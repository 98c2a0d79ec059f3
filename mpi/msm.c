/* The MSM over sharded bases: each rank's own, and then a reduction whose operation adds points. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "card.h"

/* A batch of any size is reduced this many sums at a time. */
enum { PIECE = 1024 };

/* MPI gives an operation no context, so each sum names its group. */
typedef struct {
    uint8_t point[ZKILN_MAX_POINT_BYTES / 2]; /* in ZKILN_FORM_AFFINE */
    zkiln_group group;                        /* 0 once a term was not on the curve */
} partial_sum;

static zkiln_view points_of(const partial_sum *sums, uint64_t count)
{
    zkiln_view points = zkiln_host_view(sums, count, ZKILN_FORM_AFFINE);

    points.stride = sizeof *sums;
    return points;
}

static void add_sums(void *terms, void *totals, int *count, MPI_Datatype *type)
{
    (void)type;
    for (int i = 0; i < *count; i++) {
        partial_sum *total = (partial_sum *)totals + i;
        const partial_sum pair[] = {((const partial_sum *)terms)[i], *total};

        if (pair[0].group != total->group ||
            zkiln_point_sum(total->group, points_of(total, 1), points_of(pair, 2), NULL))
            total->group = 0;
    }
}

static void reduce(zk_collective *call, partial_sum *sums, uint64_t count)
{
    MPI_Datatype type;
    MPI_Op addition;

    if (!zk_collective_mpi(call, MPI_Type_contiguous(sizeof *sums, MPI_BYTE, &type)))
        return;
    if (zk_collective_mpi(call, MPI_Type_commit(&type)) &&
        zk_collective_mpi(call, MPI_Op_create(add_sums, true, &addition))) {
        for (uint64_t done = 0; done < count && zk_collective_ok(call); done += PIECE)
            zk_collective_mpi(call, MPI_Allreduce(MPI_IN_PLACE, sums + done,
                                                  (int)zk_mpi_smaller(PIECE, count - done), type,
                                                  addition, call->comm));
        MPI_Op_free(&addition);
    }
    MPI_Type_free(&type);
    for (uint64_t i = 0; i < count; i++)
        if (!sums[i].group)
            zk_collective_fail(call, ZKILN_ERR_DEVICE, "a rank's sum is not on the curve");
}

/* Makes the index of a bad base, and the same number in the message, count from rank 0's first. */
static void renumber(zk_collective *call, uint64_t own_bases)
{
    const zkiln_error local = call->details;
    uint64_t before = 0;
    char digits[24];

    if (call->over ||
        !zk_collective_mpi(call,
                           MPI_Exscan(&own_bases, &before, 1, MPI_UINT64_T, MPI_SUM, call->comm)) ||
        call->status != ZKILN_ERR_DATA || call->rank == 0)
        return;
    call->details.index += before;

    const int length = snprintf(digits, sizeof digits, "%" PRIu64, local.index);
    const char *number = strstr(local.message, digits);
    if (number)
        snprintf(call->details.message, sizeof call->details.message, "%.*s%" PRIu64 "%s",
                 (int)(number - local.message), local.message, call->details.index,
                 number + length);
}

/* No rank may find its view bad once the others have written theirs. A sum of nothing checks it. */
static void check_results(zk_collective *call, zkiln_group group, zkiln_view results)
{
    if (results.place != ZKILN_PLACE_HOST)
        zk_collective_refuse(call, "results: must be in host memory");
    if (results.count > 0 && !zk_collective_require(call, results.data, "results"))
        return;
    results.count = 0;
    if (zk_collective_ok(call))
        call->status = zkiln_point_sum(group, results, points_of(NULL, 0), &call->details);
}

zkiln_status zkiln_mpi_msm(MPI_Comm comm, zkiln_device *device, zkiln_group group,
                           zkiln_view results, zkiln_view bases, zkiln_view scalars,
                           const zkiln_options *options, zkiln_error *error)
{
    const uint64_t count = results.count;
    zk_collective call;
    zk_card card = {0};

    zk_collective_begin(&call, comm, __func__, options);
    ZK_SHARE(&call, group);
    ZK_SHARE(&call, count);
    check_results(&call, group, results);

    partial_sum *sums = zk_collective_allocate(&call, count, sizeof *sums);
    if (zk_card_agree(&call, &card, device)) {
        for (uint64_t i = 0; i < count; i++)
            sums[i].group = group;
        zk_card_take(&call, &card);
        if (zk_collective_ok(&call))
            call.status = zkiln_msm(device, group, points_of(sums, count), bases, scalars,
                                    &call.options, &call.details);
        zk_card_pass(&call, &card, false);
        renumber(&call, count ? scalars.count / count : 0);
    }
    if (zk_collective_agree(&call))
        reduce(&call, sums, count);
    if (zk_collective_ok(&call))
        call.status = zkiln_point_sum(group, results, points_of(sums, count), &call.details);
    zk_collective_agree(&call);
    zk_card_release(&card);
    free(sums);
    return zk_collective_end(&call, error);
}
