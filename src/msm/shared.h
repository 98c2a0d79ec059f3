/* MSMs and prepared bases on a group of devices, and the parts that its members run. */
#ifndef ZK_MSM_SHARED_H
#define ZK_MSM_SHARED_H

#include "src/msm/bases.h"

/* msm.c: zkiln_msm on the call's device alone. Unless `terms` is NULL, it sums only those. */
void zk_msm(zk_call *call, zkiln_group group, zkiln_view results, zkiln_view bases,
            zkiln_view scalars, const zkiln_range *terms);

/* bases.c: zkiln_bases_prepare on the call's device alone; NULL on failure. */
zkiln_bases *zk_bases_prepare(zk_call *call, const zk_group *group, zkiln_view points,
                              uint64_t table_bytes);

/* Shares an MSM, and returns false if it is not one that a group shares. */
bool zk_msm_share(zk_call *call, zkiln_group group, zkiln_view results, zkiln_view bases,
                  zkiln_view scalars);

/* Prepares a copy of the bases on each member, so that any of them can take any piece. */
zkiln_bases *zk_bases_replicate(zk_call *call, const zk_group *group, zkiln_view points,
                                uint64_t table_bytes);

/* The copy that is on the call's device, or bases that are not a group's as they are; NULL on
 * failure. */
const zkiln_bases *zk_bases_on_device(zk_call *call, const zkiln_bases *bases);

#endif
