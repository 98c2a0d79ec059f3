/* Batches of polynomials that lie one after another. */
#ifndef ZK_POLYNOMIAL_DIVIDE_H
#define ZK_POLYNOMIAL_DIVIDE_H

#include "src/runtime/call.h"

/* The length of each, if `elements` make `count` polynomials that can be divided. Refuses them
 * otherwise. */
uint64_t zk_polynomial_length(zk_call *call, uint64_t elements, uint64_t count);

#endif
