/* Instantiates a Poseidon2 permutation under the name POSEIDON2, over the field POSEIDON2_CELL: the
 * function POSEIDON2_permute and the constant POSEIDON2_WIDTH. A module defines those two names
 * and includes the permutation's generated header, as often as it has permutations. That header
 * defines:
 *
 *   POSEIDON2_CELLS, POSEIDON2_CELL_WORDS, POSEIDON2_EXPONENT, POSEIDON2_PARTIAL_ROUNDS
 *   POSEIDON2_CIRCULANT   whether the external layer is built on the circulant (2, 3, 1, 1)
 *   POSEIDON2_SCALE       the internal layer maps s[i] to scale * (sum + diagonal[i] * s[i])
 *   POSEIDON2_DIAGONAL
 *   POSEIDON2_CONSTANTS   words: a constant for each cell on entry, then for each S-box of the
 *                         eight full rounds, then for that of each partial round
 *
 * The constants are moved back through the linear layers, to where an S-box ends. In the 31-bit
 * fields its last product then takes them in at no cost.
 *
 * Each form below says how it wants those last three. It holds the state as terms, which may be
 * unreduced, and supplies:
 *
 *   enter(cell, constant), leave(term)   the conversions
 *   sbox(term, constant)                 term^exponent + constant
 *   external_layer(terms), partial_rounds(terms, constants)
 */
#include "dialect.h"

#define P2(name) ZK_PASTE(POSEIDON2, _##name)
#define P2_CELL(name) ZK_PASTE(POSEIDON2_CELL, _##name)

enum { P2(WIDTH) = POSEIDON2_CELLS };

ZK_TABLE u32 P2(constants)[] = {POSEIDON2_CONSTANTS};

ZK_INLINE POSEIDON2_CELL P2(constant_at)(ZK_CONSTANT const u32 *words)
{
    POSEIDON2_CELL value;
    ZK_UNROLL
    for (u32 i = 0; i < POSEIDON2_CELL_WORDS; i++)
        value.word[i] = words[i];
    return value;
}

#if POSEIDON2_CELLS == 3
#include "hash/poseidon2_large.h"
#elif POSEIDON2_CELL_WORDS == 2
#include "hash/poseidon2_goldilocks.h"
#elif ZK_FAST_FP64
#include "hash/poseidon2_doubles.h"
#else
#include "hash/poseidon2_words.h"
#endif

/* The last layer is outside the loop, so that the cells which a caller drops are not computed. */
ZK_FN void P2(permute)(POSEIDON2_CELL *cells)
{
    const u32 round_words = POSEIDON2_CELLS * POSEIDON2_CELL_WORDS;
    P2(term) s[POSEIDON2_CELLS];
    ZK_UNROLL
    for (u32 i = 0; i < POSEIDON2_CELLS; i++)
        s[i] = P2(enter)(cells[i], P2(constant_at)(P2(constants) + i * POSEIDON2_CELL_WORDS));

    ZK_ROLLED
    for (u32 round = 0; round < 8; round++) {
        ZK_CONSTANT const u32 *constants = P2(constants) + (1 + round) * round_words;
        P2(external_layer)(s);
        if (round == 4)
            P2(partial_rounds)(s, P2(constants) + 9 * round_words);
        ZK_UNROLL
        for (u32 i = 0; i < POSEIDON2_CELLS; i++)
            s[i] = P2(sbox)(s[i], P2(constant_at)(constants + i * POSEIDON2_CELL_WORDS));
    }

    P2(external_layer)(s);
    ZK_UNROLL
    for (u32 i = 0; i < POSEIDON2_CELLS; i++)
        cells[i] = P2(leave)(s[i]);
}

#undef P2
#undef P2_CELL
#undef POSEIDON2
#undef POSEIDON2_CELL
#undef POSEIDON2_CELLS
#undef POSEIDON2_CELL_WORDS
#undef POSEIDON2_CIRCULANT
#undef POSEIDON2_CONSTANTS
#undef POSEIDON2_DIAGONAL
#undef POSEIDON2_EXPONENT
#undef POSEIDON2_FACTORS
#undef POSEIDON2_PARTIAL_ROUNDS
#undef POSEIDON2_RATIOS
#undef POSEIDON2_ROOT_INVERSE
#undef POSEIDON2_SCALE
