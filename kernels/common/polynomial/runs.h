/* Evaluation and division, by runs of coefficients. Each kernel takes a work-item for each run. */
#include "field/base.h"
#include "polynomial/shape.h"

typedef struct {
    u32 polynomial, index, count;
} run;

ZK_FN run own_run(zk_runs shape)
{
    const u32 item = zk_global_id();
    run own;
    own.polynomial = shape.interleaved ? item % shape.polynomials : item / shape.runs;
    own.index = shape.interleaved ? item / shape.polynomials : item % shape.runs;
    own.count = shape.consecutive
                    ? zk_min(shape.length - own.index * ZK_SHORT_RUN, ZK_SHORT_RUN)
                    : shape.length / shape.runs + (own.index < shape.length % shape.runs);
    return own;
}

/* The coefficients of a run, as an operand of their own. */
ZK_FN zk_layout layout_of_run(zk_layout at, u64 pitch, zk_runs shape, run own)
{
    at.offset = zk_item_offset(at, shape.consecutive ? own.index * ZK_SHORT_RUN : own.index) +
                own.polynomial * pitch;
    at.stride *= shape.consecutive ? 1 : shape.runs;
    return at;
}

ZK_OUTLINE fp fp_power(fp a, u64 exponent)
{
    fp power = exponent & 1 ? a : fp_one();
    while (exponent >>= 1) {
        a = fp_sqr(a);
        if (exponent & 1)
            power = fp_mul(power, a);
    }
    return power;
}

/* The sum was made of coefficients that were taken as if in Montgomery form, whatever they were. */
ZK_FN void store_value(ZK_GLOBAL u8 *values, zk_layout values_at, fp sum, bool montgomery, fp z,
                       u64 skipped)
{
    fp value = fp_from_stored(sum, montgomery);
    if (skipped)
        value = fp_add(fp_mul(value, fp_power(z, skipped)),
                       fp_load(values, values_at, zk_global_id(), 0));
    fp_store(values, values_at, zk_global_id(), value);
}

/* The value of each run, by Horner's rule. */
ZK_KERNEL void polynomial_evaluate(ZK_GLOBAL u8 *values, zk_layout values_at,
                                   ZK_GLOBAL const u8 *coefficients, zk_layout coefficients_at,
                                   ZK_GLOBAL const u8 *points, zk_layout points_at, zk_runs shape)
{
    if (zk_global_id() >= shape.polynomials * shape.runs)
        return;
    const run own = own_run(shape);
    const fp z = fp_load(points, points_at, own.polynomial, 0);
    const fp_shared x = fp_share(fp_power(z, shape.exponent));
    const zk_layout at = layout_of_run(as_montgomery(coefficients_at), shape.pitch, shape, own);

    fp sum = fp_zero();
    ZK_ROLLED
    for (u32 k = own.count; k-- > 0;) {
        prefetch_element(coefficients + zk_item_offset(at, k));
        const fp product = fp_mul_shared(sum, &x);
        sum = fp_add(product, fp_load(coefficients, at, k, 0));
    }
    store_value(values, values_at, sum, coefficients_at.montgomery, z, shape.skipped);
}

enum { BURST = 4 };

/* Coefficient j of the quotient by x - z is the value at z of the coefficients above j. For the top
 * of a run, that is a coefficient of the quotient of the shorter polynomial, in `carries`. With
 * only one run there are none, and the value of the whole is the remainder.
 *
 * The runs are consecutive. The quotients may be the coefficients. */
