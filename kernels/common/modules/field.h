/* Module: element-wise arithmetic in one field. */
#include "instance.h"

#include "field/map.h"

ZK_FN fp fp_apply(u32 op, fp a, fp b)
{
    switch (op) {
    case ZK_FIELD_ADD:
        return fp_add(a, b);
    case ZK_FIELD_SUB:
        return fp_sub(a, b);
    case ZK_FIELD_MUL:
        return fp_mul(a, b);
    case ZK_FIELD_SQUARE:
        return fp_sqr(a);
    default:
        return a;
    }
}

/* results[i] = a[i] op b[i], with a work-item for each i. It reads before it writes, so the results
 * may be the inputs. */
ZK_KERNEL void field_map(ZK_GLOBAL u8 *results, zk_layout results_at, ZK_GLOBAL const u8 *a,
                         zk_layout a_at, ZK_GLOBAL const u8 *b, zk_layout b_at, u32 op, u32 count)
{
    const u32 i = zk_global_id();
    if (i >= count)
        return;
    const fp left = fp_load(a, a_at, i, 0);
    const fp right = op <= ZK_FIELD_MUL ? fp_load(b, b_at, i, 0) : left;
    fp_store(results, results_at, i, fp_apply(op, left, right));
}

/* results[i] = 1 / a[i], in any number of work-items. Each takes every zk_global_size()-th element,
 * and inverts only the product of its nonzero ones (Montgomery's trick). `prefixes` is scratch for
 * `count` elements. The results may be the inputs. */
ZK_KERNEL void field_invert(ZK_GLOBAL u8 *results, zk_layout results_at, ZK_GLOBAL const u8 *a,
                            zk_layout a_at, ZK_GLOBAL fp *prefixes, u32 count)
{
    u32 i = zk_global_id();
    if (i >= count)
        return;
    fp product = fp_one();
    for (; i < count; i += zk_global_size()) {
        const fp value = fp_load(a, a_at, i, 0);
        prefixes[i] = product;
        if (!fp_is_zero(value))
            product = fp_mul(product, value);
    }
    fp inverse = fp_inverse(product);
    while (i != zk_global_id()) {
        i -= zk_global_size();
        const fp value = fp_load(a, a_at, i, 0);
        fp result = value;
        if (!fp_is_zero(value)) {
            result = fp_mul(inverse, prefixes[i]);
            inverse = fp_mul(inverse, value);
        }
        fp_store(results, results_at, i, result);
    }
}
