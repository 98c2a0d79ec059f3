/* The passes of a transform and its tables, as the host describes them to the kernels.
 *
 * A transform of size 2^bits takes the input's index j apart from the top, a digit in each pass,
 * and builds the output's index k from the bottom. Before a pass, an element's *position* is
 *
 *     K with its `done` bits reversed | the digit, of `stages` bits | J, of `rest` bits,
 *
 * where K is the part of k that is known, and J the part of j that is still to come. The elements
 * that differ only in the digit make a *line*. The pass multiplies the one with digit d by the
 * twist w^(K * d * 2^rest), transforms the line, and leaves the next digit of k there, reversed.
 *
 * So positions take natural input to reversed output. A *mirrored* matrix holds each position in
 * the row with its bits reversed, which gives the other orders from the same passes.
 */
#ifndef ZK_NTT_SHAPE_H
#define ZK_NTT_SHAPE_H

#include "ntt/grid.h"

enum { ZK_NTT_MAX_WORDS = 8, ZK_NTT_MAX_BITS = 32, ZK_NTT_MAX_BURST_LOG = 5 };

/* A group transforms a *tile* of whole lines in its local memory. This is the log of the most
 * elements there for each work-item. */
#define ZK_NTT_TILE_LOG(words) ((words) == 1 ? 6u : (words) == 2 ? 5u : 3u)

/* The byte at which an element lies there. A unit of padding after each 128 bytes, and some more by
 * the index's top bits, spreads the work-items over the banks. The offset of a sum of indices with
 * no bit in common is the sum of their offsets. */
#define ZK_NTT_UNIT(words) ((words) < 4 ? 4 * (words) : 16)
#define ZK_NTT_SKEW(words, index)                                                                  \
    ((words) == 1 ? (index) >> 10 << 1 : (words) == 2 ? (index) >> 8 : 0)
#define ZK_NTT_TILE_OFFSET(words, index)                                                           \
    ((index)*4 * (words) +                                                                         \
     ((index) / (32 / (words)) + ZK_NTT_SKEW(words, index)) * ZK_NTT_UNIT(words))

/* The log of the elements that a work-item moves to or from a line at once: see ntt/burst.h. */
#define ZK_NTT_BURST_LOG(words) ((words) == 1 ? 5u : (words) == 2 ? 4u : 2u)

/* A large field's twiddle is spread for this many steps, into four copies: see field/spread.h. */
#define ZK_NTT_SPREAD_STEPS 3
#define ZK_NTT_TWIDDLE_WORDS(words) ((words) <= 2 ? 2 : 4 * (words))

/* An element of a prime field that has transforms, in Montgomery form, then zeros. */
typedef struct {
    u32 word[ZK_NTT_MAX_WORDS];
} zk_element;

/* The powers of a base below 2^bits, as three tables that start at these elements:
 * base^(e + 2^low_bits * f) = low[e] * high[f], and scaled[f] is high[f] times a constant. */
typedef struct {
    u32 low, high, scaled;
    u32 low_bits;
} zk_ntt_powers;

/* The twiddles of a whole tile. A field of one word has those of the last stage again, in their
 * order. */
#define ZK_NTT_TWIDDLES(words, tile_bits) (((words) == 1 ? 3u : 2u) << (tile_bits) >> 1)

/* The memory of the tables holds the twiddles, then the powers, and perhaps the listed twists. */
typedef struct {
    zk_element bases[2][2];  /* the root and the shift; each, and its power 2^low_bits */
    zk_ntt_powers powers[2]; /* of the same, one after the other */
    u32 power_count;         /* of elements in as many of those tables as are needed */
    zk_element scale;
    zk_element line_root; /* of order 2^line_bits, the length of the longest line */
    u32 line_bits;
    u32 listed_stages; /* of the pass whose twists are listed; 0 if none is */
} zk_ntt_tables;

/* What the elements are multiplied by, on their way into or out of a pass. */
enum {
    ZK_NTT_UNSCALED,
    ZK_NTT_BY_TWIST,
    ZK_NTT_BY_LISTED_TWIST, /* the same, from entry K * 2^stages + d of the last pass's own table */
    ZK_NTT_BY_INPUT_INDEX,  /* base^j, into the first pass */
    ZK_NTT_BY_OUTPUT_INDEX  /* base^k, out of the last */
};

/* The source or the destination of a pass. */
typedef struct {
    zk_grid grid;
    u64 pitch; /* bytes between neighbours in a line */
    /* What each bit of an element's number in its burst adds to its address and to its offset in
     * the tile, and to the value of its digit. */
    u64 address_steps[ZK_NTT_MAX_BURST_LOG];
    u32 tile_steps[ZK_NTT_MAX_BURST_LOG], value_steps[ZK_NTT_MAX_BURST_LOG];
    u32 repeats; /* how often each element comes in a burst */
    /* The next three are 0 unless the pass is direct: see ntt/direct.h. */
    u32 stages;      /* the first or last ones of the pass, which are done on each burst */
    u32 digit_shift; /* the bits of a burst, if they are the lowest of the digit in memory */
    u32 packed;      /* the tile is one line, which lies in memory just as its index says */
    u32 mirrored;
    u32 row_mask;  /* lets all the cosets of an extension read the same rows */
    u32 lanes_log; /* this many neighbouring work-items take neighbouring lines */
    u32 scaling;
    zk_ntt_powers powers;
} zk_ntt_side;

/* The lines of a launch are numbered by the part of an extension's element first, and then by a
 * column and by the position without its digit, in the order in which they lie in memory. */
typedef struct {
    zk_ntt_side to, from;
    u32 done, stages, rest;
    u32 tile_bits; /* only a large field's can be less than the most */
    u32 lines;
    u32 parts_log;
    u32 columns_first;
    u32 inner_count; /* of the columns or the positions, whichever come first */
    u32 first_position;
    u32 positions_mirrored;
} zk_ntt_pass;

#endif
