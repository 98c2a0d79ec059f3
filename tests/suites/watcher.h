/* A progress callback that records what it is told, and can cancel the call. */
#ifndef TESTS_SUITES_WATCHER_H
#define TESTS_SUITES_WATCHER_H

#include <pthread.h>

#include "harness.h"

typedef struct watcher {
    uint64_t cancel_at_report; /* counted from 1; 0 for never */
    zkiln_cancel cancel;

    pthread_t thread;
    uint64_t reports, done, total;
    uint64_t longest_step;
    uint64_t peak_memory; /* of test_device */
    /* A report came on another thread, did not advance, passed the total or changed it. */
    bool misreported;
} watcher;

zkiln_options watched_by(watcher *observer, uint64_t max_chunk);

#endif
