/* libzkiln-snarkvm: the functions that the crate snarkvm-algorithms-cuda calls, over BLS12-377.
 *
 * All pointers are to host memory, all calls block, and any number of threads may call at once.
 * They share the device that ZKILN_DEVICE names, or else the best one present. A call that fails
 * leaves its buffers as they were, since snarkVM then repeats the work from them on the CPU.
 */
#ifndef ZKILN_SNARKVM_H
#define ZKILN_SNARKVM_H

#include <stddef.h>
#include <zkiln.h>

typedef struct snarkvm_error {
    int code;      /* a zkiln_status, so 0 is success */
    char *message; /* NULL, or the caller's to free() */
} snarkvm_error;

typedef enum snarkvm_direction { SNARKVM_FORWARD = 0, SNARKVM_INVERSE = 1 } snarkvm_direction;
typedef enum snarkvm_ntt_type { SNARKVM_STANDARD = 0, SNARKVM_COSET = 1 } snarkvm_ntt_type;

/** Computes the sum of scalars[i] * points[i] on G1, for any points of the curve.
 *
 *  result   One point in ZKILN_FORM_JACOBIAN.
 *  points   In ZKILN_FORM_FLAG01, `stride` bytes apart: 104 or more.
 *  scalars  Plain integers of 32 bytes.
 */
ZKILN_API snarkvm_error snarkvm_msm(void *result, const void *points, size_t count,
                                    const void *scalars, size_t stride);

/** Transforms 2^log_size elements of Fr in Montgomery form, in place. A coset has the shift 22. */
ZKILN_API snarkvm_error snarkvm_ntt(void *elements, uint32_t log_size, zkiln_order order,
                                    snarkvm_direction direction, snarkvm_ntt_type type);

/** Multiplies polynomials modulo x^n - 1, for n = 2^log_size. Elements are as snarkvm_ntt's.
 *
 *  product      n elements that the caller has zeroed. They receive the coefficients, or with no
 *               factors stay zero.
 *  polynomials  Factors as their coefficients, at most n of each.
 *  evaluations  Factors as their n values, in natural order.
 */
ZKILN_API snarkvm_error snarkvm_polymul(void *product, size_t polynomial_count,
                                        const void *const *polynomials,
                                        const size_t *polynomial_lengths, size_t evaluation_count,
                                        const void *const *evaluations,
                                        const size_t *evaluation_lengths, uint32_t log_size);

#endif
