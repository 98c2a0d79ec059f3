/* What operations take of the backend's memory, and that they keep within it. */
#include <stdlib.h>
#include <sys/mman.h>

#include "src/runtime/call.h"

#include "faulty.h"
#include "tests/suites/job.h"
#include "tests/suites/suites.h"
#include "tests/suites/transcript.h"
#include "tests/suites/watcher.h"

/* The most that the backend had handed out at once. The device's stream is there already. */
static uint64_t bytes_taken(const job *j, const zkiln_options *options)
{
    expect_ok(job_reset(j, &test_error));
    zk_pool_trim(test_device);
    forget_peak();

    const uint64_t before = current_holdings().bytes;
    expect_ok(job_run(j, options, &test_error));
    return current_holdings().peak_bytes - before;
}

START_TEST(an_estimate_is_an_upper_bound_and_within_a_fifth)
{
    static const placement places[] = {IN_HOST, IN_BUFFER, IN_PINNED};
    zkiln_stream *stream = new_stream();

    for (size_t turn = 0; turn < 2 * COUNT_OF(places); turn++) {
        job j = job_new(_i, turn % 2 ? 300 : 9, places[turn / 2], places[turn / 2]);
        uint64_t estimate;
        zkiln_options options = {.stream = places[turn / 2] == IN_PINNED ? stream : NULL,
                                 .estimate = &estimate,
                                 .max_chunk = turn % 4 == 1 ? 100 : 0};

        j.leaves_handle_unread = true;
        expect_ok(job_run(&j, &options, &test_error));
        options.estimate = NULL;
        expect_ok(job_run(&j, &options, &test_error));
        expect_ok(zkiln_stream_wait(stream, &test_error));

        const uint64_t taken = bytes_taken(&j, &options);
        expect_ok(zkiln_stream_wait(stream, &test_error));
        describe_case("turn %zu: %" PRIu64 " bytes, estimated as %" PRIu64, turn, taken, estimate);
        expect(taken <= estimate && estimate <= taken + taken / 5);
    }
}
END_TEST

static void lift_limits(void *device)
{
    ((zkiln_device *)device)->pool.budget = zkiln_device_describe(device)->memory_bytes;
    leave_room_for(UINT64_MAX);
}

/* Cheaper than a handle with that budget, which would have to load the kernels again. */
static void limit_budget_to(uint64_t room)
{
    scope_defer(lift_limits, test_device);
    zk_pool_trim(test_device);
    test_device->pool.budget = zkiln_device_memory_used(test_device) + room;
}

/* A refusal names two numbers: the bytes that are needed, and those that there are. */
static uint64_t shortfall_in(const char *message)
{
    char *rest;
    const uint64_t needed = strtoull(message + strcspn(message, "0123456789"), &rest, 10);
    const uint64_t there = strtoull(rest + strcspn(rest, "0123456789"), NULL, 10);

    expect(needed > there);
    return needed - there;
}

/* With no room a call is refused before it launches anything, and the room that it names is enough.
 * A call that first takes memory for a handle or a quotient may be refused that, and then the rest.
 */
START_TEST(a_refusal_comes_at_once_and_names_the_bytes)
{
    job j = job_new(_i, 100, IN_HOST, IN_HOST);
    zkiln_status status = ZKILN_ERR_MEMORY;
    uint64_t room = 0;

    j.leaves_handle_unread = true;
    for (int refusals = 0; status == ZKILN_ERR_MEMORY; refusals++) {
        describe_case("%" PRIu64 " bytes of room", room);
        expect(refusals <= (j.traits & MAKES_HANDLE || j.kind == KZG_OPEN_JOB ? 3 : 1));
        limit_budget_to(room);
        expect_ok(job_reset(&j, &test_error));
        fault_arm(LAUNCH_FAULT, 1);
        status = job_run(&j, NULL, &test_error);
        expect(fault_disarm() == (status == ZKILN_ERR_DEVICE));
        if (status == ZKILN_ERR_MEMORY)
            room += shortfall_in(test_error.message);
    }
    j.leaves_handle_unread = j.kind == BASES_JOB; /* whose MSM would need more */
    expect_ok(job_run(&j, NULL, &test_error));
    expect(j.leaves_handle_unread || job_has_answer(&j));
}
END_TEST

/* The budget promises more than the card has, as when another process has filled it. */
START_TEST(a_call_fits_itself_into_a_full_card)
{
    const job j = job_new(_i, 500, IN_HOST, IN_HOST);
    uint64_t estimate;

    expect_ok(job_run(&j, &(zkiln_options){.estimate = &estimate}, &test_error));
    expect_job(&j, NULL);
    zk_pool_trim(test_device);
    scope_defer(lift_limits, test_device);
    leave_room_for(estimate - 1);
    expect_job(&j, NULL);

    zk_pool_trim(test_device);
    leave_room_for(0);
    expect_status(ZKILN_ERR_MEMORY, job_run(&j, NULL, &test_error));
}
END_TEST

/* Zeros are a valid input, and untouched pages take no memory. */
static void *vast_zeros(uint64_t bytes)
{
    void *zeros = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    expect(zeros != MAP_FAILED);
    return zeros;
}

