#include "src/hash/grain.h"

#include <string.h>

/* Shifts in `count` bits, at most 16, the first lowest. */
static void shift_in(zk_grain *grain, uint64_t bits, uint32_t count)
{
    const uint64_t newer = grain->newer | bits << 16;
    grain->older = grain->older >> count | newer << (64 - count);
    grain->newer = newer >> count;
}

static void seed_with(zk_grain *grain, uint32_t value, uint32_t bits)
{
    while (bits-- > 0)
        shift_in(grain, value >> bits & 1, 1);
}

/* The next two bits of b[i + 80] = b[i] ^ b[i + 13] ^ b[i + 23] ^ b[i + 38] ^ b[i + 51] ^
 * b[i + 62]. */
static uint32_t next_pair(zk_grain *grain)
{
    const uint64_t b = grain->older;
    const uint64_t pair = (b ^ b >> 13 ^ b >> 23 ^ b >> 38 ^ b >> 51 ^ b >> 62) & 3;
    shift_in(grain, pair, 2);
    return (uint32_t)pair;
}

void zk_grain_start(zk_grain *grain, uint32_t sbox, uint32_t draw_bits, uint32_t width,
                    uint32_t partial_rounds)
{
    *grain = (zk_grain){.draw_bits = draw_bits};
    seed_with(grain, 1, 2); /* a prime field */
    seed_with(grain, sbox, 4);
    seed_with(grain, draw_bits, 12);
    seed_with(grain, width, 12);
    seed_with(grain, 8, 10);
    seed_with(grain, partial_rounds, 10);
    seed_with(grain, UINT32_MAX, 30);
    for (int i = 0; i < 160 / 2; i++)
        next_pair(grain);
}

void zk_grain_draw(zk_grain *grain, uint32_t *words, uint32_t count)
{
    memset(words, 0, count * sizeof *words);
    for (uint32_t bit = grain->draw_bits; bit-- > 0;) {
        uint32_t pair = next_pair(grain);
        while (!(pair & 1)) /* the first bit says whether the second counts */
            pair = next_pair(grain);
        words[bit / 32] |= (pair >> 1) << (bit % 32);
    }
}

void zk_grain_draw_below(zk_grain *grain, uint32_t *words, const uint32_t *modulus, uint32_t count)
{
    for (;;) {
        zk_grain_draw(grain, words, count);
        uint32_t top = count - 1;
        while (top > 0 && words[top] == modulus[top])
            top--;
        if (words[top] < modulus[top])
            return;
    }
}
