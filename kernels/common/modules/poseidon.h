/* Module: Poseidon over one field, with any width and exponent. */
#define POSEIDON_ROOM ZK_POSEIDON_MAX_WIDTH
/* The states of more groups would overflow the caches. */
#define POSEIDON_GROUPS 2
#include "hash/poseidon_kernels.h"
