/* Number-theoretic transforms, on vectors in natural order. Sizes are 2^bits. */
#ifndef TESTS_MODEL_NTT_H
#define TESTS_MODEL_NTT_H

#include "field.h"

/* The largest k with a root of order 2^k. */
unsigned ntt_two_adicity(const model_field *field);

/* The usual root: a power of the field's customary generator. */
number ntt_root(const model_field *field, unsigned bits);

/* By Horner's rule. */
number ntt_evaluate(const model_field *field, const number *coefficients, size_t count, number x);

/* Replaces coefficients with the values at shift * root^i, and the other way round. */
void ntt_forward(const model_field *field, number *vector, unsigned bits, number root,
                 number shift);
void ntt_inverse(const model_field *field, number *vector, unsigned bits, number root,
                 number shift);

uint64_t ntt_reverse_index(uint64_t index, unsigned bits);
void ntt_reverse(number *vector, unsigned bits);

#endif
