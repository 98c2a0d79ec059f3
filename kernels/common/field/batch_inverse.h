/* The kernel field_invert: results[i] = 1 / a[i], or 0 for 0. The results may be the inputs.
 *
 * A work-item inverts only the product of its nonzero elements, and gets their inverses from that
 * and the partial products (Montgomery's trick). Plain operands are taken as if in Montgomery form,
 * which makes a result too large by R for each of the two. That is put right in the one inverse.
 */
#include "field/base.h"
#include "field/packs.h"

ZK_FN base or_one(base a)
{
    return base_select(base_is_zero(a), base_one(), a);
}

ZK_FN base correct_for_forms(base inverse, zk_layout results_at, zk_layout a_at)
{
    return base_to_stored(base_to_stored(inverse, a_at.montgomery), results_at.montgomery);
}

#if FP_BITS > 64

/* Any number of work-items, each of which takes every zk_global_size()-th element. An inversion
 * costs as much as 40 products, so the partial products are many, and lie in `prefixes`. */
ZK_KERNEL void field_invert(ZK_GLOBAL u8 *results, zk_layout results_at, ZK_GLOBAL const u8 *a,
                            zk_layout a_at, ZK_GLOBAL fp *prefixes, u32 count)
{
    u32 i = zk_global_id();
    if (i >= count)
        return;
    fp product = fp_one();
    for (; i < count; i += zk_global_size()) {
        if (count - i > zk_global_size())
            prefetch_element(a + zk_item_offset(a_at, i + zk_global_size()));
        prefixes[i] = product;
        product = fp_mul(product, or_one(fp_load(a, as_montgomery(a_at), i, 0)));
    }
    fp inverse = correct_for_forms(fp_inverse(product), results_at, a_at);
    while (i != zk_global_id()) {
        i -= zk_global_size();
        if (i != zk_global_id()) {
            prefetch_element(prefixes + (i - zk_global_size()));
            prefetch_element(a + zk_item_offset(a_at, i - zk_global_size()));
        }
        const fp prefix = prefixes[i];
        fp value = fp_load(a, as_montgomery(a_at), i, 0);
        if (!fp_is_zero(value)) {
            const fp_shared factor = fp_share(inverse);
            const fp result = fp_mul_shared(prefix, &factor);
            inverse = fp_mul_shared(value, &factor);
            value = result;
        }
        fp_store(results, as_montgomery(results_at), i, value);
    }
}

#else

/* a^(p - 2). In so few bits, nearly all of them ones, that is quicker than division steps. */
ZK_FN base inverse_by_power(base a)
{
    const u32 p[2] = {FP_MODULUS};
    const u64 exponent = ((u64)p[1] << 32 | p[0]) - 2;
    const base cube = base_mul(base_mul(a, a), a), sixth = base_mul(cube, cube);
    const base fifteenth = base_mul(base_mul(sixth, sixth), cube);
    const i32 top = 8 * sizeof(base) - 4;
    const bool starts_full = exponent >> top == 15;
    base power = starts_full ? fifteenth : base_one();
    ZK_ROLLED
    for (i32 shift = starts_full ? top - 4 : top; shift >= 0; shift -= 4) {
        const u32 digit = exponent >> shift & 15;
        ZK_UNROLL
        for (u32 bit = 8; bit > 0; bit >>= 1) {
            power = base_mul(power, power);
            if (digit != 15 && (digit & bit))
                power = base_mul(power, a);
        }
        if (digit == 15)
            power = base_mul(power, fifteenth);
    }
    return power;
}

/* A quarter of the work-items, a warp on a GPU, inverts for the whole group, by the same trick.
 * Which quarter varies with the group, since each has a share of the compute unit to itself. */
ZK_INLINE base invert_together(ZK_LOCAL base *values, base own)
{
    enum { SHARES = ZK_GROUP_SIZE < 4 ? 1 : 4, ITEMS = ZK_GROUP_SIZE / SHARES };
    values[zk_local_id()] = own;
    zk_barrier();
    if (zk_local_id() / ITEMS == (zk_group_id() * 0x9e3779b9u >> 30) % SHARES) {
        ZK_LOCAL base *first = values + zk_local_id() % ITEMS;
        base prefixes[SHARES], product = *first;
        ZK_UNROLL
        for (u32 i = 1; i < SHARES; i++) {
            prefixes[i] = product;
            product = base_mul(product, first[i * ITEMS]);
        }
        base inverse = inverse_by_power(product);
        ZK_UNROLL
        for (u32 i = SHARES - 1; i > 0; i--) {
            const base value = first[i * ITEMS];
            first[i * ITEMS] = base_mul(inverse, prefixes[i]);
            inverse = base_mul(inverse, value);
        }
        *first = inverse;
    }
    zk_barrier();
    return values[zk_local_id()];
}

