/* Listing, choosing and releasing devices. */
#include <ctype.h>
#include <dlfcn.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>

#include "job.h"
#include "suites.h"
#include "system.h"
#include "tests/support/devices.h"

static bool matches(const char *pattern, const char *text)
{
    regex_t compiled;

    expect(regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) == 0);

    const bool matched = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return matched;
}

static const char *in_upper_case(const char *text)
{
    char *upper = joined(text, "");

    for (char *c = upper; *c != '\0'; c++)
        *c = (char)toupper((unsigned char)*c);
    return upper;
}

static const char *own_backend(void)
{
    char *backend = joined(zkiln_device_describe(test_device)->spec, "");

    backend[strcspn(backend, ":")] = '\0';
    return backend;
}

static const zkiln_device_info *opened_by(const char *spec)
{
    zkiln_device *device;

    describe_case("\"%s\"", spec != NULL ? spec : "NULL");
    expect_ok(zkiln_device_open(&device, spec, NULL, &test_error));
    scope_own_device(device);
    return zkiln_device_describe(device);
}

static void expect_not_opened(zkiln_status status, const char *spec,
                              const zkiln_device_options *options)
{
    zkiln_device *device = test_device;

    describe_case("\"%s\"", spec != NULL ? spec : "NULL");
    expect_status(status, zkiln_device_open(&device, spec, options, &test_error));
    expect(device == NULL);
}

START_TEST(statuses_backends_and_the_version_have_names)
{
    for (zkiln_status a = ZKILN_OK; a <= ZKILN_ERR_DEVICE + 1; a++) {
        expect(zkiln_status_name(a) != NULL && zkiln_status_name(a)[0] != '\0');
        for (zkiln_status b = ZKILN_OK; b < a; b++)
            expect(strcmp(zkiln_status_name(a), zkiln_status_name(b)) != 0);
    }
    expect(matches("^[0-9]+\\.[0-9]+\\.[0-9]+$", zkiln_version()));
    expect(strcmp(zkiln_backend_name(0), "cuda") == 0);
    expect(strcmp(zkiln_backend_name(1), "opencl") == 0);
    expect(zkiln_backend_name(2) == NULL && zkiln_backend_name(UINT32_MAX) == NULL);
}
END_TEST

START_TEST(the_device_is_described_and_listed)
{
    const zkiln_device_info *info = zkiln_device_describe(test_device);
    zkiln_device_info listed[MAX_DEVICES] = {0};
    uint32_t count = 0, same = 0, without_room = 0;

    expect(matches("^(cuda|opencl):[0-9]+$", info->spec));
    expect(matches("^([0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})?$", info->uuid));
    expect(info->name[0] != '\0' && info->driver[0] != '\0' && info->compute_units > 0);
    expect(info->kind == ZKILN_DEVICE_GPU || info->kind == ZKILN_DEVICE_CPU);
    expect(info->max_buffer_bytes > 0 && info->max_buffer_bytes <= info->memory_bytes);

    expect_ok(zkiln_device_list(own_backend(), listed, 0, &without_room, &test_error));
    expect(listed[0].spec[0] == '\0');
    expect_ok(zkiln_device_list(own_backend(), listed, MAX_DEVICES, &count, &test_error));
    expect_equal(without_room, count);
    for (size_t i = 0; i < count && i < MAX_DEVICES; i++)
        same += strcmp(listed[i].spec, info->spec) == 0 && strcmp(listed[i].name, info->name) == 0;
    expect_equal(same, 1);

    expect_refusal(zkiln_device_list("vulkan", listed, 1, &count, &test_error));
    expect_refusal(zkiln_device_list(NULL, listed, 1, &count, &test_error));
    expect_refusal(zkiln_device_list(own_backend(), NULL, 1, &count, &test_error));
    expect_refusal(zkiln_device_list(own_backend(), listed, 1, NULL, &test_error));
}
END_TEST

START_TEST(a_device_opens_by_spec_backend_or_uuid)
{
    const zkiln_device_info *info = zkiln_device_describe(test_device);
    expect(info != NULL);

    const char *backend = own_backend();
    const char *uuids[] = {info->uuid, in_upper_case(info->uuid), joined("GPU-", info->uuid),
                           joined("gpu-", info->uuid)};

    expect(strcmp(opened_by(info->spec)->spec, info->spec) == 0);
    expect(strcmp(opened_by(in_upper_case(info->spec))->spec, info->spec) == 0);
    expect(strncmp(opened_by(backend)->spec, backend, strlen(backend)) == 0);
    /* Both backends may know a card by the same UUID. */
    for (size_t i = 0; info->uuid[0] != '\0' && i < COUNT_OF(uuids); i++)
        expect(strcmp(opened_by(uuids[i])->uuid, info->uuid) == 0);
}
END_TEST

