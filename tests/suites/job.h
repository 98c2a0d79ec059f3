/* One call of each operation, with its answer, behind one interface. The rules that hold for all
 * operations are tested on every kind of job. The kinds are built in jobs/. */
#ifndef TESTS_SUITES_JOB_H
#define TESTS_SUITES_JOB_H

#include "values.h"

typedef enum job_kind {
    COPY_JOB,
    FIELD_JOB,
    INVERT_JOB,
    POINT_JOB,
    FIXED_BASE_JOB,
    MSM_JOB,
    PREPARED_MSM_JOB,
    BASES_JOB,
    KZG_COMMIT_JOB,
    KZG_OPEN_JOB,
    NTT_JOB,
    INVERSE_NTT_JOB,
    LDE_JOB,
    REVERSE_JOB,
    TRANSPOSE_JOB,
    EVALUATE_JOB,
    COMBINE_JOB,
    DIVIDE_JOB,
    MULTIPLY_JOB,
    FOLD_JOB,
    HASH_JOB,
    PERMUTE_JOB,
    POSEIDON2_JOB,
    BLAKE2S_JOB,
    COMMIT_JOB,
    APPEND_JOB,
    READ_JOB,
    OPEN_JOB,
    SP1_COMMITMENT_JOB,
    POW_JOB,
    SCAN_JOB,
    GRIND_JOB,
    OBSERVE_JOB,
    OBSERVE_EXT_JOB,
    OBSERVE_DIGEST_JOB,
    SAMPLE_JOB,
    SAMPLE_EXT_JOB,
    SAMPLE_BITS_JOB,
    WITNESS_JOB,
    JOB_KIND_COUNT
} job_kind;

/* How an operation departs from one that maps a vector of items to another, chunk by chunk. */
typedef enum job_trait {
    ONE_STEP = 1 << 0,     /* it takes no chunks */
    FIXED_MEMORY = 1 << 1, /* a smaller chunk needs no less */
    NEEDS_ITEMS = 1 << 2,
    ALWAYS_BLOCKS = 1 << 3,
    MAKES_HANDLE = 1 << 4, /* the output is read from a handle, by a second call */
    NO_VIEWS = 1 << 5,
    NO_LONG_INPUT = 1 << 6,
    NO_STRIDES = 1 << 7,
    KEEPS_OUTPUT = 1 << 8 /* a failed call that blocks leaves a host output as it was */
} job_trait;

enum { OUTPUT, FIRST_INPUT, MAX_OPERANDS = 5 };

typedef struct job job;
struct job {
    job_kind kind;
    unsigned traits;
    const char *name;
    size_t count; /* of items, which a kind may have rounded */
    zkiln_status (*run)(const job *j, const zkiln_options *options, zkiln_error *error);

    zkiln_device *device;
    const zkiln_poseidon *hasher;
    const zkiln_merkle *tree;
    zkiln_view prepared_bases;
    zkiln_range range;
    const void *details; /* of a type that the kind knows */

    /* An output, then mostly a long input, then the rest. */
    size_t operand_count;
    operand operands[MAX_OPERANDS];
    const uint8_t *given[MAX_OPERANDS];    /* the items that the call reads; otherwise NULL */
    const uint8_t *expected[MAX_OPERANDS]; /* the items that it writes; otherwise NULL */
    /* If not NULL, zeroes the parts of the items that may hold anything. */
    void (*clear_unused[MAX_OPERANDS])(uint8_t *items);
    bool any_count[MAX_OPERANDS]; /* the call would be valid with fewer of its items */

    bool leaves_handle_unread; /* set this to run only the call that makes it */
};

/* A job of about `count` items (for an MSM, bases) on test_device. */
job job_new(int kind, size_t count, placement output_in, placement inputs_in);
/* The same call into outputs of its own. */
job job_with_new_output(const job *original, placement output_in);

/* These make no assertion, so any thread may call them. The first gives the outputs what they held
 * at the start. */
zkiln_status job_reset(const job *j, zkiln_error *error);
zkiln_status job_run(const job *j, const zkiln_options *options, zkiln_error *error);
bool job_has_answer(const job *j);

#define expect_answer(j) (describe_subject((j)->name), expect(job_has_answer(j)))
#define expect_job(j, options)                                                                     \
    (expect_ok(job_reset(j, &test_error)), expect_ok(job_run(j, options, &test_error)),            \
     expect_answer(j))

/* Those that the call only reads. */
void expect_inputs_unchanged(const job *j);

/* Runs a test for each kind that has none of the traits, which it finds in `_i`. */
void add_test_for_jobs_without(TCase *tests, const TTest *test, unsigned traits);
#define add_test_for_each_job(tests, test) add_test_for_jobs_without(tests, test, 0)

#endif
