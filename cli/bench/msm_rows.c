/* The cases that the MSM is timed on. */
#include "bench.h"

#define MSM_377(gpu, cpu, ending) "msm bls12-377 2^", gpu, cpu, ending, &msm_workload
#define G1_377 .msm.group = ZKILN_BLS12_377_G1
#define EQUAL_BASES(id) ", equal bases", &msm_workload, .msm = {id, .equal_bases = true}
#define EQUAL_SCALARS(id) ", equal scalars", &msm_workload, .msm = {id, .scalars = SCALARS_EQUAL}
#define LOADING(id) " compressed bases", &msm_workload, .msm = {id, IN_HOST, .loading = true}

const bench_row msm_rows[] = {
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
    {"msm bls12-381 2^", 20, 12, EQUAL_BASES(ZKILN_BLS12_381_G1)},
    {"msm bls12-381 2^", 20, 12, EQUAL_SCALARS(ZKILN_BLS12_381_G1)},
    {"msm bls12-381 G2 2^", 20, 12, EQUAL_BASES(ZKILN_BLS12_381_G2)},
    {"msm bls12-381 G2 2^", 20, 12, EQUAL_SCALARS(ZKILN_BLS12_381_G2)},
    {"msm bn254 2^", 20, 12, EQUAL_BASES(ZKILN_BN254_G1)},
    {"msm bn254 2^", 20, 12, EQUAL_SCALARS(ZKILN_BN254_G1)},

    {"load bls12-377 2^", 20, 9, LOADING(ZKILN_BLS12_377_G1)},
    {"load bls12-381 2^", 20, 9, LOADING(ZKILN_BLS12_381_G1)},
    {"load bls12-381 G2 2^", 20, 8, LOADING(ZKILN_BLS12_381_G2)},
    {0},
};
