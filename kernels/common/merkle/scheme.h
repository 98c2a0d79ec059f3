/* The hash of a row and the compression of two digests in one scheme, for kernels and for the host.
 *
 * Rows are of the field `element`, and digests of `cell`: the same, or one so large that eight
 * elements pack into a cell. A row overwrites MERKLE_RATE cells of the permutation `sponge` at a
 * time. Two digests are the start of the permutation `node`.
 */
#ifndef ZK_MERKLE_SCHEME_H
#define ZK_MERKLE_SCHEME_H

#include "merkle/arguments.h"

/* The values of MERKLE_RULES. */
#define MERKLE_SP1 1     /* a commitment also binds the shape */
#define MERKLE_PLONKY3 2 /* x + 1 is packed for each element x */
#define MERKLE_BOOJUM 3  /* zeros fill a short last block; elsewhere the cells keep their values */

#define MERKLE_PACKS (CELL_BITS > ELEMENT_BITS)
#if MERKLE_PACKS
#include "hash/packing.h"
#endif

enum {
    MERKLE_CELL_WORDS = sizeof(cell) / sizeof(u32),
    MERKLE_DIGEST_CELLS = 8 / MERKLE_CELL_WORDS,
    MERKLE_PACKING = MERKLE_PACKS ? 8 : 1,
    MERKLE_BLOCK = MERKLE_RATE * MERKLE_PACKING /* elements between two permutations */
};

/* The start of a state. */
ZK_INLINE zk_digest merkle_digest_of(const cell *s)
{
    zk_digest digest;
    ZK_UNROLL
    for (u32 i = 0; i < MERKLE_DIGEST_CELLS; i++) {
        const cell reduced = cell_normalize(s[i]);
        ZK_UNROLL
        for (u32 w = 0; w < MERKLE_CELL_WORDS; w++)
            digest.word[i * MERKLE_CELL_WORDS + w] = reduced.word[w];
    }
    return digest;
}

ZK_INLINE cell merkle_cell_of(const u32 *words)
{
    cell c;
    ZK_UNROLL
    for (u32 w = 0; w < MERKLE_CELL_WORDS; w++)
        c.word[w] = words[w];
    return c;
}

ZK_FN zk_digest merkle_compress(zk_digest left, zk_digest right)
{
    cell s[node_WIDTH];
    ZK_UNROLL
    for (u32 i = 0; i < MERKLE_DIGEST_CELLS; i++) {
        s[i] = merkle_cell_of(left.word + i * MERKLE_CELL_WORDS);
        s[MERKLE_DIGEST_CELLS + i] = merkle_cell_of(right.word + i * MERKLE_CELL_WORDS);
    }
    ZK_UNROLL
    for (u32 i = 2 * MERKLE_DIGEST_CELLS; i < node_WIDTH; i++)
        s[i] = cell_zero();
    node_permute(s);
    return merkle_digest_of(s);
}

/* Loads places [first, end) of a block from `next` on, and zeros for the rest. With `aligned`, a
 * constant, each element is one plain load. One test then serves for all that are reduced and in
 * Montgomery form already. */
ZK_INLINE void merkle_load(element *block, ZK_GLOBAL const u8 *next, zk_grid matrix, u32 first,
                           u32 end, bool aligned)
{
    bool ready = matrix.montgomery;
    ZK_UNROLL
    for (u32 i = 0; i < MERKLE_BLOCK; i++) {
        block[i] = element_zero();
        if (i >= first && i < end) {
            if (aligned)
                block[i] = *(ZK_GLOBAL const element *)next;
            else
                zk_load_words(block[i].word, next, sizeof(element) / sizeof(u32));
            next += matrix.column_pitch;
        }
        ready &= element_is_reduced(block[i]);
    }
    if (!ready) {
        const element factor =
            matrix.montgomery ? element_one() : element_from_plain(element_one());
        ZK_UNROLL
        for (u32 i = 0; i < MERKLE_BLOCK; i++)
            block[i] = element_mul(factor, block[i]);
    }
}

