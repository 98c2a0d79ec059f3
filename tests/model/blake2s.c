#include "blake2s.h"

#include <string.h>

enum { BLOCK_BYTES = 64 };

static const uint32_t IV[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                               0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};

/* The order of the message words in each round, one hex digit a word, from the left. */
static const uint64_t SIGMA[10] = {0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194,
                                   0x7931dcbe265a40f8, 0x905724afe1bc683d, 0x2c6a0b834d75fe19,
                                   0xc51fed4a0763928b, 0xdb7ec13950f4862a, 0x6fe9b308c2d714a5,
                                   0xa2847615fb9e3cd0};

static uint32_t rotate_right(uint32_t word, unsigned bits)
{
    return word >> bits | word << (32 - bits);
}

/* Half of a step. Steps 0 to 3 take the columns of v, and steps 4 to 7 its diagonals. */
static void mix(uint32_t v[16], unsigned step, uint32_t word, unsigned first, unsigned second)
{
    const unsigned slant = step / 4;
    uint32_t *a = &v[step % 4], *b = &v[4 + (step + slant) % 4];
    uint32_t *c = &v[8 + (step + 2 * slant) % 4], *d = &v[12 + (step + 3 * slant) % 4];

    *a += *b + word;
    *d = rotate_right(*d ^ *a, first);
    *c += *d;
    *b = rotate_right(*b ^ *c, second);
}

static void compress(uint32_t h[8], const uint32_t block[16], uint64_t bytes_so_far, bool last)
{
    uint32_t v[16];

    memcpy(v, h, sizeof IV);
    memcpy(v + 8, IV, sizeof IV);
    v[12] ^= (uint32_t)bytes_so_far;
    v[13] ^= (uint32_t)(bytes_so_far >> 32);
    if (last)
        v[14] = ~v[14];
    for (unsigned round = 0; round < 10; round++) {
        for (unsigned step = 0; step < 8; step++) {
            const uint64_t pair = SIGMA[round] >> (56 - 8 * step);

            mix(v, step, block[pair >> 4 & 15], 16, 12);
            mix(v, step, block[pair & 15], 8, 7);
        }
    }
    for (unsigned i = 0; i < 8; i++)
        h[i] ^= v[i] ^ v[i + 8];
}

void blake2s(uint8_t digest[DIGEST_BYTES], const uint8_t *message, size_t length)
{
    uint32_t h[8];
    size_t done = 0;

    memcpy(h, IV, sizeof h);
    h[0] ^= 0x01010020;
    do {
        const size_t taken = length - done < BLOCK_BYTES ? length - done : BLOCK_BYTES;
        uint32_t block[16] = {0};

        memcpy(block, message + done, taken);
        done += taken;
        compress(h, block, done, done == length);
    } while (done < length);
    memcpy(digest, h, DIGEST_BYTES);
}

static number digest_as_number(const uint8_t *message, size_t length)
{
    uint8_t digest[DIGEST_BYTES];

    blake2s(digest, message, length);
    return number_load(digest, sizeof digest);
}

unsigned pow_zero_bits(const uint8_t seed[SEED_BYTES], uint64_t nonce)
{
    uint8_t message[SEED_BYTES + sizeof nonce];
    unsigned bits = 0;

    memcpy(message, seed, SEED_BYTES);
    number_store(message + SEED_BYTES, sizeof nonce, number_of(nonce));

    const number digest = digest_as_number(message, sizeof message);
    while (bits < 64 && !number_bit(digest, bits))
        bits++;
    return bits;
}

number scan_digest(const zkiln_scan_work *work, uint32_t counter)
{
    uint8_t message[sizeof work->header];
    uint8_t *tail = message + sizeof message - sizeof counter;

    memcpy(message, work->header, sizeof message);
    number_store(tail, sizeof counter, number_of(counter));
    if (work->order == ZKILN_NONCE_BE)
        reverse_bytes(tail, sizeof counter);
    return digest_as_number(message, sizeof message);
}

bool scan_is_hit(const zkiln_scan_work *work, uint32_t counter)
{
    const number target = number_load(work->target, sizeof work->target);

    return number_compare(scan_digest(work, counter), target) <= 0;
}