/* A display's watchdog ends a launch that runs for seconds, so steps may not grow with the work. */
START_TEST(the_first_step_of_vast_work_is_a_small_part_of_it)
{
    job j = job_new(_i, 128, IN_HOST, IN_HOST);
    const uint64_t factor = UINT64_C(1) << 20;
    watcher observer = {.cancel_at_report = 1};
    const zkiln_options options = watched_by(&observer, 0);
    bool vast[MAX_OPERANDS] = {false};

    for (size_t i = 0; i < j.operand_count; i++) {
        operand *o = &j.operands[i];

        vast[i] = o->view.count % j.count == 0;
        if (o->view.form == ZKILN_FORM_FLAG01) /* in which zeros are no point */
            o->view.form = ZKILN_FORM_AFFINE;
        o->view.count *= vast[i] ? factor : 1;
        o->view.data = vast[i] ? vast_zeros(o->view.count * o->item_bytes) : o->view.data;
    }
    j.count *= factor;

    const zkiln_status status = job_run(&j, &options, &test_error);
    for (size_t i = 0; i < j.operand_count; i++)
        if (vast[i])
            munmap(j.operands[i].view.data, j.operands[i].view.count * j.operands[i].item_bytes);
    expect_equal(status, ZKILN_CANCELLED);
    expect(observer.done <= observer.total / 8);
}
END_TEST

/* None is likely to have an answer, and each must report and stop within its first half. */
START_TEST(the_first_step_of_a_search_is_a_part_of_it)
{
    const uint64_t candidates = UINT64_C(1) << (_i == 2 ? 30 : 32);
    const zkiln_scan_work impossible = {.order = ZKILN_NONCE_LE};
    watcher observer = {.cancel_at_report = 1};
    const zkiln_options options = watched_by(&observer, 0);
    zkiln_range range = {0, candidates};
    uint64_t nonce, hits;
    uint32_t answer;
    zkiln_status status;

    if (_i == 0) {
        status = zkiln_pow(test_device, zkiln_host_view(&nonce, 1, ZKILN_FORM_PLAIN),
                           host_bytes(random_bytes(32), 1), 64, &range, &options, &test_error);
    } else if (_i == 1) {
        status =
            zkiln_scan(test_device, &answer, 1, &hits, &impossible, &range, &options, &test_error);
    } else {
        const int preset = ZKILN_SP1_MULTIFIELD_KOALABEAR;
        const transcript t = transcript_from(preset, model_after_observing(preset, 3), IN_HOST);

        status =
            zkiln_challenger_grind(&t.challenger, zkiln_host_view(&answer, 1, ZKILN_FORM_PLAIN), 30,
                                   &range, &options, &test_error);
    }
    expect_equal(status, ZKILN_CANCELLED);
    expect(range.first > 0 && range.first <= candidates / 2);
}
END_TEST

START_TEST(the_first_step_of_a_vast_tree_is_a_small_part_of_it)
{
    const uint64_t height = 1 << 20, width = 1 << 12, bytes = height * width * sizeof(uint32_t);
    const zkiln_matrix matrix = {
        zkiln_host_view(vast_zeros(bytes), height * width, ZKILN_FORM_PLAIN), height, width,
        .major = ZKILN_ROW_MAJOR};
    watcher observer = {.cancel_at_report = 1};
    const zkiln_options options = watched_by(&observer, 0);
    zkiln_merkle *tree;
    const zkiln_status status = zkiln_merkle_commit(
        test_device, &tree, &(zkiln_merkle_params){.scheme = ZKILN_MERKLE_SP1_KOALABEAR_16},
        &matrix, 1, &options, &test_error);

    munmap(matrix.elements.data, bytes);
    expect_equal(status, ZKILN_CANCELLED);
    expect(observer.done <= observer.total / 8);
}
END_TEST

/* So the checks at the end of every test can fail. */
START_TEST(scratch_holds_rubbish_and_an_overrun_is_noticed)
{
    enum { BYTES = 1000 };
    const uint8_t *read;
    zk_call call;

    zk_call_begin(&call, test_device, NULL);
    expect(zk_call_take_stream(&call, NULL));

    const zk_memory scratch = zk_call_scratch(&call, BYTES);
    read = zk_call_fetch(&call, scratch, BYTES);
    expect(read != NULL && read[0] != 0 && read[BYTES - 1] != 0);
    zk_call_fill(&call, scratch, 0, BYTES + 4);
    expect_ok(zk_call_end(&call, &test_error));
    check_guard_zones(test_device);
    expect(take_violation() != NULL);
}
END_TEST

void add_footprint_tests(TCase *tests)
{
    static const int streamed[] = {FIELD_JOB,     POINT_JOB,    FIXED_BASE_JOB, MSM_JOB,
                                   NTT_JOB,       EVALUATE_JOB, DIVIDE_JOB,     HASH_JOB,
                                   POSEIDON2_JOB, BLAKE2S_JOB};

    add_test_for_each_job(tests, an_estimate_is_an_upper_bound_and_within_a_fifth);
    add_test_for_each_job(tests, a_refusal_comes_at_once_and_names_the_bytes);
    add_test_for_jobs_without(tests, a_call_fits_itself_into_a_full_card,
                              FIXED_MEMORY | MAKES_HANDLE);
    for (size_t i = 0; i < COUNT_OF(streamed); i++)
        tcase_add_loop_test(tests, the_first_step_of_vast_work_is_a_small_part_of_it, streamed[i],
                            streamed[i] + 1);
    tcase_add_loop_test(tests, the_first_step_of_a_search_is_a_part_of_it, 0, 3);
    tcase_add_test(tests, the_first_step_of_a_vast_tree_is_a_small_part_of_it);
    if (getenv("ZKILN_TEST_BARE") == NULL)
        tcase_add_test(tests, scratch_holds_rubbish_and_an_overrun_is_noticed);
}
