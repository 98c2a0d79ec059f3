/* Part of field/prime.h: all that follows from the basic operations. */

ZK_INLINE FIELD F(zero)(void)
{
    const FIELD zero = {{0}};
    return zero;
}

ZK_INLINE FIELD F(one)(void)
{
    const FIELD one = {{FIELD_R}};
    return one;
}

/* Compares the stored words, not the values. */
ZK_FN bool F(same_words)(FIELD a, FIELD b)
{
    u32 difference = 0;
    ZK_UNROLL
    for (u32 i = 0; i < FIELD_WORDS; i++)
        difference |= a.word[i] ^ b.word[i];
    return difference == 0;
}

ZK_FN bool F(is_zero)(FIELD a)
{
    const FIELD p = F(modulus)();
    if (a.word[0] != 0 && a.word[0] != p.word[0]) /* settles nearly every case */
        return false;
    return F(same_words)(a, F(zero)()) || F(same_words)(a, p);
}

ZK_FN bool F(equal)(FIELD a, FIELD b)
{
    return F(is_zero)(F(sub)(a, b));
}

/* Whether any stored integer is below p. */
ZK_FN bool F(is_reduced)(FIELD stored)
{
    return F(less)(stored, F(modulus)());
}

ZK_FN FIELD F(select)(bool first, FIELD a, FIELD b)
{
    ZK_UNROLL
    for (u32 i = 0; i < FIELD_WORDS; i++)
        a.word[i] = first ? a.word[i] : b.word[i];
    return a;
}

ZK_FN FIELD F(neg)(FIELD a)
{
    return F(sub)(F(zero)(), a);
}

ZK_FN FIELD F(twice)(FIELD a)
{
    return F(add)(a, a);
}

/* The element of any integer below R. */
ZK_FN FIELD F(from_plain)(FIELD plain)
{
    const FIELD r_squared = {{FIELD_R2}};
    return F(mul)(r_squared, plain);
}

/* The value of an element, below p. */
ZK_FN FIELD F(to_plain)(FIELD a)
{
    const FIELD plain_one = {{1}};
    return F(normalize)(F(mul)(plain_one, a));
}

/* Whether the value is above that of the negative. */
ZK_FN bool F(is_larger)(FIELD a)
{
    return F(less)(F(to_plain)(F(neg)(a)), F(to_plain)(a));
}

/* The element that a caller stored in either form, reduced if it has to be. */
ZK_FN FIELD F(from_stored)(FIELD stored, bool montgomery)
{
    if (montgomery && F(is_reduced)(stored))
        return stored;
    const FIELD r_squared = {{FIELD_R2}};
    return F(mul)(montgomery ? F(one)() : r_squared, stored);
}

ZK_FN FIELD F(to_stored)(FIELD a, bool montgomery)
{
    return montgomery ? F(normalize)(a) : F(to_plain)(a);
}

/* Element `part` of item `index` of an operand. */
ZK_FN FIELD F(load)(ZK_GLOBAL const u8 *memory, zk_layout layout, u64 index, u32 part)
{
    FIELD stored;
    zk_load_words(stored.word, memory + zk_item_offset(layout, index) + part * sizeof(FIELD),
                  FIELD_WORDS);
    return F(from_stored)(stored, layout.montgomery);
}

ZK_FN void F(store)(ZK_GLOBAL u8 *memory, zk_layout layout, u64 index, FIELD a)
{
    const FIELD stored = F(to_stored)(a, layout.montgomery);
    zk_store_words(memory + zk_item_offset(layout, index), stored.word, FIELD_WORDS);
}

/* A square root by Tonelli and Shanks, or some other element if there is none: the caller squares
 * it to tell. Throughout, root^2 = a * excess, and the order of excess divides 2^order_log. */
ZK_OUTLINE FIELD F(sqrt)(FIELD a)
{
    const FIELD exponent = {{FIELD_HALF_ODD_PART}};
    FIELD power = F(one)();
    ZK_ROLLED
    for (i32 bit = 32 * FIELD_WORDS - FIELD_TWO_ADICITY - 1; bit >= 0; bit--) {
        power = F(sqr)(power);
        if (exponent.word[bit / 32] >> (bit % 32) & 1)
            power = F(mul)(power, a);
    }
    FIELD root = F(mul)(a, power);
    FIELD excess = F(mul)(root, power);
    FIELD unity = {{FIELD_ROOT}}; /* of order 2^(order_log + 1) */
    ZK_ROLLED
    for (i32 order_log = FIELD_TWO_ADICITY - 1; order_log > 0; order_log--) {
        FIELD sign = excess;
        ZK_ROLLED
        for (i32 i = 1; i < order_log; i++)
            sign = F(sqr)(sign);
        const FIELD unity_squared = F(sqr)(unity);
        if (!F(equal)(sign, F(one)())) {
            root = F(mul)(root, unity);
            excess = F(mul)(excess, unity_squared);
        }
        unity = unity_squared;
    }
    return root;
}
