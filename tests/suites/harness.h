/* What every test uses: the device under test, and assertions on conditions and statuses.
 *
 * Each test starts with the same random seed, and ends with scope_end. It then fails if the device
 * still holds any memory, or if a guard zone was written to. Assertions are for the main thread
 * only.
 */
#ifndef TESTS_SUITES_HARNESS_H
#define TESTS_SUITES_HARNESS_H

#include <check.h>
#include <inttypes.h>
#include <string.h>

#include "tests/support/random.h"
#include "tests/support/scope.h"

#define MIB (UINT64_C(1) << 20)
#define GIB (UINT64_C(1) << 30)

extern zkiln_device *test_device;
extern zkiln_error test_error;

/* For the runner. The device is opened by the first test, so that it is never forked. */
void harness_choose_device(const char *spec);
void harness_close_device(void);
void harness_setup(void);
void harness_teardown(void);

const char *test_device_spec(void);
/* By the spec, so it also serves before the device is open. */
bool is_on_backend(const char *name);
bool is_gpu_with(uint64_t memory_bytes);

/* Another handle for the same device, which the scope closes. A budget of 0 means none. */
zkiln_device *open_another_handle(uint64_t memory_budget);
zkiln_stream *new_stream(void);

/* Name what is tested, and the case at hand, in the message of any later failure. */
void describe_subject(const char *name);
void describe_case(const char *format, ...) __attribute__((format(printf, 1, 2)));

_Noreturn void fail_at(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Check's own assertions write to a file each time they pass, which is too slow for long loops. */
#define expect(condition)                                                                          \
    ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, "expected %s", #condition))
#define expect_equal(got, expected) compare_words(__FILE__, __LINE__, #got, got, expected)

/* The call must be given &test_error, which is checked too: untouched on success, and otherwise a
 * line of text and the right index. */
#define expect_outcome(status, index, call)                                                        \
    compare_outcome(__FILE__, __LINE__, status, index, (forget_error(), (call)))
#define expect_status(status, call) expect_outcome(status, 0, call)
#define expect_ok(call) expect_status(ZKILN_OK, call)
#define expect_refusal(call) expect_status(ZKILN_ERR_ARGUMENT, call)
#define expect_bad_item(index, call) expect_outcome(ZKILN_ERR_DATA, index, call)

void forget_error(void);
void compare_words(const char *file, int line, const char *name, uint64_t got, uint64_t expected);
void compare_outcome(const char *file, int line, zkiln_status expected, uint64_t index,
                     zkiln_status status);

#endif
