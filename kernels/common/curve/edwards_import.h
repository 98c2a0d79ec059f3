/* Part of modules/msm_edwards.h: the kernel that brings bases into Edwards form.
 *
 * With u = x + 1 and v = u + 1 / s, X = t u v / (y v) and Y = 1 - (2 / s) y / (y v).
 */

/* A point on its way, in the memory of its base. The numerators are held times the denominators of
 * the work-item's earlier points. */
typedef struct {
    fq u_v, y, denominator;
} edwards_fractions;

ZK_FN edwards_fractions edwards_fractions_of(affine p, fq *product)
{
    const fq half_gap = {{EDWARDS_HALF_INVERSE_S}};
    const fq half_gap_squared = {{EDWARDS_HALF_INVERSE_S_SQUARED}};
    const fq mean = fq_add(fq_add(p.x, fq_one()), half_gap);
    edwards_fractions f;
    f.u_v = fq_sub_loosely(fq_sqr(mean), half_gap_squared);
    f.denominator = fq_mul(p.y, fq_add_loosely(mean, half_gap));

    const fq_shared earlier = fq_share(*product);
    f.u_v = fq_mul_shared(f.u_v, &earlier);
    f.y = fq_mul_shared(p.y, &earlier);
    *product = fq_mul_shared(f.denominator, &earlier);
    return f;
}

SPREAD_PRODUCT fq edwards_times_half_s_t(fq a)
{
    const fq half_s_t[EDWARDS_COPIES] = {EDWARDS_HALF_S_T};
    return fq_mul_spread(a, half_s_t, EDWARDS_STEPS);
}

/* Converts points to bases[first] and onwards, in any number of work-items. Each takes every
 * zk_global_size()-th, and shares one inversion among them. */
ZK_KERNEL_PACKED(GROUPS_PER_UNIT)
void edwards_import(ZK_GLOBAL edwards_fractions *memory, u32 first, ZK_GLOBAL const affine *points,
                    u32 count)
{
    u32 i = zk_global_id();
    if (i >= count)
        return;
    ZK_GLOBAL edwards_fractions *bases = memory + first;
    fq product = fq_one();
    ZK_ROLLED
    for (; i < count; i += zk_global_size()) {
        const affine p = points[i];
        edwards_fractions f = {fq_zero(), fq_zero(), fq_one()}; /* infinity becomes (0, 1) */
        if (!affine_is_infinity(p))
            f = edwards_fractions_of(p, &product);
        bases[i] = f;
    }

    const fq three_s = {{EDWARDS_THREE_S}}; /* 1 / s */
    fq inverse = fq_mul(fq_inverse(product), fq_twice(three_s));
    ZK_ROLLED
    while (i != zk_global_id()) {
        i -= zk_global_size();
        const edwards_fractions f = bases[i];
        const fq_shared shared = fq_share(inverse);
        inverse = fq_mul_shared(f.denominator, &shared);
        const fq y = fq_sub(fq_one(), fq_mul_shared(f.y, &shared));
        const fq x = edwards_times_half_s_t(fq_mul_shared(f.u_v, &shared));
        const edwards_fractions addend = {fq_sub(y, x), fq_add(y, x),
                                          edwards_times_twice_d(fq_mul(x, y))};
        bases[i] = addend;
    }
}
