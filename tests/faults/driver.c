/* Drivers that are missing, old, odd or failing. */
#include "wrapper.h" /* before the tests' own name `operand` */

#include "mock.h"
#include "tests/suites/job.h"
#include "tests/suites/suites.h"
#include "tests/suites/system.h"

#define expect_message(text) expect(strstr(test_error.message, text) != NULL)

static void expect_no_device(const char *spec, const char *reason)
{
    zkiln_device *device = test_device;

    expect_status(ZKILN_ERR_NO_DEVICE, zkiln_device_open(&device, spec, NULL, &test_error));
    describe_case("%s", test_error.message);
    expect_message(reason);
    expect(device == NULL);
}

/* A device that fails, or does no work, cannot keep up its guard zones either. */
static zkiln_device *open_without_guards(const char *spec)
{
    zkiln_device *device;

    set_variable("ZKILN_TEST_BARE", "1");
    expect_ok(zkiln_device_open(&device, spec, NULL, &test_error));
    scope_own_device(device);
    return device;
}

static zkiln_status copy_words(zkiln_buffer *to, uint64_t to_offset, zkiln_buffer *from,
                               uint64_t from_offset)
{
    return zkiln_field_map(test_device, ZKILN_BABYBEAR, ZKILN_FIELD_CONVERT,
                           zkiln_buffer_view(to, to_offset, 8, ZKILN_FORM_PLAIN),
                           zkiln_buffer_view(from, from_offset, 8, ZKILN_FORM_PLAIN),
                           (zkiln_view){0}, NULL, &test_error);
}

START_TEST(overlap_is_seen_through_a_handle_for_a_part)
{
    enum { START = 4096 };
    zkiln_buffer *part;

    test_device = open_without_guards(test_device_spec());

    const wrapper *w = test_device->context;
    zkiln_buffer *whole = new_buffer(2UL * START);
    const zk_memory native = part_of_memory(w, zkiln_buffer_native(whole), START, START);
    expect_ok(zkiln_buffer_borrow(test_device, &part, native, START, &test_error));
    expect_refusal(copy_words(part, 0, whole, START));
    expect_refusal(copy_words(whole, START - 28, part, 0));
    /* The bytes are apart, but OpenCL leaves it undefined all the same. */
    expect_status(is_on_backend("opencl") ? ZKILN_ERR_ARGUMENT : ZKILN_OK,
                  copy_words(whole, START - 32, part, 0));
    expect_ok(copy_words(part, 32, part, 0));
    zkiln_buffer_destroy(part);
    if (is_on_backend("opencl"))
        w->real->release(w->context, native);
}
END_TEST

static zkiln_status hash_on(zkiln_device *device)
{
    uint8_t digest[32] = {0};

    return zkiln_blake2s(device, host_bytes(digest, 1), host_bytes(digest, 1), NULL, &test_error);
}

#ifdef ZK_WITH_CUDA

enum { INVALID_VALUE = 1, NO_BINARY_FOR_GPU = 209, UNSUPPORTED_PTX_VERSION = 222 };

/* Those of which cuda.h says that the process must be started again. */
static const int STICKY_ERRORS[] = {226, 700, 702, 710, 714, 715, 716,
                                    717, 718, 719, 721, 810, 911};

START_TEST(cuda_is_missing_or_too_old)
{
    use_mock_driver("libcuda.so.1", NULL, false);
    expect_no_device("cuda", "no driver");
    use_mock_cuda()->missing = "cuStreamGetCtx";
    expect_no_device("cuda", "lacks cuStreamGetCtx");
    use_mock_cuda()->version -= 1000;
    expect_no_device("cuda", "the driver is for CUDA");
    use_mock_cuda()->architecture = 30;
    expect_no_device("cuda:0", "the card is sm_30");
    use_mock_cuda()->count = 0; /* as with CUDA_VISIBLE_DEVICES empty */
    expect_no_device("cuda", "no CUDA-capable device");
}
END_TEST

/* As CUDA_VISIBLE_DEVICES=1,0 would have it. */
START_TEST(a_uuid_follows_its_card_when_they_are_reordered)
{
    mock_cuda *driver = use_mock_cuda();

    driver->count = 2;
    driver->uuids[_i] = 0x11;
    driver->uuids[1 - _i] = 0x22;

    zkiln_device *device = open_without_guards("11111111-1111-1111-1111-111111111111");
    expect(strcmp(zkiln_device_describe(device)->spec, _i == 0 ? "cuda:0" : "cuda:1") == 0);
}
END_TEST

START_TEST(a_card_newer_than_the_build_needs_a_driver_that_compiles_for_it)
{
    mock_cuda *driver = use_mock_cuda();

    driver->architecture = 990;

    zkiln_device *device = open_without_guards("cuda");
    driver->load_result = UNSUPPORTED_PTX_VERSION;
    expect_status(ZKILN_ERR_DEVICE, hash_on(device));
    expect_message("update the driver");
    driver->load_result = NO_BINARY_FOR_GPU;
    expect_status(ZKILN_ERR_DEVICE, hash_on(device));
    expect_message("--with-cuda-archs");
    driver->load_result = 0;
    expect_ok(hash_on(device));
    expect(driver->modules_loaded == 3 && driver->context_depth == 0);
}
END_TEST

