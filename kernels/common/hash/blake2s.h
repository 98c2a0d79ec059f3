/* BLAKE2s-256 (RFC 7693), and the tests of the two searches over it. */
#ifndef ZK_HASH_BLAKE2S_H
#define ZK_HASH_BLAKE2S_H

#include "operand.h"

/* Of the searches: the blocks that a compute unit hashes in a step, and the groups that it holds.
 */
enum { ZK_BLAKE2S_STEP = 1 << 22, ZK_BLAKE2S_GROUPS_PER_UNIT = 8 };

/* A chaining value, a digest, a seed or a target: eight words, the least significant first. */
typedef struct {
    u32 word[8];
} blake2s_words;

ZK_FN blake2s_words blake2s_iv(void)
{
    const blake2s_words iv = {{0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f,
                               0x9b05688c, 0x1f83d9ab, 0x5be0cd19}};
    return iv;
}

ZK_FN blake2s_words blake2s_start(void)
{
    blake2s_words h = blake2s_iv();
    h.word[0] ^= 0x01010020; /* fanout 1, depth 1, no key, 32 bytes of digest */
    return h;
}

/* a + b. On NVIDIA's GPUs the XORs and rotations alone fill the logic pipe, so the sum is written
 * as a product, which runs on the other pipe. That needs a 1 that the compiler cannot see. */
ZK_INLINE u32 blake2s_add(u32 a, u32 b, u32 one)
{
    return ZK_PTX ? b * one + a : a + b;
}

ZK_INLINE u32 blake2s_rotate(u32 word, u32 bits)
{
    return word >> bits | word << (32 - bits);
}

/* The rotation by 16 as two products, for the same reason: a dot product picks the upper half. */
ZK_INLINE u32 blake2s_swap_halves(u32 word, u32 one)
{
#if ZK_PTX_ARCH >= 61
    u32 upper;
    __asm__("dp2a.lo.u32.u32 %0, %1, 0x100, 0;" : "=r"(upper) : "r"(word));
    return word * (one << 16) + upper;
#else
    (void)one;
    return blake2s_rotate(word, 16);
#endif
}

/* Takes in a block of 16 words, at whose end the message has `length` bytes. */
ZK_INLINE blake2s_words blake2s_compress(blake2s_words h, const u32 *block, u32 length, bool last,
                                         u32 one)
{
    /* The order in which each round reads the block, a hex digit for each word. */
    const u64 sigma[10] = {0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194,
                           0x7931dcbe265a40f8, 0x905724afe1bc683d, 0x2c6a0b834d75fe19,
                           0xc51fed4a0763928b, 0xdb7ec13950f4862a, 0x6fe9b308c2d714a5,
                           0xa2847615fb9e3cd0};
    const blake2s_words iv = blake2s_iv();
    u32 v[16];
    ZK_UNROLL
    for (u32 i = 0; i < 8; i++) {
        v[i] = h.word[i];
        v[i + 8] = iv.word[i];
    }
    v[12] ^= length;
    v[14] ^= last ? ~0u : 0;

    ZK_UNROLL
    for (u32 round = 0; round < 10; round++) {
        /* Each half of the function G, on the four columns and then on the four diagonals. */
        ZK_UNROLL
        for (u32 step = 0; step < 16; step++) {
            /* The first round adds constants. A product with one of those would need the 1 in a
             * register, and reading that in every later sum is a tenth slower. */
            const u32 factor = round == 0 ? 1 : one;
            const u32 a = step / 2 % 4;
            const u32 skew = step / 8;
            const u32 b = 4 + (a + skew) % 4;
            const u32 c = 8 + (a + 2 * skew) % 4;
            const u32 d = 12 + (a + 3 * skew) % 4;
            v[a] = blake2s_add(v[a] + block[sigma[round] >> (60 - 4 * step) & 15], v[b], factor);
            v[d] = step % 2    ? blake2s_rotate(v[d] ^ v[a], 8)
                   : round > 0 ? blake2s_swap_halves(v[d] ^ v[a], one)
                               : blake2s_rotate(v[d] ^ v[a], 16);
            v[c] = blake2s_add(v[c], v[d], factor);
            v[b] = blake2s_rotate(v[b] ^ v[c], step % 2 ? 7 : 12);
        }
    }
    ZK_UNROLL
    for (u32 i = 0; i < 8; i++)
        h.word[i] ^= v[i] ^ v[i + 8];
    return h;
}

/* The hash of a seed and a nonce. A caller that reads one word lets the compiler drop most of the
 * last round, and one that loops over nonces lets it hoist most of the first. */
ZK_INLINE blake2s_words pow_digest(blake2s_words seed, u64 nonce, u32 one)
{
    u32 block[16] = {0};
    ZK_UNROLL
    for (u32 i = 0; i < 8; i++)
        block[i] = seed.word[i];
    block[8] = (u32)nonce;
    block[9] = (u32)(nonce >> 32);
    return blake2s_compress(blake2s_start(), block, 40, true, one);
}

ZK_FN u64 pow_mask(u32 bits)
{
    return bits < 64 ? ((u64)1 << bits) - 1 : ~(u64)0;
}

ZK_OUTLINE bool pow_accepts(blake2s_words seed, u64 nonce, u32 bits)
{
    const blake2s_words digest = pow_digest(seed, nonce, 1);
    return ((digest.word[0] | (u64)digest.word[1] << 32) & pow_mask(bits)) == 0;
}

/* A header scan, after the block that does not depend on the counter. */
typedef struct {
    blake2s_words midstate;
    blake2s_words target;
    u32 tail[3]; /* bytes 64 to 75 of the header */
    u32 big_endian;
} zk_scan;

ZK_INLINE blake2s_words scan_digest(zk_scan scan, u32 counter, u32 one)
{
    const u32 block[16] = {scan.tail[0], scan.tail[1], scan.tail[2],
                           scan.big_endian ? zk_swap_bytes(counter) : counter};
    return blake2s_compress(scan.midstate, block, 80, true, one);
}

/* Compares the digest with the target as one 256-bit number. */
ZK_OUTLINE bool scan_accepts(zk_scan scan, u32 counter)
{
    const blake2s_words digest = scan_digest(scan, counter, 1);
    bool at_most = true;
    ZK_UNROLL
    for (u32 i = 0; i < 8; i++)
        if (digest.word[i] != scan.target.word[i])
            at_most = digest.word[i] < scan.target.word[i];
    return at_most;
}

#endif
