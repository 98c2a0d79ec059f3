/* Module: element-wise arithmetic in one field. */
#define ZK_INLINE_PRODUCTS 1
#include "instance.h"

#include "field/batch_inverse.h"
#include "field/packs.h"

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

/* results[i] = a[i] op b[i], with a work-item for each pack. It reads before it writes, so the
 * results may be the inputs. */
ZK_KERNEL void field_map(ZK_GLOBAL u8 *results, zk_layout results_at, ZK_GLOBAL const u8 *a,
                         zk_layout a_at, ZK_GLOBAL const u8 *b, zk_layout b_at, u32 op, u32 count)
{
    const u32 first = zk_global_id() * FP_PACK;
    if (first >= count)
        return;
    fp left[FP_PACK], right[FP_PACK];
    fp_load_pack(left, a, a_at, first, count);
    fp_load_pack(right, b, b_at, first, op <= ZK_FIELD_MUL ? count : 0);
    ZK_UNROLL
    for (u32 i = 0; i < FP_PACK; i++)
        left[i] = fp_apply(op, left[i], right[i]);
    fp_store_pack(results, results_at, first, count, left);
}
