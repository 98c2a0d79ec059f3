#include "watcher.h"

static void report(void *context, uint64_t done, uint64_t total)
{
    watcher *observer = context;
    const uint64_t memory = zkiln_device_memory_used(test_device);

    if (!pthread_equal(observer->thread, pthread_self()) || done <= observer->done ||
        done > total || (observer->reports > 0 && total != observer->total))
        observer->misreported = true;
    if (done - observer->done > observer->longest_step)
        observer->longest_step = done - observer->done;
    if (memory > observer->peak_memory)
        observer->peak_memory = memory;
    observer->done = done;
    observer->total = total;
    if (++observer->reports == observer->cancel_at_report)
        zkiln_cancel_raise(&observer->cancel);
}

zkiln_options watched_by(watcher *observer, uint64_t max_chunk)
{
    observer->thread = pthread_self();
    return (zkiln_options){.cancel = &observer->cancel,
                           .progress = report,
                           .progress_context = observer,
                           .max_chunk = max_chunk};
}
