#include "harness.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "tests/faults/faulty.h"

enum { TEXT_BYTES = 1024, UNTOUCHED = 0x7e };

zkiln_device *test_device;
zkiln_error test_error;

static const char *chosen_spec;
static zkiln_device *shared_device;
static const char *subject;
static char case_name[TEXT_BYTES];

void harness_choose_device(const char *spec)
{
    chosen_spec = spec;
}

void harness_close_device(void)
{
    scope_end();
    zkiln_device_close(shared_device);
    shared_device = NULL;
}

void harness_setup(void)
{
    scope_end(); /* a test that fails skips its teardown */
    take_violation();
    subject = "";
    case_name[0] = '\0';
    random_seed(1);
    if (shared_device == NULL)
        expect_ok(zkiln_device_open(&shared_device, chosen_spec, NULL, &test_error));
    test_device = shared_device;
}

void harness_teardown(void)
{
    scope_end();
    describe_case("after the test");
    expect_equal(zkiln_device_memory_used(shared_device), 0);
    check_guard_zones(shared_device);

    const char *violation = take_violation();
    if (violation != NULL)
        fail_at(__FILE__, __LINE__, "%s", violation);
}

const char *test_device_spec(void)
{
    return chosen_spec;
}

bool is_on_backend(const char *name)
{
    return strncasecmp(chosen_spec, name, strlen(name)) == 0;
}

bool is_gpu_with(uint64_t memory_bytes)
{
    const zkiln_device_info *info = zkiln_device_describe(test_device);

    return info->kind == ZKILN_DEVICE_GPU && info->memory_bytes >= memory_bytes;
}

zkiln_device *open_another_handle(uint64_t memory_budget)
{
    const zkiln_device_options options = {.memory_budget = memory_budget};
    zkiln_device *device;

    expect_ok(zkiln_device_open(&device, chosen_spec, &options, &test_error));
    scope_own_device(device);
    return device;
}

zkiln_stream *new_stream(void)
{
    zkiln_stream *stream;

    expect_ok(zkiln_stream_create(test_device, &stream, NULL, &test_error));
    scope_own_stream(stream);
    return stream;
}

void describe_subject(const char *name)
{
    subject = name;
}

void describe_case(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(case_name, sizeof case_name, format, arguments);
    va_end(arguments);
}

void fail_at(const char *file, int line, const char *format, ...)
{
    char text[TEXT_BYTES];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    ck_abort_msg("%s:%d: %s [%s%s%s]", file, line, text, subject, *subject ? ": " : "", case_name);
    abort(); /* some versions of Check do not declare that the above never returns */
}

void compare_words(const char *file, int line, const char *name, uint64_t got, uint64_t expected)
{
    if (got != expected)
        fail_at(file, line, "%s is %" PRIu64 ", not %" PRIu64, name, got, expected);
}

void forget_error(void)
{
    memset(&test_error, UNTOUCHED, sizeof test_error);
}

void compare_outcome(const char *file, int line, zkiln_status expected, uint64_t index,
                     zkiln_status status)
{
    const char *message = test_error.message;
    const size_t length = strnlen(message, sizeof test_error.message);
    const bool terminated = length < sizeof test_error.message;
    zkiln_error untouched;

    memset(&untouched, UNTOUCHED, sizeof untouched);
    if (status != expected)
        fail_at(file, line, "expected \"%s\", got \"%s\" %s", zkiln_status_name(expected),
                zkiln_status_name(status), terminated ? message : "");
    if (status == ZKILN_OK) {
        if (memcmp(&test_error, &untouched, sizeof untouched) != 0)
            fail_at(file, line, "a call that succeeded wrote to its error");
        return;
    }
    if (length == 0 || !terminated || strchr(message, '\n') != NULL)
        fail_at(file, line, "the error's message is not one terminated line");
    compare_words(file, line, "the error's index", test_error.index, index);
}
