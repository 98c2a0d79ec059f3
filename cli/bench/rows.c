/* The benchmark's rows. On a CPU, each runs at a size that takes about a second at most. */
#include "../trial/puzzle.h"
#include "bench.h"

#define MSM_377(gpu, cpu, ending) "msm bls12-377 2^", gpu, cpu, ending, &msm_workload
#define G1_377 .msm.group = ZKILN_BLS12_377_G1
#define LOADING(id) " compressed bases", &msm_workload, .msm = {id, IN_HOST, .loading = true}
#define DUPLEX .preset = ZKILN_SP1_DUPLEX_KOALABEAR
#define MULTIFIELD .preset = ZKILN_SP1_MULTIFIELD_KOALABEAR

const bench_row bench_rows[] = {
    {MSM_377(10, 8, ""), G1_377},
    {MSM_377(16, 10, ""), G1_377},
    {MSM_377(20, 12, ""), G1_377, .headline = true},
    {MSM_377(22, 13, ""), G1_377},
    {MSM_377(24, 14, ""), G1_377, .headline = true},
    {MSM_377(26, 16, ""), G1_377},
    {MSM_377(16, 10, ", precomputed bases"), G1_377, .msm.precomputed = true},
    {MSM_377(20, 12, ", precomputed bases"), G1_377, .msm.precomputed = true},
    {MSM_377(26, 13, ", precomputed bases, each of 4 from pinned scalars"), G1_377,
     .msm.precomputed = true, .msm.scalars_in = IN_PINNED, .msm.extra_vectors = 3,
     .msm.time_each = true},
    {MSM_377(24, 14, ", host scalars"), G1_377, .msm.scalars_in = IN_HOST},
    {MSM_377(20, 12, ", host bases and scalars"), G1_377, .msm.bases_in = IN_HOST,
     .msm.scalars_in = IN_HOST},
    {MSM_377(24, 14, ", host bases and scalars"), G1_377, .msm.bases_in = IN_HOST,
     .msm.scalars_in = IN_HOST},
    {MSM_377(20, 12, ", half the scalars 0 or 1"), G1_377, .msm.scalars = SCALARS_HALF_BITS},

    /* Inputs that should cost no more than their neighbours above. */
    {MSM_377(20, 12, ", equal scalars"), G1_377, .msm.scalars = SCALARS_EQUAL},
    {MSM_377(20, 12, ", equal bases"), G1_377, .msm.equal_bases = true},
    {MSM_377(20, 12, ", 104-byte points"), G1_377, .msm.flagged_bases = true},
    {MSM_377(20, 12, ", 104-byte points, host bases and scalars"), G1_377,
     .msm.flagged_bases = true, .msm.bases_in = IN_HOST, .msm.scalars_in = IN_HOST},
    {MSM_377(20, 12, " + 1"), G1_377, .msm.extra_terms = 1},
    {MSM_377(18, 11, ""), G1_377},
    {MSM_377(12, 5, ", batch of 64"), G1_377, .msm.extra_vectors = 63},
    {MSM_377(26, 16, ", host bases and scalars, 4 GiB budget"), G1_377, .msm.bases_in = IN_HOST,
     .msm.scalars_in = IN_HOST, .msm.memory_budget = (uint64_t)4 << 30},

    {"msm bls12-381 2^", 20, 12, "", &msm_workload, .msm.group = ZKILN_BLS12_381_G1},
    {"msm bls12-381 2^", 24, 14, "", &msm_workload, .msm.group = ZKILN_BLS12_381_G1},
    {"msm bls12-381 G2 2^", 20, 12, "", &msm_workload, .msm.group = ZKILN_BLS12_381_G2},
    {"msm bn254 2^", 20, 12, "", &msm_workload, .msm.group = ZKILN_BN254_G1},
    {"msm bn254 2^", 24, 14, "", &msm_workload, .msm.group = ZKILN_BN254_G1},

    {"load bls12-377 2^", 20, 9, LOADING(ZKILN_BLS12_377_G1)},
    {"load bls12-381 2^", 20, 9, LOADING(ZKILN_BLS12_381_G1)},
    {"load bls12-381 G2 2^", 20, 8, LOADING(ZKILN_BLS12_381_G2)},

    {"pow 2^", 32, 22, " nonces", &long_search_workload, .preset = PROOF_OF_WORK, .headline = true},
    {"pow ", 12, 12, " bits, whole call", &whole_call_workload, .preset = PROOF_OF_WORK},
    {"scan 2^", 31, 22, " nonces", &scan_workload, .headline = true},

    {"poseidon neptune arity 2, 2^", 22, 11, " hashes", &poseidon_workload, .arity = 2},
    {"poseidon neptune arity 8, 2^", 22, 11, " hashes", &poseidon_workload, .arity = 8,
     .headline = true},
    {"poseidon neptune arity 11, 2^", 22, 11, " hashes", &poseidon_workload, .arity = 11},

    {"grind duplex ", 5, 5, " bits, whole call", &whole_call_workload, DUPLEX},
    {"grind duplex ", 16, 12, " bits, whole call", &whole_call_workload, DUPLEX},
    {"grind duplex 2^", 27, 18, " witnesses", &long_search_workload, DUPLEX, .headline = true},
    {"grind multifield ", 16, 8, " bits, whole call", &whole_call_workload, MULTIFIELD},
    {"grind multifield 2^", 22, 13, " witnesses", &long_search_workload, MULTIFIELD,
     .headline = true},
};

const size_t bench_row_count = COUNT_OF(bench_rows);