/* Only a transform's passes wait for the kernel before them, and only in code for sm_90 on. */
START_TEST(a_kernel_starts_early_only_if_it_waits)
{
    mock_cuda *driver = use_mock_cuda();
    uint32_t values[8] = {0};
    const zkiln_matrix column = {zkiln_host_view(values, 8, ZKILN_FORM_PLAIN), 8, 1,
                                 .major = ZKILN_COLUMN_MAJOR};

    driver->architecture = 990;
    driver->compiled_for = 89 + _i;

    zkiln_device *device = open_without_guards("cuda");
    expect_ok(hash_on(device));
    expect_ok(zkiln_ntt(device, ZKILN_BABYBEAR, column, column, NULL, NULL, &test_error));
    expect(driver->early_launches == _i);
}
END_TEST

START_TEST(a_sticky_error_loses_the_device)
{
    mock_cuda *driver = use_mock_cuda();
    zkiln_device *device = open_without_guards("cuda");

    driver->launch_result = STICKY_ERRORS[_i];
    expect_status(ZKILN_ERR_DEVICE, hash_on(device));
    expect_message("the device is lost: CUDA: cuLaunchKernel");
    driver->launch_result = 0;
    expect_status(ZKILN_ERR_DEVICE, hash_on(device));
    expect_message("the device is lost");
    expect(driver->context_depth == 0);
}
END_TEST

START_TEST(memory_that_cuda_refuses_is_a_bad_argument_unless_the_device_is_lost)
{
    mock_cuda *driver = use_mock_cuda();
    zkiln_device *device = open_without_guards("cuda");
    const zkiln_status status = _i == 0 ? ZKILN_ERR_ARGUMENT : ZKILN_ERR_DEVICE;
    zkiln_buffer *buffer;

    driver->memory_result = _i == 0 ? INVALID_VALUE : STICKY_ERRORS[0];
    expect_status(status, zkiln_buffer_borrow(device, &buffer, MIB, 8, &test_error));
    expect_status(_i == 0 ? ZKILN_OK : status, hash_on(device));
    expect_status(status, zkiln_pinned_register(device, scope_alloc(8), 8, &test_error));
    expect_message(_i == 0 ? "cuMemHostRegister" : "lost");
}
END_TEST

START_TEST(addresses_that_are_only_reserved_cannot_be_borrowed)
{
    mock_cuda *driver = use_mock_cuda();
    zkiln_device *device = open_without_guards("cuda");
    zkiln_buffer *buffer;

    driver->mapped_bytes = 4096;
    expect_refusal(zkiln_buffer_borrow(device, &buffer, MIB + 8, 4089, &test_error));
    expect_message("not mapped");
    expect_ok(zkiln_buffer_borrow(device, &buffer, MIB + 8, 4088, &test_error));
    zkiln_buffer_destroy(buffer);
}
END_TEST

#endif

#ifdef ZK_WITH_OPENCL

START_TEST(opencl_is_missing_or_has_nothing_usable)
{
    use_mock_driver("libOpenCL.so.1", NULL, false);
    expect_no_device("opencl", "no driver");
    use_mock_opencl()->no_platforms = true;
    expect_no_device("opencl", "finds no platform");
    use_mock_opencl()->no_devices = true;
    expect_no_device("opencl", "no OpenCL platform has a device");
    use_mock_opencl()->no_compiler = true;
    expect_no_device(test_device_spec(), "has no compiler");
    use_mock_opencl()->too_old = true;
    expect_no_device(test_device_spec(), "needs OpenCL 1.2");
}
END_TEST

/* The operations whose work-items share local memory. */
START_TEST(small_groups_and_little_local_memory_give_the_same_answers)
{
    static const job_kind kinds[] = {MSM_JOB,  MULTIPLY_JOB, REVERSE_JOB, TRANSPOSE_JOB,
                                     HASH_JOB, COMMIT_JOB,   POW_JOB,     SCAN_JOB};
    mock_opencl *driver = use_mock_opencl();

    if (is_gpu_with(0))
        return; /* NVIDIA's kernels use whole warps, which all of its cards have */

    /* Both come to groups of four, so the kernels are compiled once. */
    if (_i == 0)
        driver->max_group_size = 6;
    else
        driver->local_bytes = 2048;
    test_device = open_another_handle(0);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const job j = job_new((int)kinds[i], 300, IN_HOST, IN_HOST);

        expect_job(&j, NULL);
    }
}
END_TEST

START_TEST(memory_that_fails_at_its_first_use_is_an_ordinary_error)
{
    mock_opencl *driver = use_mock_opencl();
    zkiln_buffer *buffer;

    driver->says_it_is_a_gpu = driver->allocation_fails_at_first_use = true;
    test_device = open_without_guards(test_device_spec());
    expect_status(ZKILN_ERR_MEMORY, zkiln_buffer_create(test_device, &buffer, MIB, &test_error));
    driver->allocation_fails_at_first_use = false;
    new_buffer(MIB);
}
END_TEST

