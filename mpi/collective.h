/* One call on all the ranks of a communicator.
 *
 * A rank records its first failure, and then does no more work, but it still comes to the next
 * agreement. There all ranks learn of the failure, and from there they leave together. Data is
 * exchanged only straight after an agreement that succeeded, so no rank ever waits alone.
 */
#ifndef ZK_MPI_COLLECTIVE_H
#define ZK_MPI_COLLECTIVE_H

#include <inttypes.h>
#include <stdbool.h>
#include <stddef.h>

#include "zkiln-mpi.h"

typedef struct {
    MPI_Comm comm;
    int rank, size;
    zkiln_options options;
    zkiln_status status;
    zkiln_error details;
    uint64_t fingerprint; /* of all that must be the same on every rank */
    bool over;            /* all ranks know of a failure, or MPI cannot be used */
} zk_collective;

/* `operation` is the public function's name, so that ranks in different ones notice. */
void zk_collective_begin(zk_collective *call, MPI_Comm comm, const char *operation,
                         const zkiln_options *options);

/* Hands this rank's status to the caller. */
zkiln_status zk_collective_end(const zk_collective *call, zkiln_error *error);

static inline bool zk_collective_ok(const zk_collective *call)
{
    return call->status == ZKILN_OK;
}

/* Records a status and its message, unless there is one already. Returns false. */
__attribute__((format(printf, 3, 4))) bool
zk_collective_fail(zk_collective *call, zkiln_status status, const char *format, ...);

#define zk_collective_refuse(call, ...) zk_collective_fail(call, ZKILN_ERR_ARGUMENT, __VA_ARGS__)
#define zk_collective_require(call, pointer, name)                                                 \
    ((pointer) != NULL || (zk_collective_refuse(call, "%s: must not be NULL", name), false))

/* Makes a call of the library, which is given &call->details, unless this rank has failed. */
#define ZK_ATTEMPT(call, expression)                                                               \
    (zk_collective_ok(call) && ((call)->status = (expression)) == ZKILN_OK)

/* Records ZKILN_CANCELLED if the token is raised. A rank with no work calls nothing that would. */
void zk_collective_heed_cancel(zk_collective *call);

/* Takes what an MPI function returned, and tells whether that is success. */
bool zk_collective_mpi(zk_collective *call, int code);

/* Zeroed memory, even for no items; NULL if this rank has failed. */
void *zk_collective_allocate(zk_collective *call, uint64_t count, size_t size);

/* Extends a hash by some bytes. */
uint64_t zk_mpi_hash(uint64_t hash, const void *bytes, size_t count);

/* Adds to what the next agreement compares. */
void zk_collective_share(zk_collective *call, const void *bytes, size_t count);
#define ZK_SHARE(call, variable) zk_collective_share(call, &(variable), sizeof(variable))

/* Returns true on all ranks, or gives all of them the same failure. */
bool zk_collective_agree(zk_collective *call);

/* Gives every rank all the items, of `size` bytes each. Those of rank r are counts[r] from
 * starts[r] on, where its own lie already. */
bool zk_collective_gather(zk_collective *call, void *items, size_t size, const int *counts,
                          const int *starts);

static inline uint64_t zk_mpi_smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

#endif
