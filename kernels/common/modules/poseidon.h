/* Module: Poseidon over one field, with any width and exponent. Wide states overflow the caches, so
 * it keeps few of them at work, and spends the registers on reading each less often. */
#define POSEIDON_ROOM ZK_POSEIDON_MAX_WIDTH
#define POSEIDON_GROUPS 2
#define POSEIDON_ROWS (FP_WORDS <= 8 ? 4 : 2)
#include "hash/poseidon_kernels.h"
