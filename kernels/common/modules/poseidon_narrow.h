/* Module: Poseidon with x^5 and a narrow state, for which the driver sets less memory aside. */
#define POSEIDON_ROOM ZK_POSEIDON_NARROW_WIDTH
#define POSEIDON_EXPONENT 5
#define POSEIDON_GROUPS (FP_WORDS <= 8 ? 4 : 2)
#include "hash/poseidon_kernels.h"
