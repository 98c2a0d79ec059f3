/* Module: polynomials over one field. */
#define ZK_INLINE_PRODUCTS 1
#include "instance.h"

#include "polynomial/runs.h"
#if FP_BITS <= 256 /* the wider fields have no roots of unity to speak of */
#include "polynomial/fold.h"
#endif
