/* Multi-scalar multiplication. */
#ifndef ZKILN_MSM_H
#define ZKILN_MSM_H

#include "curve.h"

/** Computes the sum of scalars[i] * bases[i], for one vector of scalars or for a batch.
 *
 *  results  One point for each vector, in any point form; infinity for an empty vector. In host
 *           memory, a failed call that blocks leaves them as they were.
 *  bases    Points of the curve in any point form, or prepared ones. At least as many as there are
 *           scalars in a vector; the rest are not read.
 *  scalars  results.count vectors of equal length, one after another. ZKILN_FORM_PLAIN holds any
 *           integers of 32 bytes, or of `size` bytes from 1 to 32; they need not be below the
 *           group order. ZKILN_FORM_MONTGOMERY holds elements of the scalar field.
 *
 *  Returns ZKILN_ERR_DATA for a bad base (see curve.h), and ZKILN_ERR_MEMORY if not even a small
 *  chunk fits in the device's budget.
 */
ZKILN_API zkiln_status zkiln_msm(zkiln_device *device, zkiln_group group, zkiln_view results,
                                 zkiln_view bases, zkiln_view scalars, const zkiln_options *options,
                                 zkiln_error *error);

/** Bases that were checked and converted once, and stay on the device. */
typedef struct zkiln_bases zkiln_bases;

/** Prepares bases for many MSMs. The call always blocks, and keeps no reference to `points`.
 *
 *  table_bytes  The device memory that the bases may take for precomputed multiples, which make
 *               later MSMs faster. With 0, or too little for a second copy, only the points are
 *               kept.
 *
 *  ZKILN_CHECK_SUBGROUP and ZKILN_IN_SUBGROUP hold for every MSM over these bases. An MSM that
 *  asks for the check refuses bases that were prepared without it.
 *
 *  On failure, and for an estimate, *bases is NULL.
 */
ZKILN_API zkiln_status zkiln_bases_prepare(zkiln_device *device, zkiln_bases **bases,
                                           zkiln_group group, zkiln_view points,
                                           uint64_t table_bytes, const zkiln_options *options,
                                           zkiln_error *error);

/** Bases first to first + count - 1, as the `bases` of zkiln_msm on the same device and group. */
ZKILN_API zkiln_view zkiln_bases_view(zkiln_bases *bases, uint64_t first, uint64_t count);

ZKILN_API void zkiln_bases_destroy(zkiln_bases *bases);

#endif
