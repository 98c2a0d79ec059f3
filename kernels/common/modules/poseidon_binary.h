/* Module: Poseidon with x^5 at arity 2. */
#define POSEIDON_ROOM 3
#define POSEIDON_WIDTH 3
#define POSEIDON_EXPONENT 5
#define POSEIDON_GROUPS (FP_WORDS <= 8 ? 5 : 3)
#include "hash/poseidon_kernels.h"
