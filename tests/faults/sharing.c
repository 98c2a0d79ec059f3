/* OpenCL leaves the result undefined if one queue changes a memory object while another uses it,
 * even in other bytes. This notes what each queue has been given since its last wait. Which
 * arguments a kernel writes is not known, so two kernels are never held against each other. */
#include <stdlib.h>

#include "wrapper.h"

typedef struct pending_use {
    struct pending_use *next;
    const void *queue;
    zk_memory memory;
    bool writes;
    uint64_t number; /* of the latest such command */
} pending_use;

void note_use(wrapper *w, const void *queue, zk_memory memory, bool writes)
{
    if (!w->watches_queues)
        return;
    pthread_mutex_lock(&w->uses_lock);

    pending_use *same = NULL;
    for (pending_use *use = w->uses; use != NULL; use = use->next) {
        if (use->memory == memory && use->queue == queue)
            same = use;
        else if (use->memory == memory && (writes || use->writes))
            record_violation("one queue changed memory that another was using");
    }
    if (same == NULL && (same = malloc(sizeof *same)) != NULL) {
        *same = (pending_use){w->uses, queue, memory, false, 0};
        w->uses = same;
    }
    if (same != NULL) {
        same->writes |= writes;
        same->number = ++w->use_count;
    }
    pthread_mutex_unlock(&w->uses_lock);
}

void forget_uses(wrapper *w, const void *queue, zk_memory memory, uint64_t last)
{
    if (!w->watches_queues)
        return;
    pthread_mutex_lock(&w->uses_lock);
    for (pending_use **link = &w->uses, *use; (use = *link) != NULL;) {
        if ((use->queue == queue || use->memory == memory) && use->number <= last) {
            *link = use->next;
            free(use);
        } else {
            link = &use->next;
        }
    }
    pthread_mutex_unlock(&w->uses_lock);
}
