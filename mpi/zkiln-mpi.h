/* libzkiln-mpi: MSMs, nonce searches and Merkle trees over the ranks of a communicator.
 *
 * The rules of zkiln.h hold, and these:
 *
 * - A function is collective unless it says otherwise: every rank of `comm` calls it, in the same
 *   order, and it blocks. It sends nothing but collectives, so it never meets the caller's own
 *   messages. The caller initializes and finalizes MPI.
 * - Every rank gets the same results, status and error. If any rank fails, or its cancel token is
 *   raised, all return that. Arguments that must be the same on all ranks are compared.
 * - Results go to host memory. Each rank has its own device and options; an estimate is refused.
 * - Ranks whose devices are the same GPU take turns on it.
 * - A failure of MPI itself goes to the communicator's error handler, which by default ends the
 *   job. If the handler returns, that rank gets ZKILN_ERR_DEVICE, and should call MPI_Abort.
 */
#ifndef ZKILN_MPI_H
#define ZKILN_MPI_H

#include <mpi.h>
#include <zkiln.h>

/** Returns ZKILN_OK if every rank passes that. Otherwise all get the status and the error of the
 *  lowest rank with an error, or failing that, with any other status.
 *
 *  Call it after work of your own that can fail on one rank alone, such as reading a shard.
 */
ZKILN_API zkiln_status zkiln_mpi_agree(MPI_Comm comm, zkiln_status status, zkiln_error *error);

enum { ZKILN_MPI_SPEC_BYTES = 64 };

/** Picks a device for this rank: the k-th rank of a machine takes the k-th card, going round again
 *  if there are more ranks than cards.
 *
 *  chosen  Receives a spec for zkiln_device_open.
 *  spec    The cards: "cuda" or "opencl" for that backend's GPUs, or its other devices if it has
 *          none; a list such as "cuda:0,cuda:2"; or "all" for those of the first backend that has
 *          a device. NULL or "" stands for ZKILN_DEVICE, and then for "all".
 */
ZKILN_API zkiln_status zkiln_mpi_device_choose(MPI_Comm comm, char chosen[ZKILN_MPI_SPEC_BYTES],
                                               const char *spec, zkiln_error *error);

/** Picks a device like that, and opens it. If any rank fails, *device is NULL on all. */
ZKILN_API zkiln_status zkiln_mpi_device_open(MPI_Comm comm, zkiln_device **device, const char *spec,
                                             const zkiln_device_options *options,
                                             zkiln_error *error);

/** zkiln_msm, where each rank has a shard of the bases, and the same shard of every vector.
 *
 *  results  Receives the sums over all ranks. The count is the same on all.
 *  bases    This rank's, which may be prepared. Shards may have any lengths, also none.
 *
 *  The index of a bad base counts through the shards in the order of the ranks.
 */
ZKILN_API zkiln_status zkiln_mpi_msm(MPI_Comm comm, zkiln_device *device, zkiln_group group,
                                     zkiln_view results, zkiln_view bases, zkiln_view scalars,
                                     const zkiln_options *options, zkiln_error *error);

/** zkiln_pow, with the same seed, bits and range on all ranks. They share the range by their
 *  measured speeds, and report the progress of the whole search. */
ZKILN_API zkiln_status zkiln_mpi_pow(MPI_Comm comm, zkiln_device *device, uint64_t *nonce,
                                     const uint8_t seed[32], uint32_t bits, zkiln_range *range,
                                     const zkiln_options *options, zkiln_error *error);

/** zkiln_scan, likewise, with the same capacity, work and range on all ranks. */
ZKILN_API zkiln_status zkiln_mpi_scan(MPI_Comm comm, zkiln_device *device, uint32_t *hits,
                                      uint64_t capacity, uint64_t *hit_count,
                                      const zkiln_scan_work *work, zkiln_range *range,
                                      const zkiln_options *options, zkiln_error *error);

/** Tells which rows of each matrix this rank must hold: those of its subtrees, by
 *  zkiln_merkle_divide. That may be none. It is not collective.
 *
 *  rows    Receives `count` ranges.
 *  shapes  The whole matrices. Only their `height` and `width` are read.
 */
ZKILN_API zkiln_status zkiln_mpi_merkle_rows(MPI_Comm comm, zkiln_range *rows,
                                             const zkiln_merkle_params *params,
                                             const zkiln_matrix *shapes, uint64_t count,
                                             zkiln_error *error);

/** This rank's subtrees, on its device, and the roots of all. */
typedef struct zkiln_mpi_merkle zkiln_mpi_merkle;

/** Builds the tree that zkiln_merkle_commit would over the whole matrices.
 *
 *  cap       Receives the root or the cap, in the same form on all ranks.
 *  params    The same on all ranks, each with its own hashers, which must outlive the tree.
 *  matrices  This rank's rows of each of the `shapes`, in any place and layout. If it has several
 *            subtrees, each column of a column-major matrix counts against the limit on matrices.
 *
 *  On failure *tree is NULL.
 */
ZKILN_API zkiln_status zkiln_mpi_merkle_commit(MPI_Comm comm, zkiln_device *device,
                                               zkiln_mpi_merkle **tree, zkiln_view cap,
                                               const zkiln_merkle_params *params,
                                               const zkiln_matrix *shapes,
                                               const zkiln_matrix *matrices, uint64_t count,
                                               const zkiln_options *options, zkiln_error *error);

/** zkiln_merkle_open, over the ranks that built the tree, each with its own rows again.
 *
 *  openings  In host memory, with the same leaves and forms on all ranks, and at most 2^31 - 1
 *            of them. Its views must not overlap.
 */
ZKILN_API zkiln_status zkiln_mpi_merkle_open(MPI_Comm comm, const zkiln_mpi_merkle *tree,
                                             const zkiln_merkle_openings *openings,
                                             const zkiln_matrix *matrices, uint64_t count,
                                             const zkiln_options *options, zkiln_error *error);

/** Releases this rank's part. It is not collective. */
ZKILN_API void zkiln_mpi_merkle_destroy(zkiln_mpi_merkle *tree);

#endif
