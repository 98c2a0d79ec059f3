/* One small call of each operation, in chunks: few enough instructions for a simulated device. The
 * curves would take too many, and tests/tiny has samples of those. */
#include "tests/suites/job.h"
#include "tests/suites/suites.h"

START_TEST(a_small_call_is_right)
{
    const bool is_transform = _i >= NTT_JOB && _i <= TRANSPOSE_JOB;
    const job j = job_new(_i, is_transform ? 32 : 5, IN_HOST_STRIDED, IN_BUFFER);
    const zkiln_options in_two_passes = {.window = 3}, in_two_chunks = {.max_chunk = 4};

    expect_job(&j, is_transform ? &in_two_passes : &in_two_chunks);
}
END_TEST

void add_sample_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_small_call_is_right, COPY_JOB, POINT_JOB);
    tcase_add_loop_test(tests, a_small_call_is_right, NTT_JOB, JOB_KIND_COUNT);
}
