/* A trial is one check of `selftest` or one row of `bench`. It owns what it acquires until it ends,
 * and remembers why it failed, so its steps are a chain of calls joined by &&.
 *
 * A function that takes a trial returns false or NULL after recording the reason there.
 */
#ifndef CLI_TRIAL_H
#define CLI_TRIAL_H

#include "../job.h"
#include "../report.h"

enum { MAX_HOLDINGS = 16, MAX_SAMPLE_BYTES = 96 };

typedef struct trial trial;

typedef struct holding {
    void (*release)(trial *owner, void *resource);
    void *resource;
} holding;

struct trial {
    zkiln_device *device;
    zkiln_options options;
    zkiln_error error;   /* pass it to every call; after a failure it holds the reason */
    zkiln_status status; /* of the call that failed; ZKILN_OK when an answer was wrong instead */
    holding holdings[MAX_HOLDINGS];
    size_t holding_count;
};

void trial_begin(trial *t, const job *work);
void trial_end(trial *t);

/** Follows a call, and fails unless it returned ZKILN_OK. */
bool trial_ok(trial *t, zkiln_status status);

/** Follows a call that has to return `wanted`. */
bool trial_expect_status(trial *t, zkiln_status status, zkiln_status wanted, const char *what);

/** Fails with this reason unless the claim holds. */
bool trial_expect(trial *t, bool holds, const char *format, ...) PRINTF_LIKE(3);

/** Compares two arrays, and names the first item that differs. */
bool trial_expect_items(trial *t, const char *what, const void *got, const void *wanted,
                        size_t count, size_t size);

void *trial_memory(trial *t, uint64_t bytes); /* zeroed */
void *trial_pinned(trial *t, uint64_t bytes);

/** A buffer with a copy of `contents`, unless that is NULL. */
zkiln_buffer *trial_buffer(trial *t, const void *contents, uint64_t bytes);
bool trial_write(trial *t, zkiln_buffer *to, uint64_t offset, const void *from, uint64_t bytes);
bool trial_read(trial *t, void *to, zkiln_buffer *from, uint64_t offset, uint64_t bytes);

/** Fills a view of bytes, at offset 0, with its first `start` bytes again and again. */
bool trial_repeat(trial *t, zkiln_view all, uint64_t start);

/** Where a sample lies among `count` items. They are evenly spread, from the first to the last. */
uint64_t trial_sample_index(uint64_t count, size_t sample, size_t samples);

/** Compares one item of a buffer, and then spoils it, so that the next run has to write it anew. */
bool trial_check_sample(trial *t, zkiln_buffer *results, uint64_t index, const void *wanted,
                        size_t size);

/** A hasher on `device`, or on the host for NULL. */
zkiln_poseidon *trial_hasher(trial *t, zkiln_device *device, const zkiln_poseidon_params *params);
zkiln_bases *trial_bases(trial *t, zkiln_group group, zkiln_view points, uint64_t table_bytes);

/** Goes on with a second handle to the device, under a budget. Call it before acquiring anything.
 */
bool trial_limit_memory(trial *t, uint64_t budget);

/** The same with a group of two handles to the device, or to the first member of a group. */
bool trial_pair_device(trial *t);

#endif
