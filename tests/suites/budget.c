/* Working within a memory budget, and running out of it. */
#include "job.h"
#include "suites.h"
#include "watcher.h"

START_TEST(buffers_count_against_the_budget)
{
    zkiln_buffer *first, *second = scope_alloc(1);

    test_device = open_another_handle(3 * MIB);
    expect_ok(zkiln_buffer_create(test_device, &first, 2 * MIB, &test_error));
    expect_equal(zkiln_device_memory_used(test_device), 2 * MIB);
    expect_status(ZKILN_ERR_MEMORY,
                  zkiln_buffer_create(test_device, &second, 2 * MIB, &test_error));
    zkiln_buffer_destroy(first);
    expect_equal(zkiln_device_memory_used(test_device), 0);

    /* What the device kept of the first for later calls does not stand in the way. */
    new_buffer(3 * MIB);
    expect_equal(zkiln_device_memory_used(test_device), 3 * MIB);
}
END_TEST

static uint64_t estimate_of(const job *j, uint64_t max_chunk)
{
    uint64_t estimate = 0;

    expect_ok(
        job_run(j, &(zkiln_options){.estimate = &estimate, .max_chunk = max_chunk}, &test_error));
    return estimate;
}

/* The budget holds what the job keeps on the device, and what a small part of it needs at once. */
START_TEST(a_job_larger_than_the_budget_runs_in_chunks)
{
    const size_t count = 2048;
    const job unlimited = job_new(_i, count, IN_HOST, IN_HOST);
    const uint64_t needed = estimate_of(&unlimited, 64);
    const uint64_t budget = zkiln_device_memory_used(test_device) + needed;
    watcher observer = {0};
    const zkiln_options options = watched_by(&observer, 0);

    expect(needed < estimate_of(&unlimited, 0));
    test_device = open_another_handle(budget);

    const job limited = job_new(_i, count, IN_HOST, IN_HOST);
    expect_job(&limited, &options);
    expect(observer.peak_memory <= budget);
    expect(observer.reports > 1 || limited.kind == BASES_JOB); /* which may keep fewer tables */
}
END_TEST

/* A buffer takes all of the budget but a little room, which grows until the job fits. So each of
 * the job's allocations gets its turn to fail. */
START_TEST(running_out_of_memory_leaves_the_device_usable)
{
    const job unlimited = job_new(_i, 40, IN_HOST, IN_HOST);
    const uint64_t budget = 2 * MIB * (1 + estimate_of(&unlimited, 0) / MIB);

    test_device = open_another_handle(budget);

    const job j = job_new(_i, 40, IN_HOST, IN_HOST);
    const uint64_t held = zkiln_device_memory_used(test_device);
    zkiln_status status = ZKILN_ERR_MEMORY;
    size_t failures = 0;

    for (uint64_t room = 0; status != ZKILN_OK; room += 512 * (1 + room / 4096)) {
        zkiln_buffer *ballast;

        describe_case("%" PRIu64 " bytes of room", room);
        expect(held + room < budget);
        expect_ok(zkiln_buffer_create(test_device, &ballast, budget - held - room, &test_error));
        forget_error();
        status = job_run(&j, NULL, &test_error);
        zkiln_buffer_destroy(ballast);
        expect_equal(zkiln_device_memory_used(test_device), held);
        if (status != ZKILN_OK) {
            compare_outcome(__FILE__, __LINE__, ZKILN_ERR_MEMORY, 0, status);
            expect(strstr(test_error.message, " bytes") != NULL);
            failures++;
        }
    }
    expect(failures > 0 || estimate_of(&j, 0) == 0);
    expect_answer(&j);
}
END_TEST

START_TEST(handles_that_do_not_fit_are_not_made)
{
    const model_group *group = group_of(ZKILN_BLS12_377_G1);
    const zkiln_poseidon_params params = {.preset = ZKILN_POSEIDON_NEPTUNE, .arity = 16};
    const operand points =
        points_in(IN_HOST, group, ZKILN_FORM_AFFINE, subgroup_points(group, 1000), 1000);
    zkiln_device *small = open_another_handle(16384);
    zkiln_poseidon *hasher = scope_alloc(1);
    zkiln_bases *bases = scope_alloc(1);

    expect_status(ZKILN_ERR_MEMORY, zkiln_poseidon_create(small, &hasher, &params, &test_error));
    expect_status(ZKILN_ERR_MEMORY,
                  zkiln_bases_prepare(small, &bases, group->id, points.view, 0, NULL, &test_error));
    expect(hasher == NULL && bases == NULL);
    expect_equal(zkiln_device_memory_used(small), 0);
}
END_TEST

START_TEST(trimming_spares_what_is_in_use)
{
    const job j = job_new(_i, 20, IN_BUFFER, IN_BUFFER), again = job_with_new_output(&j, IN_HOST);
    const uint64_t held = zkiln_device_memory_used(test_device);

    expect_ok(job_run(&j, NULL, &test_error));
    zkiln_device_trim(test_device);
    expect_equal(zkiln_device_memory_used(test_device), held);
    expect_answer(&j);
    expect_job(&again, NULL);
}
END_TEST

void add_budget_tests(TCase *tests)
{
    tcase_add_test(tests, buffers_count_against_the_budget);
    add_test_for_jobs_without(tests, a_job_larger_than_the_budget_runs_in_chunks, FIXED_MEMORY);
    add_test_for_each_job(tests, running_out_of_memory_leaves_the_device_usable);
    tcase_add_test(tests, handles_that_do_not_fit_are_not_made);
    add_test_for_each_job(tests, trimming_spares_what_is_in_use);
}
