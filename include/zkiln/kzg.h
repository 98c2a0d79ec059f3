/* KZG commitments and openings, for batches of polynomials over a group's scalar field. */
#ifndef ZKILN_KZG_H
#define ZKILN_KZG_H

#include "msm.h"
#include "ntt.h"

/** What element i of a polynomial f is, and so what base i is, for the secret t and a root w. */
typedef enum zkiln_kzg_basis {
    ZKILN_KZG_MONOMIAL = 1,         /* a coefficient; the base is t^i G */
    ZKILN_KZG_LAGRANGE = 2,         /* f(w^i); the base is L_i(t) G */
    ZKILN_KZG_LAGRANGE_REVERSED = 3 /* the same, with the bits of i reversed, as in a blob */
} zkiln_kzg_basis;

typedef struct zkiln_kzg {
    zkiln_device *device;
    zkiln_group group;
    zkiln_kzg_basis basis;
    /* As zkiln_msm takes them, and best prepared. A polynomial has at most as many coefficients,
     * or exactly as many values, a power of two. */
    zkiln_view bases;
    zkiln_roots roots;    /* whose w a Lagrange basis was made with; by default the usual one */
    uint32_t reserved[7]; /* must be zero */
} zkiln_kzg;

/** Computes f(t) G for each polynomial f.
 *
 *  commitments  One point for each, in any point form.
 *  polynomials  commitments.count of them, one after another, of equal length.
 */
ZKILN_API zkiln_status zkiln_kzg_commit(const zkiln_kzg *setup, zkiln_view commitments,
                                        zkiln_view polynomials, const zkiln_options *options,
                                        zkiln_error *error);

/** Opens each polynomial f at a point z, which may be a point of the domain.
 *
 *  proofs  For each, the commitment to (f(x) - f(z)) / (x - z).
 *  values  For each, f(z).
 *  points  One for each polynomial, or one for all.
 *
 *  One polynomial, twice over, must fit in the device's budget.
 */
ZKILN_API zkiln_status zkiln_kzg_open(const zkiln_kzg *setup, zkiln_view proofs, zkiln_view values,
                                      zkiln_view polynomials, zkiln_view points,
                                      const zkiln_options *options, zkiln_error *error);

#endif
