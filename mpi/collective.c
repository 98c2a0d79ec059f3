#include "collective.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* FNV-1a: it guards against mistakes, not against an adversary. */
static const uint64_t FNV_BASIS = 0xcbf29ce484222325, FNV_PRIME = 0x100000001b3;

static bool take_communicator(zk_collective *call)
{
    int started = false, finished = false, is_inter = false;

    MPI_Initialized(&started);
    MPI_Finalized(&finished);
    if (!started || finished)
        return zk_collective_refuse(call, "comm: MPI is not initialized, or is finalized already");
    if (call->comm == MPI_COMM_NULL)
        return zk_collective_refuse(call, "comm: must not be MPI_COMM_NULL");
    return zk_collective_mpi(call, MPI_Comm_test_inter(call->comm, &is_inter)) &&
           (!is_inter || zk_collective_refuse(call, "comm: must be an intra-communicator")) &&
           zk_collective_mpi(call, MPI_Comm_rank(call->comm, &call->rank)) &&
           zk_collective_mpi(call, MPI_Comm_size(call->comm, &call->size));
}

void zk_collective_begin(zk_collective *call, MPI_Comm comm, const char *operation,
                         const zkiln_options *options)
{
    *call = (zk_collective){.comm = comm, .size = 1, .fingerprint = FNV_BASIS};
    call->over = !take_communicator(call);
    zk_collective_share(call, operation, strlen(operation));
    if (options)
        call->options = *options;
    if (call->options.estimate)
        zk_collective_refuse(call, "options: for an estimate, call libzkiln with this rank's part");
}

zkiln_status zk_collective_end(const zk_collective *call, zkiln_error *error)
{
    if (error && !zk_collective_ok(call))
        *error = call->details;
    return call->status;
}

bool zk_collective_fail(zk_collective *call, zkiln_status status, const char *format, ...)
{
    va_list values;

    if (!zk_collective_ok(call))
        return false;
    call->status = status;
    call->details = (zkiln_error){0};
    va_start(values, format);
    vsnprintf(call->details.message, sizeof call->details.message, format, values);
    va_end(values);
    return false;
}

void zk_collective_heed_cancel(zk_collective *call)
{
    const zkiln_cancel *cancel = call->options.cancel;

    if (cancel && __atomic_load_n(&cancel->raised, __ATOMIC_RELAXED))
        zk_collective_fail(call, ZKILN_CANCELLED, "the call was cancelled");
}

bool zk_collective_mpi(zk_collective *call, int code)
{
    char reason[MPI_MAX_ERROR_STRING] = "";
    int length;

    if (code == MPI_SUCCESS)
        return true;
    MPI_Error_string(code, reason, &length);
    call->over = true;
    call->status = ZKILN_OK;
    return zk_collective_fail(call, ZKILN_ERR_DEVICE, "MPI failed: %s", reason);
}

void *zk_collective_allocate(zk_collective *call, uint64_t count, size_t size)
{
    void *memory = zk_collective_ok(call) ? calloc(count ? count : 1, size ? size : 1) : NULL;

    if (!memory)
        zk_collective_fail(call, ZKILN_ERR_MEMORY,
                           "no host memory for %" PRIu64 " items of %zu bytes", count, size);
    return memory;
}

uint64_t zk_mpi_hash(uint64_t hash, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * FNV_PRIME;
    return hash;
}

void zk_collective_share(zk_collective *call, const void *bytes, size_t count)
{
    call->fingerprint = zk_mpi_hash(call->fingerprint, bytes, count);
}

/* The ranks take the minimum of each member. That of ~x is ~ the maximum of x, so a pair tells
 * whether all had the same x. */
typedef struct {
    int64_t urgency; /* with the rank in its low half */
    int64_t status[2], fingerprint[2];
} ballot;

static int64_t urgency_of(const zk_collective *call)
{
    const int64_t grade = zk_collective_ok(call) ? 2 : call->status < ZKILN_ERR_ARGUMENT;

    return grade << 32 | call->rank;
}

/* A bad item has its index, and a failure of all ranks needs no rank. */
static void adopt_failure(zk_collective *call, int rank, bool unanimous)
{
    struct {
        zkiln_error details;
        int64_t status;
    } failure = {call->details, call->status};

    if (!zk_collective_mpi(call, MPI_Bcast(&failure, sizeof failure, MPI_BYTE, rank, call->comm)))
        return;
    call->status = (zkiln_status)failure.status;
    call->details = failure.details;
    if (!unanimous && call->status != ZKILN_ERR_DATA)
        snprintf(call->details.message, sizeof call->details.message, "rank %d: %.480s", rank,
                 failure.details.message);
}

bool zk_collective_agree(zk_collective *call)
{
    const int64_t status = call->status, fingerprint = (int64_t)call->fingerprint;
    ballot least = {urgency_of(call), {status, ~status}, {fingerprint, ~fingerprint}};

    if (call->over ||
        !zk_collective_mpi(call, MPI_Allreduce(MPI_IN_PLACE, &least, sizeof least / sizeof(int64_t),
                                               MPI_INT64_T, MPI_MIN, call->comm)))
        return false;
    if (~least.status[1] != ZKILN_OK)
        adopt_failure(call, (int)(least.urgency & INT32_MAX), least.status[0] == ~least.status[1]);
    else if (least.fingerprint[0] != ~least.fingerprint[1])
        zk_collective_refuse(call, "the ranks differ in the call, or in an argument that must be "
                                   "the same on all");
    call->over = !zk_collective_ok(call);
    return !call->over;
}

/* The counts are of whole items, so that the bytes may pass what an int holds. */
bool zk_collective_gather(zk_collective *call, void *items, size_t size, const int *counts,
                          const int *starts)
{
    MPI_Datatype item;

    if (size == 0)
        return true;
    if (!zk_collective_mpi(call, MPI_Type_contiguous((int)size, MPI_BYTE, &item)))
        return false;

    const bool gathered =
        zk_collective_mpi(call, MPI_Type_commit(&item)) &&
        zk_collective_mpi(call, MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, items, counts,
                                               starts, item, call->comm));
    MPI_Type_free(&item);
    return gathered;
}

zkiln_status zkiln_mpi_agree(MPI_Comm comm, zkiln_status status, zkiln_error *error)
{
    zk_collective call;

    zk_collective_begin(&call, comm, __func__, NULL);
    if (status != ZKILN_OK && zk_collective_ok(&call)) {
        zk_collective_fail(&call, status, "%.503s",
                           error ? error->message : zkiln_status_name(status));
        call.details.index = error ? error->index : 0;
    }
    zk_collective_agree(&call);
    return zk_collective_end(&call, error);
}
