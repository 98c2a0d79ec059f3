/* Number-theoretic transforms, low-degree extensions, and the reordering that goes with them.
 *
 * A transform works on each column of a matrix; a single vector is a matrix of width 1. The height
 * n is a power of two. With a root w of order n and a shift g, the forward transform takes the
 * coefficients of a polynomial f to its values f(g * w^i), and the inverse takes them back.
 *
 * The fields are the three Fr, KoalaBear, BabyBear and Goldilocks, and the quartic extensions,
 * whose roots and shifts lie in their prime field.
 *
 * The output and the input each have their own place, major and form. Work is done in whole
 * columns, which are what `progress` and `max_chunk` count. So from host memory, a matrix may be
 * larger than the device's budget, but a column may not. A call without any columns only checks its
 * arguments, and needs no device. `window` limits the stages of one pass over the data.
 */
#ifndef ZKILN_NTT_H
#define ZKILN_NTT_H

#include "field.h"

/** The order of the input, then of the output: natural, or with the bits of each index reversed. */
typedef enum zkiln_order {
    ZKILN_ORDER_NN = 0,
    ZKILN_ORDER_NR = 1,
    ZKILN_ORDER_RN = 2,
    ZKILN_ORDER_RR = 3
} zkiln_order;

/** Whose roots of unity to use. With another root, a transform gives the same values in another
 *  order, which a round trip does not reveal. */
typedef enum zkiln_roots {
    ZKILN_ROOTS_USUAL = 0, /* those of gnark, on which most provers agree */
    ZKILN_ROOTS_ARKWORKS = 1,
    ZKILN_ROOTS_BOOJUM = 2,
    ZKILN_ROOTS_EIP4844 = 3,
    ZKILN_ROOTS_GNARK = 4,
    ZKILN_ROOTS_HALO2CURVES = 5, /* not the usual ones */
    ZKILN_ROOTS_PLONKY3 = 6,
    ZKILN_ROOTS_SNARKJS = 7, /* on BLS12-381, not the usual ones */
    ZKILN_ROOTS_SNARKVM = 8,
    ZKILN_ROOTS_SPPARK = 9,            /* on BabyBear, not the usual ones */
    ZKILN_ROOTS_SPPARK_CANONICAL = 10, /* built with BABY_BEAR_CANONICAL */
    ZKILN_ROOTS_SPPARK_PLONKY2 = 11    /* built with GOLDILOCKS_PLONKY2; not the usual ones */
} zkiln_roots;

/** The name, such as "halo2curves"; NULL if there is none such. They count up from 1. */
ZKILN_API const char *zkiln_roots_name(zkiln_roots roots);

/** Writes a prover's root of order 2^log_order to `root`, one element of the prime field in host
 *  memory. Refuses a field that the prover does not have, and an order that the field does not. */
ZKILN_API zkiln_status zkiln_root_of_unity(zkiln_field field, zkiln_roots roots, uint32_t log_order,
                                           zkiln_view root, zkiln_error *error);

/** The points g * w^i, and the order of the data. Zero is the default of every member.
 *
 *  `root` and `shift` are each one element of the prime field in host memory, which is read before
 *  the call returns.
 */
typedef struct zkiln_ntt_params {
    zkiln_order order;
    zkiln_roots roots;
    zkiln_view root;  /* instead of `roots`: the forward root, whose order is the output's height */
    zkiln_view shift; /* any element but 0; by default 1 */
    uint64_t reserved[4]; /* must be zero */
} zkiln_ntt_params;

/** Transforms each column, from coefficients to values. `params` may be NULL.
 *
 *  The matrices have the same height, at most 2^32, and the same width. With the same major they
 * may be the very same items, in a buffer too, and the device then holds no second copy of them. A
 *  call that fails or is cancelled midway leaves such a buffer unspecified, but host memory as it
 *  was.
 */
ZKILN_API zkiln_status zkiln_ntt(zkiln_device *device, zkiln_field field, zkiln_matrix output,
                                 zkiln_matrix input, const zkiln_ntt_params *params,
                                 const zkiln_options *options, zkiln_error *error);

/** The same from values to coefficients, with the factor 1/n. */
ZKILN_API zkiln_status zkiln_inverse_ntt(zkiln_device *device, zkiln_field field,
                                         zkiln_matrix output, zkiln_matrix input,
                                         const zkiln_ntt_params *params,
                                         const zkiln_options *options, zkiln_error *error);

/** Extends each column to a coset of a larger domain.
 *
 *  The output's height N is a power of two, and at least the input's height n. With the root w of
 *  order N, an input column holds f(w^(i * N / n)) for a polynomial f of degree below n, and the
 *  output receives f(g * w^i). In a buffer, the input may be the first rows of the output.
 */
ZKILN_API zkiln_status zkiln_lde(zkiln_device *device, zkiln_field field, zkiln_matrix output,
                                 zkiln_matrix input, const zkiln_ntt_params *params,
                                 const zkiln_options *options, zkiln_error *error);

/* The next two take any field. They move elements as they are, even unreduced ones, so both
 * matrices have the same form. */

/** Copies row i of the input to the row of the output whose index is i with its bits reversed.
 *  The height is a power of two, at most 2^32. Matrices of the same major may be the very same
 *  items. */
ZKILN_API zkiln_status zkiln_bit_reverse(zkiln_device *device, zkiln_field field,
                                         zkiln_matrix output, zkiln_matrix input,
                                         const zkiln_options *options, zkiln_error *error);

/** Copies element (i, j) of the input to element (j, i) of the output, which has the same major.
 *  So it also turns the items of a row-major matrix into those of a column-major one, and back. */
ZKILN_API zkiln_status zkiln_transpose(zkiln_device *device, zkiln_field field, zkiln_matrix output,
                                       zkiln_matrix input, const zkiln_options *options,
                                       zkiln_error *error);

#endif
