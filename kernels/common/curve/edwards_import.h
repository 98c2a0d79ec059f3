/* Part of modules/points.h: the kernel that makes bases in Edwards form. */
#include "curve/edwards.h"

/* A point on its way to Edwards form, in the memory of its base. With u = x + 1 and v = u + 1 / s,
 * X = t u v / (y v) and Y = 1 - (2 / s) y / (y v). The numerators are held times the denominators
 * of the work-item's earlier points. */
typedef struct {
    fq u_v, y, denominator;
} edwards_fractions;

/* Reads and checks the caller's points as bases[first] and onwards, in any number of work-items.
 * Each takes every zk_global_size()-th point, and shares one inversion among them. */
ZK_KERNEL_PACKED(4)
void edwards_import(ZK_GLOBAL edwards_addend *bases, u32 first, ZK_GLOBAL const u8 *points,
                    zk_point_layout points_at, u32 count, ZK_GLOBAL u64 *fault)
{
    const fq three_s = {{EDWARDS_THREE_S}}; /* 1 / s */
    ZK_GLOBAL edwards_fractions *fractions = (ZK_GLOBAL edwards_fractions *)bases + first;
    u32 i = zk_global_id();
    if (i >= count)
        return;
    fq product = fq_one();
    ZK_ROLLED
    for (; i < count; i += zk_global_size()) {
        const affine p =
            point_read_as_affine(point_read_or_raise(points, points_at, i, fault, 0), points_at);
        edwards_fractions f = {fq_zero(), fq_zero(), fq_one()}; /* infinity becomes (0, 1) */
        if (!affine_is_infinity(p)) {
            const fq u = fq_add(p.x, fq_one());
            const fq v = fq_add(u, three_s);
            f.u_v = fq_mul(fq_mul(u, v), product);
            f.y = fq_mul(p.y, product);
            f.denominator = fq_mul(p.y, v);
            product = fq_mul(f.y, v);
        }
        fractions[i] = f;
    }

    const fq x_scale = {{EDWARDS_HALF_S_T}};
    fq inverse = fq_mul(fq_inverse(product), fq_twice(three_s));
    ZK_ROLLED
    while (i != zk_global_id()) {
        i -= zk_global_size();
        const edwards_fractions f = fractions[i];
        const edwards_addend base = edwards_addend_of(fq_mul(fq_mul(f.u_v, inverse), x_scale),
                                                      fq_sub(fq_one(), fq_mul(f.y, inverse)));
        const edwards_fractions finished = {base.y_minus_x, base.y_plus_x, base.twice_d_xy};
        fractions[i] = finished;
        inverse = fq_mul(inverse, f.denominator);
    }
}
