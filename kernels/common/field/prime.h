/* Instantiates a prime field under the name FIELD: the type FIELD, and functions FIELD_add and so
 * on. A field's generated header defines the parameters and includes this one, as often as there
 * are fields in a module.
 *
 *   FIELD_WORDS          32-bit words in an element; R = 2^(32 * FIELD_WORDS)
 *   FIELD_MODULUS        p, as a list of words
 *   FIELD_NEG_INVERSE    -1/p mod 2^64
 *   FIELD_HEADROOM       floor(R / p)
 *   FIELD_R, FIELD_R2    R and R^2 mod p
 *   FIELD_TWO_ADICITY    S, where p - 1 = 2^S * T with T odd
 *   FIELD_HALF_ODD_PART  (T - 1) / 2
 *   FIELD_ROOT           an element of order 2^S, in Montgomery form
 *
 * Elements are passed by value, and are in Montgomery form unless a name says "plain". A field
 * whose headroom is 4 or more is lazy: its elements are only kept below 2p, so that a product
 * needs no final subtraction. Compare them with is_zero and equal, or normalize them first.
 */
#include "operand.h"

#define F(name) ZK_PASTE(FIELD, _##name)

/* On a GPU, a module may ask for inlined products, and except F(mul) from that. */
#if ZK_PTX && ZK_INLINE_PRODUCTS
#define FIELD_PRODUCT ZK_INLINE
#else
#define FIELD_PRODUCT ZK_OUTLINE
#endif
#if ZK_PTX && ZK_CALL_MUL
#define FIELD_MUL ZK_OUTLINE
#else
#define FIELD_MUL FIELD_PRODUCT
#endif

#if FIELD_WORDS == 1
#include "field/one_word.h"
#elif FIELD_WORDS == 2
#include "field/goldilocks.h"
#else
#include "field/many_words.h"
#include "field/sums_of_products.h"
#endif
#include "field/derived.h"
#include "field/inverse.h"

#undef F
#undef FIELD
#undef FIELD_HALF_ODD_PART
#undef FIELD_HEADROOM
#undef FIELD_LAZY
#undef FIELD_LIMBS
#undef FIELD_MODULUS
#undef FIELD_MUL
#undef FIELD_NEG_INVERSE
#undef FIELD_PRODUCT
#undef FIELD_R
#undef FIELD_R2
#undef FIELD_ROOT
#undef FIELD_TWO_ADICITY
#undef FIELD_WORDS
