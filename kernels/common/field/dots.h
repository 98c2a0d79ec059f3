/* Dot products over fp between constant coefficients and each work-item's own values.
 *
 * The forms of both factors are opaque. On tensor cores a warp works as one, so FP_DOT_LANES
 * neighbouring work-items must make each call together, with the same coefficients.
 *
 *   FP_DECLARE_WARP(warp, inverse_radix)
 *       declares their common state, in a kernel's body, from the coefficient 1 / R.
 *   fp_coefficient_set(coefficient, c)
 *       prepares a constant that is below p.
 *   fp_term_of(warp, x)
 *       prepares a value.
 *   fp_dot_start(dot)
 *   fp_dot_add(dot, coefficient, term)
 *       adds a product. A dot takes at most 62; put FP_DOT_LOOP before a loop over them.
 *   fp_dot_add_product(warp, dot, coefficients, a, b)
 *       adds c * a * b, given the coefficients c / R and c. It counts as two.
 *   fp_dot_finish(warp, dot, terms, addend)
 *       gives the sum, plus addend / 2^32. `terms` is a constant bound on the products.
 *
 * Some values are *loose*: they may be above the field's bound. All of these functions take them.
 *
 *   fp_loose_sqr(warp, a), fp_loose_mul(warp, a, b)
 *       are below a * b / R + 1.001p, which must be below R.
 *   fp_tighten(sum)
 *       makes an element of a finished dot, which is below 1.001p.
 */
#ifndef ZK_FIELD_DOTS_H
#define ZK_FIELD_DOTS_H

#include "warp/mma.h"

#define FP_WORDS ((FP_BITS + 31) / 32)

#if ZK_MMA && FP_WORDS % 4 == 0
#include "field/dots_mma.h"
#else
#include "field/dots_portable.h"
#endif

#endif
