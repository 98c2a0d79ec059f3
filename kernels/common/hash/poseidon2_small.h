/* Part of hash/poseidon2.h: the layers for a multiple of four elements of a 31-bit field, with the
 * exponent 3 or 7. */

/* a * b / R below 2p, for a below p and b below 2p: 2p^2 / R + p < 2p. */
ZK_INLINE u32 poseidon2_lazy_product(u32 a, u32 b)
{
    return cell_reduce_lazily((u64)a * b);
}

ZK_INLINE cell poseidon2_sbox(cell x)
{
    const u32 a = x.word[0];
    const cell cube = cell_from_below_2p(poseidon2_lazy_product(a, poseidon2_lazy_product(a, a)));
    if (POSEIDON2_EXPONENT == 3)
        return cube;
    return cell_from_below_2p(
        poseidon2_lazy_product(a, poseidon2_lazy_product(cube.word[0], cube.word[0])));
}

/* Multiplies each four elements by the circulant matrix (2, 3, 1, 1), and then adds to every
 * element the sum of those in its position. */
ZK_INLINE void poseidon2_external_layer(cell *s)
{
    cell sums[4];
    ZK_UNROLL
    for (u32 i = 0; i < POSEIDON2_WIDTH; i += 4) {
        cell *x = s + i;
        const cell x01 = cell_add(x[0], x[1]);
        const cell x23 = cell_add(x[2], x[3]);
        const cell x0123 = cell_add(x01, x23);
        const cell x01123 = cell_add(x0123, x[1]);
        const cell x01233 = cell_add(x0123, x[3]);
        x[3] = cell_add(x01233, cell_twice(x[0]));
        x[1] = cell_add(x01123, cell_twice(x[2]));
        x[0] = cell_add(x01123, x01);
        x[2] = cell_add(x01233, x23);
        ZK_UNROLL
        for (u32 j = 0; j < 4; j++)
            sums[j] = i == 0 ? x[j] : cell_add(sums[j], x[j]);
    }
    ZK_UNROLL
    for (u32 i = 0; i < POSEIDON2_WIDTH; i++)
        s[i] = cell_add(s[i], sums[i % 4]);
}

/* An integer below 2^37 that is congruent to POSEIDON2_SCALE * sum, for a sum below 2^37. */
ZK_INLINE u64 poseidon2_scale(u64 sum)
{
    if (POSEIDON2_SCALE == 1)
        return sum;
    const cell times_r_squared = cell_from_plain(cell_from_plain(cell_from_word(POSEIDON2_SCALE)));
    return poseidon2_lazy_product(times_r_squared.word[0], cell_reduce_lazily(sum));
}

/* Between these rounds the elements are only kept below 2p. An element becomes
 * (diagonal * element + scale * sum) / R, whose numerator is below 2p^2 + 2^37 < R * p. SP1's
 * scale is 1 in Montgomery form, and its diagonal is then mostly powers of two. */
ZK_INLINE void poseidon2_partial_rounds(cell *s, ZK_CONSTANT const u32 *constants)
{
    const u32 diagonal[POSEIDON2_WIDTH] = {POSEIDON2_SCALED_DIAGONAL};
    u32 lazy[POSEIDON2_WIDTH];
    ZK_UNROLL
    for (u32 i = 0; i < POSEIDON2_WIDTH; i++)
        lazy[i] = s[i].word[0];

    ZK_ROLLED
    for (u32 round = 0; round < POSEIDON2_PARTIAL_ROUNDS; round++) {
        const cell x = poseidon2_add_constant(cell_from_below_2p(lazy[0]), constants + round);
        lazy[0] = poseidon2_sbox(x).word[0];
        u64 sum = 0;
        ZK_UNROLL
        for (u32 i = POSEIDON2_WIDTH; i-- > 0;)
            sum += lazy[i];
        sum = poseidon2_scale(sum);
        ZK_UNROLL
        for (u32 i = 0; i < POSEIDON2_WIDTH; i++)
            lazy[i] = cell_reduce_lazily((u64)diagonal[i] * lazy[i] + sum);
    }
    ZK_UNROLL
    for (u32 i = 0; i < POSEIDON2_WIDTH; i++)
        s[i] = cell_from_below_2p(lazy[i]);
}
