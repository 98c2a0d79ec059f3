/* A challenger's state, and the calls of the C API as one kernel takes them. */
#ifndef ZK_CHALLENGER_STATE_H
#define ZK_CHALLENGER_STATE_H

#include "operand.h"

/* The same as zkiln_challenger_state. */
typedef struct {
    u32 cells[24];
    u32 input[16];
    u32 output[16];
    u32 input_count;
    u32 output_count;
} zk_challenger;

enum { ZK_CHALLENGER_WORDS = sizeof(zk_challenger) / sizeof(u32) };

/* What the candidates of a grind share. Checking a witness is one permutation, of cells that
 * differ only in one, which is linear in the witness. */
typedef struct {
    u32 cells[24]; /* for the witness 0 */
    u32 slope[8];  /* times R, so that its product with a plain witness is a cell */
    u32 index;     /* of the cell that differs */
} zk_grinder;

/* The groups of a grind that the registers of a compute unit hold at once. */
enum { ZK_GRIND_GROUPS_PER_UNIT = 4 };

enum {
    ZK_CHALLENGER_OBSERVE,
    ZK_CHALLENGER_OBSERVE_EXT,
    ZK_CHALLENGER_OBSERVE_DIGEST,
    ZK_CHALLENGER_SAMPLE,
    ZK_CHALLENGER_SAMPLE_EXT,
    ZK_CHALLENGER_SAMPLE_BITS,
    ZK_CHALLENGER_CHECK_WITNESS
};

typedef struct {
    zk_layout state_at;
    zk_layout inputs_at;
    zk_layout outputs_at;
    u64 count;
    u32 op;
    u32 bits;
} zk_challenger_call;

#endif
