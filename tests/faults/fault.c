/* Every operation, with each of its allocations, copies, loads, launches and waits failing in turn.
 */
#include <stdlib.h>

#include "faulty.h"
#include "tests/suites/job.h"
#include "tests/suites/suites.h"

/* Three chunks, so that copies go on beside the kernels. */
enum { COUNT = 5, MAX_CHUNK = 2 };

/* One thing that a test does, which leaves nothing behind. */
typedef struct attempt {
    zkiln_status (*run)(const void *context, zkiln_error *error);
    const void *context;
    const job *checked; /* whose inputs and answer, if not NULL */
} attempt;

static void expect_loss(zkiln_status status)
{
    compare_outcome(__FILE__, __LINE__, ZKILN_ERR_DEVICE, 0, status);
    expect(strstr(test_error.message, "the device is lost") != NULL);
}

static zkiln_status run_checked(const attempt *a)
{
    forget_error();
    return a->run(a->context, &test_error);
}

static void reset(const attempt *a)
{
    if (a->checked != NULL)
        expect_ok(job_reset(a->checked, &test_error));
}

/* The library may get over a failure: it can do with less memory, and a fill may have been a wipe.
 */
static void expect_outcome_of(fault_kind kind, const attempt *a, zkiln_status status)
{
    const job *j = a->checked;

    if (status == ZKILN_OK) {
        expect(kind == HOST_MEMORY_FAULT || kind == ALLOCATION_FAULT || kind >= PASSING_LOSS ||
               kind == FILL_FAULT);
        expect(j == NULL || job_has_answer(j));
    } else if (kind < PASSING_LOSS) {
        compare_outcome(__FILE__, __LINE__,
                        kind <= PINNING_FAULT ? ZKILN_ERR_MEMORY : ZKILN_ERR_DEVICE, 0, status);
    }
    if (j != NULL)
        expect_inputs_unchanged(j);
}

/* Returns whether there was an n-th operation to fail. */
static bool survives(const attempt *a, fault_kind kind, uint64_t n)
{
    const uint64_t used = zkiln_device_memory_used(test_device);

    describe_case("%s %" PRIu64, fault_name(kind), n);
    reset(a);
    if (kind <= LOAD_FAULT) /* a device that is warm needs none of these */
        forget_everything(test_device);
    fault_arm(kind, n);

    const zkiln_status status = run_checked(a);
    if (!fault_disarm()) {
        compare_outcome(__FILE__, __LINE__, ZKILN_OK, 0, status);
        return false;
    }
    if (kind >= PASSING_LOSS) {
        if (status != ZKILN_OK)
            expect_loss(status);
        expect_loss(run_checked(a));
        revive(test_device);
    }
    expect_outcome_of(kind, a, status);
    expect_equal(zkiln_device_memory_used(test_device), used);

    reset(a);
    expect_ok(a->run(a->context, &test_error));
    expect(a->checked == NULL || job_has_answer(a->checked));
    return true;
}

static void recover(void *device)
{
    fault_disarm();
    stop_counting_host_memory();
    revive(device);
}

/* Tries the kinds of fault before `end`, and returns how many faults there were. */
static uint64_t survive_all(const attempt *a, fault_kind end)
{
    uint64_t faults = 0;

    scope_defer(recover, test_device);
    expect_ok(a->run(a->context, &test_error)); /* what the real backend keeps is no leak */
    forget_everything(test_device);

    const holdings before = current_holdings();
    start_counting_host_memory();
    for (fault_kind kind = 0; kind < end; kind++) {
        for (uint64_t n = 1; survives(a, kind, n); n++)
            faults++;
        forget_everything(test_device);
        expect_equal(current_holdings().handles, before.handles);
        expect_equal(current_holdings().bytes, before.bytes);
    }
    expect_equal(stop_counting_host_memory(), 0);
    return faults;
}

static zkiln_status run_blocking(const void *context, zkiln_error *error)
{
    return job_run(context, &(zkiln_options){.max_chunk = MAX_CHUNK}, error);
}

