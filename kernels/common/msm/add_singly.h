/* Follows msm/buckets.h: the loop that adds one base at a time, with the module's msm_base_load
 * and msm_add_base. */

ZK_FN void msm_add_bases(ZK_GLOBAL msm_sum *sums, ZK_GLOBAL const msm_base *bases, msm_walk walk,
                         bool fresh)
{
    msm_sum sum = msm_sum_load(sums + walk.piece, fresh || walk.piece != walk.bucket);
    ZK_ROLLED
    while (!walk_is_over(&walk)) {
        const bool negative = walk.next.base % 2;
        const msm_base base = msm_base_load(bases + walk.next.base / 2, negative);
        if (walk.next.bucket != walk.bucket) {
            sums[walk.piece] = sum;
            walk_enter_next_bucket(&walk);
            sum = msm_sum_load(sums + walk.piece, fresh);
        }
        walk_take(&walk);
        sum = msm_add_base(sum, base, negative);
    }
    sums[walk.piece] = sum;
}