/* A CPU would take the packed bytes as they lie. */
START_TEST(a_staged_copy_keeps_to_one_queue_and_survives_a_fault_midway)
{
    const size_t count = 40 * MIB + 13;
    const zkiln_view sent = host_bytes(random_bytes(count), count);
    const zkiln_view back = host_bytes(scope_alloc(count), count);

    use_mock_opencl()->says_it_is_a_gpu = true;
    test_device = open_another_handle(0);

    const zkiln_view buffer = buffer_bytes(new_buffer(count + 3), 3, count);
    const zkiln_view ends[] = {sent, buffer, back};
    for (size_t i = 0; i < 2; i++) {
        fault_arm(COPY_FAULT, 3);
        expect_status(ZKILN_ERR_DEVICE,
                      zkiln_copy(test_device, ends[i + 1], ends[i], NULL, &test_error));
        expect(fault_disarm());
        expect_ok(zkiln_copy(test_device, ends[i + 1], ends[i], NULL, &test_error));
    }
    expect(memcmp(back.data, sent.data, count) == 0);
}
END_TEST

START_TEST(a_buffer_that_the_host_may_not_access_cannot_be_borrowed)
{
    enum { CL_MEM_HOST_WRITE_ONLY = 1 << 7 }; /* then come READ_ONLY and NO_ACCESS */
    mock_opencl *driver = use_mock_opencl();
    zkiln_buffer *borrowed;

    test_device = open_without_guards(test_device_spec());

    const uintptr_t native = zkiln_buffer_native(new_buffer(8));
    driver->memory_flags = (uint64_t)CL_MEM_HOST_WRITE_ONLY << _i;
    expect_refusal(zkiln_buffer_borrow(test_device, &borrowed, native, 8, &test_error));
    expect_message("the host may read and write");
}
END_TEST

START_TEST(only_nvidias_compiler_makes_a_driver_nvidias)
{
#define ATOMICS "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics "
    mock_opencl *driver = use_mock_opencl();

    driver->extensions = _i == 0 ? ATOMICS "cl_nv_device_attribute_query"
                                 : ATOMICS "cl_nv_compiler_options cl_nv_device_attribute_query";
    open_without_guards(test_device_spec());
    expect(driver->is_nvidia == (_i == 1));
}
END_TEST

START_TEST(a_kernel_that_does_not_fit_its_group_is_explained)
{
    mock_opencl *driver = use_mock_opencl();
    zkiln_device *device = open_without_guards(test_device_spec());

    driver->kernel_group_size = 2;
    expect_status(ZKILN_ERR_DEVICE, hash_on(device));
    expect_message("the device allows it 2");
    driver->kernel_group_size = 0;
    expect_ok(hash_on(device));
}
END_TEST

START_TEST(a_terminated_command_loses_the_device)
{
    mock_opencl *driver = use_mock_opencl();
    zkiln_device *device = open_without_guards(test_device_spec());

    expect_ok(hash_on(device));
    driver->commands_are_terminated = true;
    expect_status(ZKILN_ERR_DEVICE, hash_on(device));
    expect_message("the device is lost: OpenCL");
    driver->commands_are_terminated = false;
    expect_status(ZKILN_ERR_DEVICE, hash_on(device));
}
END_TEST

#endif

void add_driver_tests(TCase *tests)
{
    tcase_add_test(tests, overlap_is_seen_through_a_handle_for_a_part);
#ifdef ZK_WITH_CUDA
    tcase_add_test(tests, cuda_is_missing_or_too_old);
    tcase_add_loop_test(tests, a_uuid_follows_its_card_when_they_are_reordered, 0, 2);
    tcase_add_test(tests, a_card_newer_than_the_build_needs_a_driver_that_compiles_for_it);
    tcase_add_loop_test(tests, a_kernel_starts_early_only_if_it_waits, 0, 2);
    tcase_add_loop_test(tests, a_sticky_error_loses_the_device, 0, COUNT_OF(STICKY_ERRORS));
    tcase_add_loop_test(tests, memory_that_cuda_refuses_is_a_bad_argument_unless_the_device_is_lost,
                        0, 2);
    tcase_add_test(tests, addresses_that_are_only_reserved_cannot_be_borrowed);
#endif
#ifdef ZK_WITH_OPENCL
    if (!is_on_backend("opencl"))
        return;
    tcase_add_test(tests, opencl_is_missing_or_has_nothing_usable);
    tcase_add_loop_test(tests, small_groups_and_little_local_memory_give_the_same_answers, 0, 2);
    tcase_add_test(tests, memory_that_fails_at_its_first_use_is_an_ordinary_error);
    tcase_add_test(tests, a_staged_copy_keeps_to_one_queue_and_survives_a_fault_midway);
    tcase_add_loop_test(tests, a_buffer_that_the_host_may_not_access_cannot_be_borrowed, 0, 3);
    tcase_add_loop_test(tests, only_nvidias_compiler_makes_a_driver_nvidias, 0, 2);
    tcase_add_test(tests, a_kernel_that_does_not_fit_its_group_is_explained);
    tcase_add_test(tests, a_terminated_command_loses_the_device);
#endif
}
