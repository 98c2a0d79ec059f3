/* The permutation `sponge` over `cell`, on states as the caller holds them. */
#ifndef ZK_HASH_POSEIDON2_BATCH_H
#define ZK_HASH_POSEIDON2_BATCH_H

enum { CELL_WORDS = sizeof(cell) / sizeof(u32), STATE_WORDS = sponge_WIDTH * CELL_WORDS };

typedef union {
    cell cells[sponge_WIDTH];
    u32 words[STATE_WORDS];
} sponge_state;

/* Reads state `index` before it writes it, so the results may be the states. A packed state moves
 * as a whole, by wider accesses than its cells would take. */
ZK_FN void sponge_permute_stored(ZK_GLOBAL u8 *results, zk_layout results_at,
                                 ZK_GLOBAL const u8 *states, zk_layout states_at, u64 index)
{
    const u64 first = index * sponge_WIDTH;
    sponge_state s;
    if (states_at.stride == sizeof(cell)) {
        zk_load_words(s.words, states + zk_item_offset(states_at, first), STATE_WORDS);
    } else {
        ZK_UNROLL
        for (u32 i = 0; i < sponge_WIDTH; i++)
            zk_load_words(s.cells[i].word, states + zk_item_offset(states_at, first + i),
                          CELL_WORDS);
    }
    ZK_UNROLL
    for (u32 i = 0; i < sponge_WIDTH; i++)
        s.cells[i] = cell_from_stored(s.cells[i], states_at.montgomery);

    sponge_permute(s.cells);

    ZK_UNROLL
    for (u32 i = 0; i < sponge_WIDTH; i++)
        s.cells[i] = cell_to_stored(s.cells[i], results_at.montgomery);
    if (results_at.stride == sizeof(cell)) {
        zk_store_words(results + zk_item_offset(results_at, first), s.words, STATE_WORDS);
    } else {
        ZK_UNROLL
        for (u32 i = 0; i < sponge_WIDTH; i++)
            zk_store_words(results + zk_item_offset(results_at, first + i), s.cells[i].word,
                           CELL_WORDS);
    }
}

#endif
