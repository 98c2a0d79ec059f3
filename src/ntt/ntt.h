/* Transforms, for operations that have one as a part of their own work. */
#ifndef ZK_NTT_NTT_H
#define ZK_NTT_NTT_H

#include "ntt/shape.h"
#include "src/ntt/columns.h"
#include "zkiln/ntt.h"

/* Finds a prover's root of order 2^log_order, in the field or under it. An order that is too large
 * is blamed on the argument `name`. */
bool zk_root_of_unity(zk_outcome *outcome, zk_element *root, zkiln_field field, zkiln_roots roots,
                      uint32_t log_order, const char *name);

/* The inverse of a root of order 2^log_order. */
zk_element zk_inverse_root(zkiln_field field, zk_element root, uint32_t log_order);

typedef enum { ZK_NTT_FORWARD, ZK_NTT_INVERSE, ZK_NTT_EXTEND } zk_ntt_kind;

typedef struct {
    zkiln_field field; /* it may be an extension */
    zk_ntt_kind kind;
    zkiln_order order;
    uint32_t log_height; /* of the output, at most 32 */
    uint32_t log_blowup; /* 0 unless it extends */
    zk_element root;     /* the forward root, whose order is the output's height */
    zk_element shift;    /* zero stands for 1 */
} zk_ntt;

/* Plans the scratch for a transform's tables, at `index`, and for an extension at the next too. */
void zk_ntt_plan_tables(const zk_call *call, const zk_ntt *ntt, zk_plan *plan, size_t index,
                        uint64_t allowance);

/* Enqueues the transform of `width` columns, with the step's scratch from that index on. `to` and
 * `from` start with the same items, or do not overlap. More than one column take at most
 * ZK_MAX_STEP_BYTES. */
void zk_ntt_enqueue(zk_call *call, const zk_ntt *ntt, const zk_memory *tables, zk_columns to,
                    zk_columns from, uint64_t width);

#endif
