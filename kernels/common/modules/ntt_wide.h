/* Module: the same as ntt, with tiles twice as large, where local memory allows. */
#define NTT_WIDE 1
#include "modules/ntt.h"
