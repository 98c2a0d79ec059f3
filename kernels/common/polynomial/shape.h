/* How the kernels of the module `polynomial` share out their work. */
#ifndef ZK_POLYNOMIAL_SHAPE_H
#define ZK_POLYNOMIAL_SHAPE_H

#include "dialect.h"

enum {
    ZK_SHORT_RUN = 16,
    ZK_LONG_RUN = 256,
    ZK_LOG_FOLDS = 3 /* a work-item folds 2 to this many pairs, ZK_GROUP_SIZE apart */
};

/* Polynomials of one length, whose coefficients are dealt into runs. A work-item takes one run of
 * one polynomial, as a polynomial in z^exponent. The values of the runs are the coefficients of a
 * shorter polynomial, which has the same value at some power of z. */
typedef struct {
    u64 pitch; /* bytes from one polynomial to the next */
    u64 exponent;
    u64 skipped; /* if not 0, a value is multiplied by z^skipped and added to the one in its place
                  */
    u32 polynomials, length, runs;
    /* A run is ZK_SHORT_RUN consecutive coefficients, or else every `runs`-th one. */
    u32 consecutive;
    /* Neighbouring work-items take the same run of neighbouring polynomials, rather than
     * neighbouring runs. The values are stored in the order of the work-items. */
    u32 interleaved;
} zk_runs;

#endif
