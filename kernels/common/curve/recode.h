/* Shorter scalars that do the same in the subgroup, whose order is r. Each function takes any
 * integer of 256 bits, and gives one in two's complement. */
#ifndef ZK_CURVE_RECODE_H
#define ZK_CURVE_RECODE_H

#include "curve/digits.h"

enum { SCALAR_LIMBS = sizeof(fr) / sizeof(limb) };

/* The residue of k modulo r that lies nearest to zero. */
ZK_FN fr scalar_fold(fr k)
{
    const fr r = fr_modulus();
    while (!fr_is_reduced(k))
        k = fr_sub_if_possible(k, r);
    fr magnitude;
    limbs_sub(magnitude.limbs, r.limbs, k.limbs, SCALAR_LIMBS);
    if (fr_less(magnitude, k))
        limbs_sub(k.limbs, k.limbs, r.limbs, SCALAR_LIMBS);
    return k;
}

/* The integer nearest to k * fraction / 2^ENDOMORPHISM_POINT, times a vector, modulo 2^256. */
ZK_OUTLINE fr scalar_nearest_multiple(fr k, fr fraction, fr vector)
{
    enum { POINT = ENDOMORPHISM_POINT / LIMB_BITS };
    limb product[3 * SCALAR_LIMBS] = {0};
    limbs_mul(product, k.limbs, fraction.limbs, SCALAR_LIMBS);
    fr nearest = {{(u32)(product[POINT - 1] >> (LIMB_BITS - 1))}};
    limbs_add(nearest.limbs, nearest.limbs, product + POINT, SCALAR_LIMBS);
    limbs_mul(product, nearest.limbs, vector.limbs, SCALAR_LIMBS);
    ZK_UNROLL
    for (u32 i = 0; i < SCALAR_LIMBS; i++)
        nearest.limbs[i] = product[i];
    return nearest;
}

/* k1 + 2^ENDOMORPHISM_BITS k2, where k = k1 + lambda k2 modulo r, and each half is a signed integer
 * of that many bits (Gallant, Lambert and Vanstone). The pairs that stand for 0 form a lattice, and
 * this is (k, 0) less a point of the lattice nearby. Its two vectors are packed like the result. */
ZK_FN fr scalar_split(fr k)
{
    const fr fractions[2] = {ENDOMORPHISM_FRACTIONS};
    const fr vectors[2] = {ENDOMORPHISM_VECTORS};
    fr halves = k;
    ZK_UNROLL
    for (u32 i = 0; i < 2; i++) {
        const fr multiple = scalar_nearest_multiple(k, fractions[i], vectors[i]);
        limbs_sub(halves.limbs, halves.limbs, multiple.limbs, SCALAR_LIMBS);
    }
    return halves;
}

#endif
