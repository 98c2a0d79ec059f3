/* The field fp = base[X] / (X^4 - W) over a field of one word, with the names of field/prime.h.
 * QUARTIC_W is W in Montgomery form. An operand whose items have the size of `base` is read as
 * elements of that subfield. */

typedef union ZK_VECTOR_ALIGNED {
    u32 word[4];
    base c[4]; /* the constant term first */
} fp;

ZK_FN fp fp_from_base(base a)
{
    const fp embedded = {{a.word[0], 0, 0, 0}};
    return embedded;
}

ZK_FN fp fp_zero(void)
{
    return fp_from_base(base_zero());
}

ZK_FN fp fp_one(void)
{
    return fp_from_base(base_one());
}

ZK_FN bool fp_is_zero(fp a)
{
    return (a.word[0] | a.word[1] | a.word[2] | a.word[3]) == 0;
}

ZK_FN fp fp_select(bool first, fp a, fp b)
{
    ZK_UNROLL
    for (u32 i = 0; i < 4; i++)
        a.c[i] = base_select(first, a.c[i], b.c[i]);
    return a;
}

ZK_FN fp fp_add(fp a, fp b)
{
    ZK_UNROLL
    for (u32 i = 0; i < 4; i++)
        a.c[i] = base_add(a.c[i], b.c[i]);
    return a;
}

ZK_FN fp fp_sub(fp a, fp b)
{
    ZK_UNROLL
    for (u32 i = 0; i < 4; i++)
        a.c[i] = base_sub(a.c[i], b.c[i]);
    return a;
}

ZK_FN fp fp_scale(fp a, base factor)
{
    ZK_UNROLL
    for (u32 i = 0; i < 4; i++)
        a.c[i] = base_mul(a.c[i], factor);
    return a;
}

ZK_FN base base_times_w(base a)
{
    return base_mul(a, base_from_word(QUARTIC_W));
}

ZK_FN u64 base_product(base a, base b)
{
    return (u64)a.word[0] * b.word[0];
}

/* A sum of products below 2^33 * p, as a congruent one below 2^32 * p. */
ZK_FN u64 base_bound_sum(u64 sum)
{
    return (u64)base_from_below_2p((u32)(sum >> 32)).word[0] << 32 | (u32)sum;
}

/* Schoolbook, with one reduction for each coefficient. In a loop, b should be the constant. */
ZK_FN fp fp_mul(fp a, fp b)
{
    fp product;
    ZK_UNROLL
    for (u32 k = 0; k < 4; k++) {
        u64 sum = 0;
        ZK_UNROLL
        for (u32 i = 0; i < 4; i++)
            sum += base_product(a.c[i], i <= k ? b.c[k - i] : base_times_w(b.c[4 + k - i]));
        product.c[k] = base_from_products(sum);
    }
    return product;
}

ZK_FN fp fp_sqr(fp a)
{
    return fp_mul(a, a);
}

/* Returns the norm of a, which is in the base field, and replaces a by the norm over a.
 * a(X) * a(-X) is some u + v X^2, whose product with u - v X^2 is the norm, u^2 - W v^2. */
ZK_FN base fp_take_norm(fp *a)
{
    const base a0 = a->c[0], a1 = a->c[1], a2 = a->c[2], a3 = a->c[3];
    const base w_a2 = base_times_w(a2), w_a3 = base_times_w(a3), minus_a1 = base_neg(a1);
    const base u = base_from_products(base_product(a0, a0) + base_product(w_a2, a2) +
                                      2 * base_product(minus_a1, w_a3));
    const base minus_v = base_from_products(base_product(a1, a1) + base_product(w_a3, a3) +
                                            2 * base_product(base_neg(a0), a2));
    const base minus_u = base_neg(u), v = base_neg(minus_v);
    a->c[0] = base_from_products(base_product(a0, u) + base_product(w_a2, minus_v));
    a->c[1] = base_from_products(base_product(minus_a1, u) + base_product(w_a3, v));
    a->c[2] = base_from_products(base_product(a2, u) + base_product(a0, minus_v));
    a->c[3] = base_from_products(base_product(a3, minus_u) + base_product(a1, v));
    return base_from_products(base_product(u, u) + base_product(base_times_w(v), minus_v));
}

ZK_FN fp fp_from_stored(fp stored, bool montgomery)
{
    ZK_UNROLL
    for (u32 i = 0; i < 4; i++)
        stored.c[i] = base_from_stored(stored.c[i], montgomery);
    return stored;
}

ZK_FN fp fp_to_stored(fp a, bool montgomery)
{
    ZK_UNROLL
    for (u32 i = 0; i < 4; i++)
        a.c[i] = base_to_stored(a.c[i], montgomery);
    return a;
}

ZK_FN fp fp_load(ZK_GLOBAL const u8 *memory, zk_layout layout, u64 index, u32 part)
{
    if (layout.size == sizeof(base))
        return fp_from_base(base_load(memory, layout, index, part));
    fp stored;
    zk_load_words(stored.word, memory + zk_item_offset(layout, index) + part * sizeof(fp), 4);
    return fp_from_stored(stored, layout.montgomery);
}

ZK_FN void fp_store(ZK_GLOBAL u8 *memory, zk_layout layout, u64 index, fp a)
{
    const fp stored = fp_to_stored(a, layout.montgomery);
    zk_store_words(memory + zk_item_offset(layout, index), stored.word, 4);
}
