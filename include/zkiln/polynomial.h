/* Polynomials over any field, extensions included. Coefficients start with the constant term.
 *
 * Points and challenges are operands like any other, so they may come from a challenger on the same
 * stream. As field.h says, any input of an operation in an extension may be of the base field.
 */
#ifndef ZKILN_POLYNOMIAL_H
#define ZKILN_POLYNOMIAL_H

#include "field.h"

/** Computes values[j] = f_j(points[j]), where column j of the matrix holds the coefficients of f_j.
 *
 *  points  One for each polynomial, or one for all.
 */
ZKILN_API zkiln_status zkiln_polynomial_evaluate(zkiln_device *device, zkiln_field field,
                                                 zkiln_view values, zkiln_matrix polynomials,
                                                 zkiln_view points, const zkiln_options *options,
                                                 zkiln_error *error);

/** Computes the sum of alpha^j times column j, as a prover does to test many polynomials as one.
 *
 *  results  One element for each row.
 *  alpha    One element.
 */
ZKILN_API zkiln_status zkiln_polynomial_combine(zkiln_device *device, zkiln_field field,
                                                zkiln_view results, zkiln_matrix polynomials,
                                                zkiln_view alpha, const zkiln_options *options,
                                                zkiln_error *error);

/** Divides each polynomial f by x - z, so that f = quotient * (x - z) + f(z).
 *
 *  quotients    As many coefficients as f has, of which the last is 0. They may be the very same
 *               items, in a buffer too.
 *  remainders   f(z), for each polynomial.
 *  polynomials  remainders.count of them, one after another, of equal length below 2^32. One of
 *               them and its quotient must fit in the device's budget.
 *  points       z: one for each polynomial, or one for all.
 */
ZKILN_API zkiln_status zkiln_polynomial_divide(zkiln_device *device, zkiln_field field,
                                               zkiln_view quotients, zkiln_view remainders,
                                               zkiln_view polynomials, zkiln_view points,
                                               const zkiln_options *options, zkiln_error *error);

/** Multiplies two polynomials by transforms, which must fit in the device's budget.
 *
 *  product  a.count + b.count - 1 coefficients, or none if a factor has none. They are at most
 * 2^31, and at most the field's largest transform.
 */
ZKILN_API zkiln_status zkiln_polynomial_multiply(zkiln_device *device, zkiln_field field,
                                                 zkiln_view product, zkiln_view a, zkiln_view b,
                                                 const zkiln_options *options, zkiln_error *error);

/** One round of FRI, as in Plonky3: from f(x) = even(x^2) + x odd(x^2), computes even + beta odd.
 *
 *  folded  Its values on the subgroup of half the size, in bit-reversed order.
 *  values  Those of f on the powers of the field's usual root (see ntt.h), in bit-reversed order.
 *          Their count is a power of two, from 2 to 2^32. Values on a coset of shift s are those of
 *          f(s x), so they need no other treatment.
 *  beta    One element.
 */
ZKILN_API zkiln_status zkiln_fri_fold(zkiln_device *device, zkiln_field field, zkiln_view folded,
                                      zkiln_view values, zkiln_view beta,
                                      const zkiln_options *options, zkiln_error *error);

#endif
