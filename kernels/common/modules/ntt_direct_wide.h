/* Module: the same as ntt_direct, with the tiles of ntt_wide. */
#define NTT_DIRECT 1
#include "modules/ntt_wide.h"
