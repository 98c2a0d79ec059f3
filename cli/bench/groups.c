/* Rows on a group of two handles to the one device. Beside the same work on one handle, they show
 * what the sharing costs. */
#include "../trial/puzzle.h"
#include "bench.h"

#define FROM_HOST &msm_workload, .msm = {ZKILN_BLS12_377_G1, IN_HOST, IN_HOST}
#define PRECOMPUTED                                                                                \
    &msm_workload, .msm = {ZKILN_BLS12_377_G1, IN_HOST, IN_HOST, .precomputed = true}

const bench_row group_rows[] = {
    {"msm bls12-377 2^", 24, 14, ", host bases and scalars, two handles", FROM_HOST,
     .paired = true},
    {"msm bls12-377 2^", 22, 13, ", precomputed bases, host scalars", PRECOMPUTED},
    {"msm bls12-377 2^", 22, 13, ", precomputed bases, host scalars, two handles", PRECOMPUTED,
     .paired = true},
    {"pow 2^", 32, 22, " nonces, two handles", &long_search_workload, .preset = PROOF_OF_WORK,
     .paired = true},
    {"pow ", 12, 12, " bits, whole call, two handles", &whole_call_workload,
     .preset = PROOF_OF_WORK, .paired = true},
    {"scan 2^", 31, 22, " nonces, two handles", &scan_workload, .paired = true},
    {"grind duplex 2^", 27, 18, " witnesses, two handles", &long_search_workload,
     .preset = ZKILN_SP1_DUPLEX_KOALABEAR, .paired = true},
    {"grind multifield 2^", 22, 13, " witnesses, two handles", &long_search_workload,
     .preset = ZKILN_SP1_MULTIFIELD_KOALABEAR, .paired = true},
    {0},
};
