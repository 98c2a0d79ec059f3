/* Uses every name that docs/kernels.md promises, for the instance whose header is HEADER. */
#define FIELD goldilocks
#include "goldilocks/params.h"

#if defined(PRIME_FIELD)
#define FIELD fp
#endif
#include HEADER

#if defined(PRIME_FIELD) || defined(EXTENSION)
ZK_FN bool use(fp a, fp b)
{
    a = fp_add(fp_from_stored(a, true), fp_sub(fp_zero(), fp_one()));
    a = fp_to_stored(fp_mul(a, fp_sqr(b)), false);
#if defined(EXTENSION)
    return fp_is_zero(fp_scale(fp_from_base(a.c[0]), base_one()));
#else
    a = fp_to_plain(fp_inverse(fp_neg(fp_from_plain(a))));
    return fp_is_zero(a) || fp_equal(a, b) || a.word[0];
#endif
}
#define ARGUMENT fp

#elif defined(GROUP)
#include "curve/xyzz.h"
ZK_FN bool use(affine a, affine b)
{
    const fr k = fr_to_plain(fr_one());
    xyzz p = xyzz_add(xyzz_infinity(), xyzz_from_affine(a));
    p = xyzz_times(xyzz_double(xyzz_add_affine(p, affine_signed(b, true))), k.word, 256);
    return xyzz_is_infinity(p) || affine_is_infinity(xyzz_to_affine(p)) ||
           fq_equal(fq_inverse(fq_neg(a.x)), fq_to_stored(fq_from_stored(a.y, true), true));
}
#define ARGUMENT affine

#elif defined(PERMUTATION)
ZK_FN bool use(cell a, cell b)
{
    cell cells[sponge_WIDTH] = {a, b};
    sponge_permute(cells);
    return cell_is_zero(cells[0]);
}
#define ARGUMENT cell

#elif defined(CHALLENGER)
#include "challenger/challenger.h"
ZK_FN bool use(zk_challenger a, zk_challenger b)
{
    element x[4];
    const cell digest[CHALLENGER_DIGEST_CELLS] = {cell_one()};
    challenger_observe_digest(&a, digest);
    challenger_sample_ext(&a, x);
    challenger_observe_ext(&b, x);
    challenger_observe(&b, challenger_sample(&a));
    return challenger_is_valid(&a) &&
           challenger_check_witness(&b, challenger_sample_bits(&a, 4), x[0]);
}
#define ARGUMENT zk_challenger
#endif

#if !ZK_HOST
ZK_KERNEL void surface(ZK_GLOBAL u32 *results, ZK_GLOBAL const ARGUMENT *arguments)
{
    results[zk_global_id()] =
        use(arguments[0], arguments[1]) && goldilocks_is_zero(goldilocks_zero());
}
#endif