START_TEST(a_blocking_call_survives_every_fault)
{
    const job j = job_new(_i, COUNT, IN_HOST_STRIDED, IN_HOST);

    expect(survive_all(&(attempt){run_blocking, &j, &j}, LASTING_LOSS) > 0);
}
END_TEST

static zkiln_status run_enqueued(const void *context, zkiln_error *error)
{
    const job *j = context;
    zkiln_options options = {0};
    zkiln_status status = zkiln_stream_create(j->device, &options.stream, NULL, error);

    if (status == ZKILN_OK)
        status = job_run(j, &options, error);
    if (status == ZKILN_OK)
        status = zkiln_stream_wait(options.stream, error);
    zkiln_stream_destroy(options.stream);
    return status;
}

START_TEST(an_enqueued_call_survives_every_fault)
{
    const job j = job_new(_i, COUNT, IN_PINNED, IN_BUFFER);

    expect(survive_all(&(attempt){run_enqueued, &j, &j}, LASTING_LOSS) > 0);
}
END_TEST

/* A host operand that a call works on in place changes only once nothing can fail. */
static zkiln_status permute_in_place(const void *context, zkiln_error *error)
{
    const job *j = context;
    const operand *both = &j->operands[OUTPUT];
    const zkiln_status status = zkiln_poseidon_permute(
        j->hasher, both->view, both->view, &(zkiln_options){.max_chunk = MAX_CHUNK}, error);

    if (status != ZKILN_OK)
        expect_items(both, j->given[OUTPUT]);
    return status;
}

/* The same holds for a result that a failed call is said to leave, and for a challenger's state. */
static zkiln_status run_and_compare(const void *context, zkiln_error *error)
{
    const job *j = context;
    const zkiln_status status = run_blocking(j, error);

    for (size_t i = 0; status != ZKILN_OK && i < j->operand_count; i++)
        if (j->operands[i].view.place == ZKILN_PLACE_HOST)
            expect_items(&j->operands[i], j->given[i]);
    return status;
}

START_TEST(a_failed_call_spares_what_it_would_overwrite)
{
    job j = job_new(PERMUTE_JOB, COUNT, IN_HOST, IN_HOST);

    expect_ok(zkiln_field_map(test_device, ZKILN_BLS12_381_FR, ZKILN_FIELD_CONVERT,
                              j.operands[OUTPUT].view, j.operands[FIRST_INPUT].view,
                              j.operands[FIRST_INPUT].view, NULL, &test_error));
    j.given[OUTPUT] = operand_read(&j.operands[OUTPUT]);
    survive_all(&(attempt){permute_in_place, &j, &j}, FAULT_KIND_COUNT);
}
END_TEST

START_TEST(a_failed_call_spares_results_and_states)
{
    static const job_kind kinds[] = {POW_JOB, GRIND_JOB, OBSERVE_JOB, PREPARED_MSM_JOB};

    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const job j = job_new((int)kinds[i], 2, IN_PINNED, IN_HOST);

        survive_all(&(attempt){run_and_compare, &j, &j}, LASTING_LOSS);
    }
}
END_TEST

static zkiln_status make_handles(const void *context, zkiln_error *error)
{
    const zkiln_poseidon_params params = {.preset = ZKILN_POSEIDON_CIRCOMLIB, .arity = 1};
    zkiln_buffer *buffer = NULL, *borrowed = NULL;
    zkiln_poseidon *hasher = NULL;
    void *pinned = NULL, *own = (void *)context;
    zkiln_status status = zkiln_buffer_create(test_device, &buffer, 100, error);

    if (status == ZKILN_OK)
        status = zkiln_buffer_borrow(test_device, &borrowed, zkiln_buffer_native(buffer), 8, error);
    if (status == ZKILN_OK)
        status = zkiln_pinned_alloc(test_device, &pinned, 100, error);
    if (status == ZKILN_OK)
        status = zkiln_pinned_register(test_device, own, 100, error);
    if (status == ZKILN_OK)
        status = zkiln_poseidon_create(test_device, &hasher, &params, error);
    zkiln_poseidon_destroy(hasher);
    zkiln_pinned_release(test_device, own);
    zkiln_pinned_release(test_device, pinned);
    zkiln_buffer_destroy(borrowed);
    zkiln_buffer_destroy(buffer);
    return status;
}

