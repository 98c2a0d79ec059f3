/* Follows msm/buckets.h: the loop that keeps each sum relative to the base that is added next. */
#include "curve/relative.h"

/* If `sum` came first, Oclgrind would take a store of it for one of the whole, padding included. */
typedef struct {
    origin base;
    xyzz sum;
    bool closed; /* the piece has no more bases, so that the sum is an ordinary point */
} running_sum;

/* The next base of the walk's bucket, or infinity after the last. */
ZK_FN origin take_base(running_sum *run, ZK_GLOBAL const affine *bases, msm_walk *walk)
{
    run->closed = !walk_is_in_bucket(walk);
    if (run->closed)
        return origin_infinity();
    const u32 base = walk_take(walk);
    return origin_of(bases[base / 2], base % 2);
}

/* n bases take n + 1 rounds of the loop, but only n - 1 if the piece is empty. */
ZK_FN running_sum start_piece(xyzz piece, ZK_GLOBAL const affine *bases, msm_walk *walk)
{
    running_sum run = {origin_infinity(), piece, false};
    if (xyzz_is_infinity(piece)) {
        const origin first = take_base(&run, bases, walk);
        run.base = take_base(&run, bases, walk);
        run.sum = relative_of_origin(first, run.base);
    }
    return run;
}

/* The change of bucket comes first in the loop. At its end, nvcc would make two loops of it, and a
 * warp would wait for its largest bucket. */
ZK_FN void msm_add_bases(ZK_GLOBAL xyzz *sums, ZK_GLOBAL const affine *bases, msm_walk walk,
                         bool fresh)
{
    running_sum run = start_piece(
        msm_sum_load(sums + walk.piece, fresh || walk.piece != walk.bucket), bases, &walk);
    ZK_ROLLED
    for (;;) {
        if (run.closed) {
            sums[walk.piece] = run.sum;
            if (walk_is_over(&walk))
                return;
            walk_enter_next_bucket(&walk);
            run = start_piece(msm_sum_load(sums + walk.piece, fresh), bases, &walk);
        }
        ZK_GLOBAL const affine *coming = bases + walk.next.base / 2;
        zk_prefetch(coming->x.word);
        zk_prefetch(coming->y.word + sizeof(fq) / sizeof(u32) - 1);
        const relative_sum sum = relative_add(run.sum, run.base);
        const origin next = take_base(&run, bases, &walk);
        run.sum = relative_move(sum, run.base, next);
        run.base = next;
    }
}