START_TEST(a_device_that_is_absent_or_misspelt_is_never_swapped)
{
    static const char *const absent[] = {"cuda:999", "opencl:999",
                                         "01234567-89ab-cdef-0123-456789abcdef"};
    static const char *const malformed[] = {"vulkan",    "opencl:",    "opencl:x",     "opencl:-1",
                                            "opencl:0x", "opencl:0:0", "opencl0",      ":0",
                                            "cud",       "GPU-",       "01234567-89ab"};

    for (size_t i = 0; i < COUNT_OF(absent); i++)
        expect_not_opened(ZKILN_ERR_NO_DEVICE, absent[i], NULL);
    for (size_t i = 0; i < COUNT_OF(malformed); i++)
        expect_not_opened(ZKILN_ERR_ARGUMENT, malformed[i], NULL);
    expect_not_opened(ZKILN_ERR_ARGUMENT, test_device_spec(),
                      &(zkiln_device_options){.reserved[4] = 1});
    expect_refusal(zkiln_device_open(NULL, test_device_spec(), NULL, &test_error));
    /* An index that wraps to 0 in 32 or in 64 bits. */
    for (size_t i = 0; i < 2; i++) {
        zkiln_device *device;

        expect(zkiln_device_open(&device,
                                 joined(own_backend(), i ? ":4294967296" : ":18446744073709551616"),
                                 NULL, NULL) != ZKILN_OK);
    }
}
END_TEST

START_TEST(no_spec_means_the_environment_and_then_the_best_device)
{
    const zkiln_device_info *info = zkiln_device_describe(test_device);

    set_variable("ZKILN_DEVICE", info->spec);
    expect(strcmp(opened_by(NULL)->spec, info->spec) == 0);
    expect(strcmp(opened_by("")->spec, info->spec) == 0);

    set_variable("ZKILN_DEVICE", joined(own_backend(), ":999"));
    expect_not_opened(ZKILN_ERR_NO_DEVICE, NULL, NULL);
    expect(strcmp(opened_by(info->spec)->spec, info->spec) == 0);

    set_variable("ZKILN_DEVICE", "");

    const zkiln_device_info *best = opened_by(NULL);
    expect(best->kind == ZKILN_DEVICE_GPU || info->kind != ZKILN_DEVICE_GPU);
    set_variable("ZKILN_DEVICE", NULL);
    expect(strcmp(opened_by(NULL)->spec, best->spec) == 0);
}
END_TEST

/* The best device of the other backend, or if that has none, the same one again. */
static zkiln_device *open_second_device(void)
{
    zkiln_device *device;

    if (zkiln_device_open(&device, strcmp(own_backend(), "cuda") == 0 ? "opencl" : "cuda", NULL,
                          NULL) != ZKILN_OK)
        return open_another_handle(0);
    scope_own_device(device);
    return device;
}

START_TEST(one_thread_may_use_two_devices_by_turns)
{
    const job first = job_new(FIELD_JOB, 100, IN_BUFFER, IN_BUFFER);
    const zkiln_options first_options = {.stream = new_stream()};

    test_device = open_second_device();
    expect_equal(zkiln_device_memory_used(test_device), 0);

    const job second = job_new(FIELD_JOB, 50, IN_BUFFER, IN_PINNED);
    expect_ok(job_run(&first, &first_options, &test_error));
    expect_job(&second, NULL);
    expect_ok(zkiln_stream_wait(first_options.stream, &test_error));
    expect_answer(&first);
}
END_TEST

typedef enum handle { DEVICE, STREAM, BUFFER, PINNED, BASES, HASHER, HANDLE_COUNT } handle;

typedef struct handles {
    zkiln_device *device;
    zkiln_stream *stream;
    zkiln_buffer *buffer;
    void *pinned;
    zkiln_bases *bases;
    zkiln_poseidon *hasher;
} handles;

