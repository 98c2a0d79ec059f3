/* Module: the same as ntt_direct in larger groups, for when a compute unit gets only one. */
#define NTT_DENSE 1
#include "modules/ntt_direct.h"
