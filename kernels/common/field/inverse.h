/* Part of field/prime.h: inversion by the division steps of Bernstein and Yang ("Fast constant-time
 * gcd computation and modular inversion", 2019), which costs as much as forty products.
 *
 * It starts from f = p and g = a, and halves g at each step until it is 0, when f is 1 or -1.
 * Thirty steps at a time are decided from the low words alone, and then applied as one matrix.
 */
#ifndef ZK_FIELD_INVERSE_STEPS
#define ZK_FIELD_INVERSE_STEPS

/* These integers have digits of 30 bits, of which the top one is signed and takes the rest. */
enum { DIGIT_BITS = 30, DIGIT_MASK = (1 << DIGIT_BITS) - 1 };

/* 2^30 times the new (f, g) is this matrix times the old. A row's magnitudes sum to 2^30 at most.
 */
typedef struct {
    i32 ff, fg, gf, gg;
} division_steps;

/* `bias` tells whether f or g has more bits to lose; it is twice the paper's delta. */
ZK_FN division_steps take_division_steps(u32 f, u32 g, i32 *bias)
{
    u32 ff = 1, fg = 0, gf = 0, gg = 1;
    ZK_UNROLL
    for (u32 step = 0; step < DIGIT_BITS; step++) {
        /* An odd g takes in f. If it is the shorter, it subtracts it instead, and replaces it. */
        const u32 odd = 0 - (g & 1);
        const u32 swap = *bias > 0 ? odd : 0;
        const u32 sign = (g & 1) | swap;
        g += sign * f;
        gf += sign * ff;
        gg += sign * fg;
        f += g & swap;
        ff = 2 * (ff + (gf & swap));
        fg = 2 * (fg + (gg & swap));
        g >>= 1;
        *bias = 2 + (swap ? -*bias : *bias);
    }
    const division_steps steps = {(i32)ff, (i32)fg, (i32)gf, (i32)gg};
    return steps;
}

/* (f, g) = (steps * (f, g) + (f_factor, g_factor) * p) / 2^30, a division that must be exact. */
ZK_INLINE void apply_division_steps(i32 *f, i32 *g, division_steps steps, const i32 *p,
                                    i32 f_factor, i32 g_factor, u32 count)
{
    i64 f_sum = 0;
    i64 g_sum = 0;
    ZK_UNROLL
    for (u32 i = 0; i < count; i++) {
        f_sum += (i64)steps.ff * f[i] + (i64)steps.fg * g[i] + (i64)f_factor * p[i];
        g_sum += (i64)steps.gf * f[i] + (i64)steps.gg * g[i] + (i64)g_factor * p[i];
        if (i > 0) {
            f[i - 1] = (i32)(f_sum & DIGIT_MASK);
            g[i - 1] = (i32)(g_sum & DIGIT_MASK);
        }
        f_sum >>= DIGIT_BITS;
        g_sum >>= DIGIT_BITS;
    }
    f[count - 1] = (i32)f_sum;
    g[count - 1] = (i32)g_sum;
}

/* a = sign * a + multiple * p, where each factor is -1, 0 or 1. */
ZK_INLINE void adjust_digits(i32 *a, i32 sign, i32 multiple, const i32 *p, u32 count)
{
    i32 carry = 0;
    ZK_UNROLL
    for (u32 i = 0; i < count; i++) {
        carry += sign * a[i] + multiple * p[i];
        a[i] = i + 1 < count ? carry & DIGIT_MASK : carry;
        carry >>= DIGIT_BITS;
    }
}

#endif

#define FIELD_DIGITS (32 * FIELD_WORDS / DIGIT_BITS + 1)

ZK_INLINE void F(to_digits)(i32 *digits, FIELD a)
{
    ZK_UNROLL
    for (u32 i = 0; i < FIELD_DIGITS; i++) {
        const u32 word = i * DIGIT_BITS / 32;
        const u64 pair = a.word[word] | (word + 1 < FIELD_WORDS ? (u64)a.word[word + 1] << 32 : 0);
        digits[i] = (i32)(pair >> (i * DIGIT_BITS % 32) & DIGIT_MASK);
    }
}

/* The inverse of 0 is 0. Throughout, d * a = f * R^2 and e * a = g * R^2 modulo p, so that d ends
 * in Montgomery form. Both grow by at most p in a round, which their top digit has room for. */
ZK_OUTLINE FIELD F(inverse)(FIELD a)
{
    const FIELD r_squared = {{FIELD_R2}};
    i32 p[FIELD_DIGITS], f[FIELD_DIGITS], g[FIELD_DIGITS], d[FIELD_DIGITS], e[FIELD_DIGITS];
    F(to_digits)(p, F(modulus)());
    F(to_digits)(f, F(modulus)());
    F(to_digits)(g, F(normalize)(a));
    F(to_digits)(d, F(zero)());
    F(to_digits)(e, r_squared);

    i32 bias = 1;
    for (i32 g_bits = 1; g_bits != 0;) {
        const division_steps steps = take_division_steps((u32)f[0], (u32)g[0], &bias);
        apply_division_steps(f, g, steps, p, 0, 0, FIELD_DIGITS);
        const u32 d_low = (u32)steps.ff * (u32)d[0] + (u32)steps.fg * (u32)e[0];
        const u32 e_low = (u32)steps.gf * (u32)d[0] + (u32)steps.gg * (u32)e[0];
        apply_division_steps(d, e, steps, p, (i32)(d_low * (u32)FIELD_NEG_INVERSE & DIGIT_MASK),
                             (i32)(e_low * (u32)FIELD_NEG_INVERSE & DIGIT_MASK), FIELD_DIGITS);
        g_bits = 0;
        ZK_UNROLL
        for (u32 i = 0; i < FIELD_DIGITS; i++)
            g_bits |= g[i];
    }

    adjust_digits(d, f[FIELD_DIGITS - 1] < 0 ? -1 : 1, 0, p, FIELD_DIGITS);
    while (d[FIELD_DIGITS - 1] >= 0)
        adjust_digits(d, 1, -1, p, FIELD_DIGITS);
    while (d[FIELD_DIGITS - 1] < 0)
        adjust_digits(d, 1, 1, p, FIELD_DIGITS);

    FIELD inverse;
    ZK_UNROLL
    for (u32 i = 0; i < FIELD_WORDS; i++) {
        const u32 digit = 32 * i / DIGIT_BITS;
        inverse.word[i] =
            (u32)(((u64)d[digit] | (u64)d[digit + 1] << DIGIT_BITS) >> (32 * i % DIGIT_BITS));
    }
    return inverse;
}

#undef FIELD_DIGITS
