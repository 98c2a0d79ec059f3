/* The fold of FRI. */
#include "field/base.h"
#include "ntt/shape.h"
#include "polynomial/shape.h"

enum { FOLDS = 1 << ZK_LOG_FOLDS };

/* Pair i of the values is f(x) and f(-x), and folds to their mean plus beta times half their
 * difference over x. In bit-reversed order, x is a product of roots, whatever the size of the
 * domain: that of order 2^(b + 2) for each bit b of i.
 *
 * The operands start at pair `first`, and have `count` pairs. A group takes an aligned tile of
 * FOLDS * ZK_GROUP_SIZE pairs, from that of `first` on. `inverse_root` has the order 2^(bits + 1),
 * where 2^bits is above every i, and at least a tile. */
ZK_KERNEL void fri_fold(ZK_GLOBAL u8 *folded, zk_layout folded_at, ZK_GLOBAL const u8 *values,
                        zk_layout values_at, ZK_GLOBAL const u8 *challenge, zk_layout challenge_at,
                        zk_element inverse_root, u32 bits, u32 first, u32 count)
{
    const u32 tile = FOLDS * ZK_GROUP_SIZE;
    const u32 lowest = (first / tile + zk_group_id()) * tile + zk_local_id();
    const base one_half = {{FP_HALF}};
    base root, tile_roots[ZK_LOG_FOLDS], factors[FOLDS]; /* the factors are 1 / 2x */
    ZK_UNROLL
    for (u32 i = 0; i < sizeof(base) / 4; i++)
        root.word[i] = inverse_root.word[i];

    factors[0] = one_half;
    ZK_ROLLED
    for (u32 bit = 1u << (bits - 1); bit > 0; bit >>= 1) {
        if (lowest & bit)
            factors[0] = base_mul(factors[0], root);
        ZK_UNROLL
        for (u32 j = 0; j < ZK_LOG_FOLDS; j++)
            if (bit >= ZK_GROUP_SIZE << j)
                tile_roots[j] = root;
        root = base_mul(root, root);
    }
    UNROLL_IF_NARROW
    for (u32 j = 0; j < ZK_LOG_FOLDS; j++) {
        UNROLL_IF_NARROW
        for (u32 k = 0; k < 1u << j; k++)
            factors[(1 << j) + k] = base_mul(factors[k], tile_roots[j]);
    }

    const fp beta = fp_load(challenge, challenge_at, 0, 0);
    UNROLL_IF_NARROW
    for (u32 k = 0; k < FOLDS; k++) {
        const u32 i = lowest + k * ZK_GROUP_SIZE - first; /* wraps if it is before the first */
        if (i >= count)
            continue;
        const fp plus = fp_load(values, values_at, 2 * i, 0);
        const fp minus = fp_load(values, values_at, 2 * i + 1, 0);
        const fp even = fp_scale(fp_add(plus, minus), one_half);
        const fp odd = fp_scale(fp_sub(plus, minus), factors[k]);
        fp_store(folded, folded_at, i, fp_add(even, fp_mul(odd, beta)));
    }
}
