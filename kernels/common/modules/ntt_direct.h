/* Module: the direct passes of a field of one word. See ntt/direct.h. */
#define NTT_DIRECT 1
#include "modules/ntt.h"