ZK_KERNEL void polynomial_divide(ZK_GLOBAL u8 *quotients, zk_layout quotients_at,
                                 ZK_GLOBAL u8 *carries, zk_layout carries_at,
                                 ZK_GLOBAL const u8 *coefficients, zk_layout coefficients_at,
                                 ZK_GLOBAL const u8 *points, zk_layout points_at, zk_runs shape)
{
    if (zk_global_id() >= shape.polynomials * shape.runs)
        return;
    const run own = own_run(shape);
    const fp x = fp_power(fp_load(points, points_at, own.polynomial, 0), shape.exponent);
    const zk_layout from = layout_of_run(coefficients_at, shape.pitch, shape, own);
    const zk_layout to =
        layout_of_run(quotients_at, shape.length * quotients_at.stride, shape, own);

    fp sum = shape.runs > 1 ? fp_load(carries, carries_at, zk_global_id(), 0) : fp_zero();
    ZK_ROLLED
    for (u32 end = own.count; end > 0;) {
        /* Neighbouring work-items are far apart, so each reads and then writes a whole burst. */
        const u32 first = (end - 1) / BURST * BURST;
        fp burst[BURST];
        ZK_UNROLL
        for (u32 k = 0; k < BURST; k++)
            if (first + k < end)
                burst[k] = fp_load(coefficients, from, first + k, 0);
        ZK_UNROLL
        for (u32 k = BURST; k-- > 0;) {
            if (first + k < end) {
                const fp above = sum;
                sum = fp_add(fp_mul(sum, x), burst[k]);
                burst[k] = above;
            }
        }
        ZK_UNROLL
        for (u32 k = 0; k < BURST; k++)
            if (first + k < end)
                fp_store(quotients, to, first + k, burst[k]);
        end = first;
    }
    if (shape.runs == 1)
        fp_store(carries, carries_at, zk_global_id(), sum);
}

#if FP_DEGREE > 1

/* powers[k] = z^(k * exponent), in ZK_LONG_RUN work-items. */
ZK_KERNEL void polynomial_powers(ZK_GLOBAL fp *powers, ZK_GLOBAL const u8 *point,
                                 zk_layout point_at, u64 exponent)
{
    powers[zk_global_id()] = fp_power(fp_load(point, point_at, 0, 0), zk_global_id() * exponent);
}

enum { BASE_BLOCK = 16 };

/* The same as polynomial_evaluate, for coefficients in the base field and one point. With the
 * powers at hand, a coefficient costs 4 word products, where Horner's rule takes 16 and reduces. */
ZK_KERNEL void polynomial_evaluate_base(ZK_GLOBAL u8 *values, zk_layout values_at,
                                        ZK_GLOBAL const u8 *coefficients, zk_layout coefficients_at,
                                        ZK_GLOBAL const u8 *point, zk_layout point_at,
                                        ZK_GLOBAL const fp *powers, zk_runs shape)
{
    if (zk_global_id() >= shape.polynomials * shape.runs)
        return;
    const run own = own_run(shape);
    const zk_layout at = layout_of_run(coefficients_at, shape.pitch, shape, own);

    u64 sums[FP_DEGREE] = {0}; /* below 2^32 * p, and so is a product with any word */
    ZK_ROLLED
    for (u32 first = 0; first < own.count; first += BASE_BLOCK) {
        ZK_GLOBAL const u8 *block = coefficients + zk_item_offset(at, first);
        const bool whole = first + BASE_BLOCK <= own.count;
        u32 words[BASE_BLOCK] = {0};
        if (whole && at.stride == sizeof(base)) {
            zk_load_words(words, block, BASE_BLOCK);
        } else if (whole && ((size_t)block | at.stride) % sizeof(base) == 0) {
            ZK_UNROLL
            for (u32 k = 0; k < BASE_BLOCK; k++)
                words[k] = *(ZK_GLOBAL const u32 *)(block + k * at.stride);
        } else {
            ZK_UNROLL
            for (u32 k = 0; k < BASE_BLOCK; k++)
                if (first + k < own.count)
                    zk_load_words(&words[k], block + k * at.stride, 1);
        }
        ZK_UNROLL
        for (u32 k = 0; k < BASE_BLOCK; k++) {
            const fp power = powers[first + k];
            ZK_UNROLL
            for (u32 i = 0; i < FP_DEGREE; i++)
                sums[i] = base_bound_sum(sums[i] + (u64)power.word[i] * words[k]);
        }
    }
    fp sum;
    ZK_UNROLL
    for (u32 i = 0; i < FP_DEGREE; i++)
        sum.c[i] = base_from_products(sums[i]);
    store_value(values, values_at, sum, at.montgomery, fp_load(point, point_at, 0, 0),
                shape.skipped);
}

#endif