/* Reduces a stored element as far as a product needs, and gives whether it is 0. Goldilocks' takes
 * any word as its second factor. */
ZK_FN bool prepare(fp *stored)
{
#if FP_BITS == 64
    return stored->value == 0 || stored->value == fp_modulus().value;
#else
    *stored = fp_from_stored(*stored, true);
    return fp_is_zero(*stored);
#endif
}

typedef struct ZK_VECTOR_ALIGNED {
    fp at[FP_PACK];
} pack;

ZK_FN bool is_array_of_packs(ZK_GLOBAL const u8 *memory, zk_layout layout)
{
    return layout.stride == sizeof(fp) && layout.size == sizeof(fp) &&
           (size_t)(memory + layout.offset) % sizeof(pack) == 0;
}

/* A group takes ZK_INVERTED_PACKS packs for each of its work-items, so that every element is read
 * and written once. In an extension it is the norms that are inverted. The partial products wait in
 * local memory, so that more groups fit, to work while one waits for its inverse. */
ZK_KERNEL_PACKED(8)
void field_invert(ZK_GLOBAL u8 *results, zk_layout results_at, ZK_GLOBAL const u8 *a,
                  zk_layout a_at, u32 count)
{
    enum { TILE = ZK_INVERTED_PACKS * ZK_GROUP_SIZE, ELEMENTS = ZK_INVERTED_PACKS * FP_PACK };
    const u32 first = zk_group_id() * TILE + zk_local_id();
    const bool direct = (zk_group_id() + 1) * TILE * FP_PACK <= count &&
                        is_array_of_packs(a, a_at) && is_array_of_packs(results, results_at);
    pack packs[ZK_INVERTED_PACKS];
    if (direct) {
        UNROLL_IF_NARROW
        for (u32 j = 0; j < ZK_INVERTED_PACKS; j++)
            packs[j] = ((ZK_GLOBAL const pack *)(a + a_at.offset))[first + j * ZK_GROUP_SIZE];
    } else {
        UNROLL_IF_NARROW
        for (u32 j = 0; j < ZK_INVERTED_PACKS; j++)
            fp_load_pack(packs[j].at, a, as_montgomery(a_at), (first + j * ZK_GROUP_SIZE) * FP_PACK,
                         count);
    }

    ZK_SHARED base products[ELEMENTS + 1][ZK_GROUP_SIZE];
    base norms[ELEMENTS], product = base_one();
    UNROLL_IF_NARROW
    for (u32 i = 0; i < ELEMENTS; i++) {
        fp *value = &packs[i / FP_PACK].at[i % FP_PACK];
#if FP_DEGREE == 1
        const bool zero = prepare(value);
        norms[i] = fp_select(zero, fp_one(), *value);
        products[i][zk_local_id()] = fp_select(zero, fp_zero(), product);
#else
        *value = fp_from_stored(*value, true);
        norms[i] = or_one(fp_take_norm(value));
        products[i][zk_local_id()] = product;
#endif
        product = base_mul(product, norms[i]);
    }
    base inverse =
        correct_for_forms(invert_together(products[ELEMENTS], product), results_at, a_at);
    UNROLL_IF_NARROW
    for (u32 i = ELEMENTS; i-- > 0;) {
        fp *value = &packs[i / FP_PACK].at[i % FP_PACK];
        const base inverse_norm = base_mul(products[i][zk_local_id()], inverse);
#if FP_DEGREE == 1
        *value = inverse_norm;
#else
        *value = fp_scale(*value, inverse_norm);
#endif
        inverse = base_mul(inverse, norms[i]);
    }

    UNROLL_IF_NARROW
    for (u32 j = 0; j < ZK_INVERTED_PACKS; j++) {
        if (direct)
            ((ZK_GLOBAL pack *)(results + results_at.offset))[first + j * ZK_GROUP_SIZE] = packs[j];
        else
            fp_store_pack(results, as_montgomery(results_at), (first + j * ZK_GROUP_SIZE) * FP_PACK,
                          count, packs[j].at);
    }
}

#endif