static void release(const handles *h, handle which)
{
    if (which == DEVICE)
        zkiln_device_close(h->device);
    else if (which == STREAM)
        zkiln_stream_destroy(h->stream);
    else if (which == BUFFER)
        zkiln_buffer_destroy(h->buffer);
    else if (which == PINNED)
        zkiln_pinned_release(h->device, h->pinned);
    else if (which == BASES)
        zkiln_bases_destroy(h->bases);
    else
        zkiln_poseidon_destroy(h->hasher);
}

/* Each handle goes first once and last once, with a copy enqueued. The hasher must work until its
 * own turn comes. */
START_TEST(handles_may_be_released_in_any_order)
{
    const zkiln_poseidon_params params = {.preset = ZKILN_POSEIDON_NEPTUNE, .arity = 2};
    const zkiln_group_info *group = zkiln_group_describe(ZKILN_BLS12_377_G1);
    job j = job_new(HASH_JOB, 3, IN_HOST, IN_HOST);
    handles h;

    expect_ok(zkiln_device_open(&h.device, test_device_spec(), NULL, &test_error));
    expect_ok(zkiln_stream_create(h.device, &h.stream, NULL, &test_error));
    expect_ok(zkiln_buffer_create(h.device, &h.buffer, MIB, &test_error));
    expect_ok(zkiln_pinned_alloc(h.device, &h.pinned, MIB, &test_error));
    expect_ok(zkiln_bases_prepare(h.device, &h.bases, ZKILN_BLS12_377_G1,
                                  zkiln_host_view(group->generator, 1, ZKILN_FORM_PLAIN_AFFINE), 0,
                                  NULL, &test_error));
    expect_ok(zkiln_poseidon_create(h.device, &h.hasher, &params, &test_error));
    expect_ok(zkiln_copy(h.device, buffer_bytes(h.buffer, 0, MIB), host_bytes(h.pinned, MIB),
                         &(zkiln_options){.stream = h.stream}, &test_error));
    j.hasher = h.hasher;
    for (int i = 0; i < HANDLE_COUNT; i++) {
        const handle next = (handle)((_i + i) % HANDLE_COUNT);

        if (next == HASHER)
            expect_job(&j, NULL);
        release(&h, next);
    }
}
END_TEST

START_TEST(releasing_null_does_nothing)
{
    const job j = job_new(FIELD_JOB, 10, IN_BUFFER, IN_PINNED);

    for (handle which = DEVICE; which < HANDLE_COUNT; which++)
        release(&(handles){0}, which);
    zkiln_pinned_release(test_device, NULL);
    expect_job(&j, NULL);
}
END_TEST

static void load_driver_function(void *function, void *driver, const char *name)
{
    void *symbol = dlsym(driver, name);

    expect(symbol != NULL);
    memcpy(function, &symbol, sizeof symbol);
}

START_TEST(the_callers_cuda_context_is_current_again_afterwards)
{
    void *driver = dlopen("libcuda.so.1", RTLD_NOW), *own = NULL, *current = NULL;
    int (*create)(void **, unsigned, int), (*get_current)(void **), (*destroy)(void *);

    expect(driver != NULL);
    load_driver_function(&create, driver, "cuCtxCreate_v2");
    load_driver_function(&get_current, driver, "cuCtxGetCurrent");
    load_driver_function(&destroy, driver, "cuCtxDestroy_v2");
    expect(create(&own, 0, 0) == 0);

    test_device = open_another_handle(0);

    const job j = job_new(MSM_JOB, 100, IN_PINNED, IN_BUFFER);
    expect_job(&j, NULL);
    scope_end();
    expect(get_current(&current) == 0 && current == own);
    expect(destroy(own) == 0);
    dlclose(driver);
}
END_TEST

void add_device_tests(TCase *tests)
{
    tcase_add_test(tests, statuses_backends_and_the_version_have_names);
    tcase_add_test(tests, the_device_is_described_and_listed);
    tcase_add_test(tests, a_device_opens_by_spec_backend_or_uuid);
    tcase_add_test(tests, a_device_that_is_absent_or_misspelt_is_never_swapped);
    tcase_add_test(tests, no_spec_means_the_environment_and_then_the_best_device);
    tcase_add_test(tests, one_thread_may_use_two_devices_by_turns);
    tcase_add_loop_test(tests, handles_may_be_released_in_any_order, 0, HANDLE_COUNT);
    tcase_add_test(tests, releasing_null_does_nothing);
    if (is_on_backend("cuda"))
        tcase_add_test(tests, the_callers_cuda_context_is_current_again_afterwards);
}