/* Puts those places into the sponge, which holds the ones before `first` already. */
ZK_INLINE void merkle_overwrite(cell *s, ZK_GLOBAL const u8 *next, zk_grid matrix, u32 first,
                                u32 end, bool aligned)
{
    element block[MERKLE_BLOCK];
    merkle_load(block, next, matrix, first, end, aligned);
    ZK_UNROLL
    for (u32 c = 0; c < MERKLE_RATE; c++) {
        const u32 start = c * MERKLE_PACKING;
        if (start + MERKLE_PACKING <= first || (start >= end && MERKLE_RULES != MERKLE_BOOJUM))
            continue;
#if MERKLE_PACKS
        u32 values[MERKLE_PACKING];
        ZK_UNROLL
        for (u32 i = 0; i < MERKLE_PACKING; i++)
            values[i] = element_to_plain(block[start + i]).word[0] +
                        (MERKLE_RULES == MERKLE_PLONKY3 && start + i >= first && start + i < end);
        const cell packed = cell_pack(values);
        s[c] = start < first ? cell_add(s[c], packed) : packed; /* packing is linear */
#else
        s[c] = merkle_cell_of(block[c].word);
#endif
    }
}

/* Absorbs one row of a matrix. Between matrices the sponges wait in `states`, cell by cell. */
ZK_INLINE void merkle_absorb(ZK_GLOBAL zk_digest *digests, ZK_GLOBAL cell *states,
                             ZK_GLOBAL const u8 *elements, zk_absorption share, u32 row)
{
    const zk_grid matrix = share.matrix;
    cell s[sponge_WIDTH];
    ZK_UNROLL
    for (u32 i = 0; i < sponge_WIDTH; i++)
        s[i] = share.before > 0 ? states[(u64)i * share.rows + row] : cell_zero();

    ZK_GLOBAL const u8 *next = elements + zk_grid_offset(matrix, row, 0);
    /* Beside a permutation of large cells, the loads are not worth a second copy of the code. */
    const bool aligned =
        !ZK_HOST && !MERKLE_PACKS && ((size_t)next | matrix.column_pitch) % sizeof(element) == 0;
    u32 first = share.before % MERKLE_BLOCK;
    ZK_ROLLED
    for (u32 left = matrix.width; left > 0; first = 0) {
        const u32 taken = zk_min(MERKLE_BLOCK - first, left);
        if (taken == MERKLE_BLOCK && aligned)
            merkle_overwrite(s, next, matrix, 0, MERKLE_BLOCK, true);
        else
            merkle_overwrite(s, next, matrix, first, first + taken, false);
        next += taken * matrix.column_pitch;
        left -= taken;
        if (first + taken < MERKLE_BLOCK && !share.ends)
            break;
        sponge_permute(s);
    }

    if (share.ends) {
        digests[share.first_digest + row] = merkle_digest_of(s);
    } else {
        ZK_UNROLL
        for (u32 i = 0; i < sponge_WIDTH; i++)
            states[(u64)i * share.rows + row] = s[i];
    }
}

/* Compresses a caller's digest with another. */
ZK_FN void merkle_bind(ZK_GLOBAL u8 *result, zk_layout result_at, ZK_GLOBAL const u8 *left,
                       zk_layout left_at, zk_digest right)
{
    cell cells[MERKLE_DIGEST_CELLS];
    ZK_UNROLL
    for (u32 i = 0; i < MERKLE_DIGEST_CELLS; i++)
        cells[i] = cell_load(left, left_at, 0, i);
    const zk_digest bound = merkle_compress(merkle_digest_of(cells), right);
    result_at.stride = sizeof(cell);
    ZK_UNROLL
    for (u32 i = 0; i < MERKLE_DIGEST_CELLS; i++)
        cell_store(result, result_at, i, merkle_cell_of(bound.word + i * MERKLE_CELL_WORDS));
}

#endif