static zkiln_status open_device(const void *spec, zkiln_error *error)
{
    zkiln_device *device;
    const zkiln_status status = zkiln_device_open(&device, spec, NULL, error);

    expect((status == ZKILN_OK) == (device != NULL));
    zkiln_device_close(device);
    return status;
}

START_TEST(making_a_handle_survives_every_fault)
{
    expect(survive_all(&(attempt){make_handles, scope_alloc(100), NULL}, FAULT_KIND_COUNT) > 0);
    expect(survive_all(&(attempt){open_device, test_device_spec(), NULL}, PASSING_LOSS) > 0);
}
END_TEST

/* The stream's words hold a fault after this call, and have to be cleared for the next. */
static zkiln_status run_after_bad_data(const void *context, zkiln_error *error)
{
    const job *jobs = context;
    zkiln_error first;
    const zkiln_status status = job_run(&jobs[0], NULL, &first);

    expect(status != ZKILN_OK);
    if (status == ZKILN_ERR_DATA)
        return job_run(&jobs[1], NULL, error);
    *error = first;
    return status;
}

START_TEST(bad_data_is_forgotten_after_every_fault)
{
    const job jobs[] = {job_new(POINT_JOB, 3, IN_HOST, IN_HOST),
                        job_new(POINT_JOB, 3, IN_HOST, IN_HOST)};

    *(uint8_t *)jobs[0].operands[FIRST_INPUT].view.data ^= 1;
    survive_all(&(attempt){run_after_bad_data, jobs, &jobs[1]}, FAULT_KIND_COUNT);
}
END_TEST

/* Only one wait failed, and the driver would carry on. */
START_TEST(a_lost_device_refuses_every_later_call)
{
    job *jobs = SCOPE_ARRAY(job, JOB_KIND_COUNT);
    zkiln_stream *stream = new_stream(), *another;
    zkiln_buffer *buffer;
    void *pinned;

    for (int kind = 0; kind < JOB_KIND_COUNT; kind++)
        jobs[kind] = job_new(kind, 2, IN_BUFFER, IN_BUFFER);
    scope_defer(recover, test_device);
    fault_arm(PASSING_LOSS, 1);
    expect_loss(zkiln_stream_wait(stream, &test_error));
    for (int kind = 0; kind < JOB_KIND_COUNT; kind++) {
        describe_subject(jobs[kind].name);
        expect_loss(job_run(&jobs[kind], NULL, &test_error));
        expect_loss(job_run(&jobs[kind], &(zkiln_options){.stream = stream}, &test_error));
    }
    expect_loss(zkiln_stream_wait(stream, &test_error));
    expect_loss(zkiln_stream_create(test_device, &another, NULL, &test_error));
    expect_loss(zkiln_buffer_create(test_device, &buffer, 100, &test_error));
    expect_loss(zkiln_pinned_alloc(test_device, &pinned, 100, &test_error));
}
END_TEST

void add_fault_tests(TCase *tests)
{
    add_test_for_each_job(tests, a_blocking_call_survives_every_fault);
    add_test_for_jobs_without(tests, an_enqueued_call_survives_every_fault, ALWAYS_BLOCKS);
    tcase_add_test(tests, a_failed_call_spares_what_it_would_overwrite);
    tcase_add_test(tests, a_failed_call_spares_results_and_states);
    tcase_add_test(tests, making_a_handle_survives_every_fault);
    tcase_add_test(tests, bad_data_is_forgotten_after_every_fault);
    tcase_add_test(tests, a_lost_device_refuses_every_later_call);
}
