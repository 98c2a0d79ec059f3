/* One call of each operation over vectors, with its answer, behind one interface. The rules that
 * hold for all operations are tested on every kind of job. */
#ifndef TESTS_SUITES_JOB_H
#define TESTS_SUITES_JOB_H

#include "values.h"

typedef enum job_kind {
    FIELD_JOB,
    POINT_JOB,
    FIXED_BASE_JOB,
    MSM_JOB,
    PREPARED_MSM_JOB,
    HASH_JOB,
    PERMUTE_JOB,
    BLAKE2S_JOB,
    JOB_KIND_COUNT
} job_kind;

enum { OUTPUT, FIRST_INPUT, MAX_OPERANDS = 3 };

typedef struct job {
    job_kind kind;
    zkiln_device *device;
    const zkiln_poseidon *hasher;
    zkiln_view prepared_bases;
    size_t operand_count;
    operand operands[MAX_OPERANDS]; /* the output, then the inputs, of which the first is long */
    const uint8_t *expected;
} job;

/* A job of `count` items (for an MSM, bases) on test_device. */
job job_new(int kind, size_t count, placement output_in, placement inputs_in);
/* The same call into an output of its own. */
job job_with_new_output(const job *original, placement output_in);

/* Makes no assertion, so any thread may call it. */
zkiln_status job_run(const job *j, const zkiln_options *options, zkiln_error *error);

#define expect_answer(j) expect_items(&(j)->operands[OUTPUT], (j)->expected)
#define expect_job(j, options) (expect_ok(job_run(j, options, &test_error)), expect_answer(j))

#define add_test_for_each_job(tests, test) tcase_add_loop_test(tests, test, 0, JOB_KIND_COUNT)

#endif
