/* The rows of `zkiln bench`, and what a workload supplies to be timed. */
#ifndef CLI_BENCH_H
#define CLI_BENCH_H

#include "../trial/trial.h"

typedef enum msm_scalars { SCALARS_UNIFORM, SCALARS_HALF_BITS, SCALARS_EQUAL } msm_scalars;
typedef enum memory_kind { IN_BUFFER, IN_HOST, IN_PINNED } memory_kind;

/** All zero is one MSM over packed affine bases and uniform plain scalars, both on the device. */
typedef struct msm_case {
    zkiln_group group;
    memory_kind bases_in, scalars_in;
    msm_scalars scalars;
    bool equal_bases;
    bool flagged_bases;
    bool precomputed;
    bool loading;           /* time the preparing of compressed bases, with the subgroup check */
    bool time_each;         /* of a batch, rather than the whole batch */
    uint32_t extra_vectors; /* in the batch, after the first */
    uint32_t extra_terms;   /* beyond the power of two */
    uint64_t memory_budget;
} msm_case;

typedef struct workload workload;

typedef struct bench_row {
    /* The name is these two with the level between them: the log of the size, or the bits. */
    const char *name_start;
    uint32_t gpu_level, cpu_level;
    const char *name_end;
    const workload *kind;
    bool headline;
    bool paired; /* it runs on a group of the device and a second handle to it */
    union {
        msm_case msm;
        uint32_t threads;
        memory_kind place;
        zkiln_challenger_preset preset; /* or PROOF_OF_WORK */
        const void *details;            /* of a type that the workload knows */
    };
} bench_row;

/* Each table ends with a row of zeros. On a CPU, a row takes about a second at most. */
extern const bench_row msm_rows[], ntt_rows[], polynomial_rows[], kzg_rows[], poseidon_rows[],
    poseidon2_rows[], merkle_rows[], search_rows[], memory_rows[], thread_rows[], cancel_rows[],
    start_rows[], group_rows[];

/** The row after this one, or with NULL the first of all; NULL after the last. */
const bench_row *bench_next_row(const bench_row *row);

/** Memory for each unit of a row's size. */
typedef struct footprint {
    uint64_t device_bytes, host_bytes;
} footprint;

typedef struct timed_work timed_work;

typedef struct measurement {
    double seconds; /* of one operation */
    double items;   /* in one operation */
    unsigned runs;
    /* If this is set beforehand, bench_time leaves the timing to it. */
    bool (*timer)(trial *t, const timed_work *work, struct measurement *result);
} measurement;

struct workload {
    const char *unit;                         /* what the items are */
    footprint (*needs)(const bench_row *row); /* NULL when that is next to nothing */
    bool (*measure)(trial *t, const bench_row *row, uint32_t level, measurement *result);
};

extern const workload msm_workload, scan_workload, long_search_workload, whole_call_workload;

struct timed_work {
    bool (*run)(trial *t, void *context);
    /* Follows every run, off the clock. It also wipes the results, so that a run which writes
     * nothing cannot pass on those of the run before. */
    bool (*check)(trial *t, void *context);
    void *context;
    uint64_t operations; /* in one run */
    uint64_t items;      /* in one operation */
};

/** Runs the work once, and checks it. */
bool bench_run_once(trial *t, const timed_work *work, double *seconds);

/** Warms up, then takes the median time of the runs. */
bool bench_time(trial *t, const timed_work *work, measurement *result);

#endif
