/* The items that are not merged yet are a list of stretches, in order. Each thread of a crew takes
 * an idle member and the first stretch that waits, so none depends on another having started. */
#include "src/runtime/share.h"

#include "src/runtime/portion.h"

#include <stdlib.h>
#include <time.h>

typedef struct stretch {
    struct stretch *next;
    zk_piece piece;
    enum { WAITING, RUNNING, FINISHED } state;
    uint64_t done; /* items */
    zk_outcome outcome;
} stretch;

typedef struct {
    zk_call *call;
    zk_shared *shared;
    pthread_t caller;

    pthread_mutex_t lock; /* guards the rest, and the call's outcome */
    pthread_cond_t changed;
    zk_portions portions;
    stretch *stretches;
    uint64_t merged, reported; /* items */
    bool ended;                /* the rest is not to be merged */
    uint32_t running;
    zk_outcome untold[ZKILN_MAX_MEMBERS], last_failure;
} sharing;

typedef struct {
    sharing *s;
    stretch *own;
} watch;

static double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static uint64_t items_done(const sharing *s)
{
    uint64_t done = s->merged;
    for (const stretch *each = s->stretches; each && !s->ended; each = each->next)
        done += each->done;
    return done;
}

/* Makes one of the callbacks that are due, without the lock. Only the calling thread may. */
static bool call_back(sharing *s)
{
    const zk_call *call = s->call;
    if (!pthread_equal(pthread_self(), s->caller))
        return false;
    for (uint32_t member = 0; member < s->portions.members->count; member++) {
        if (zk_ok(&s->untold[member]))
            continue;
        const zk_outcome failure = s->untold[member];
        s->untold[member].status = ZKILN_OK;
        pthread_mutex_unlock(&s->lock);
        zk_tell_of_failure(call, member, &failure);
        pthread_mutex_lock(&s->lock);
        return true;
    }
    const uint64_t done = items_done(s);
    const uint64_t weight = zk_larger(s->shared->weight, 1);
    if (!call->options.progress || done <= s->reported || !zk_call_ok(call))
        return false;
    s->reported = done;
    pthread_mutex_unlock(&s->lock);
    call->options.progress(call->options.progress_context, done * weight,
                           s->shared->count * weight);
    pthread_mutex_lock(&s->lock);
    return true;
}

/* A part may count in any unit. Its last item counts once the piece is finished. */
static void note_progress(void *context, uint64_t done, uint64_t total)
{
    const watch *w = context;
    const uint64_t count = w->own->piece.count;
    if (done >= total)
        return;
    pthread_mutex_lock(&w->s->lock);
    w->own->done = (uint64_t)((double)done / (double)total * (double)count);
    pthread_cond_broadcast(&w->s->changed);
    while (call_back(w->s))
        continue;
    pthread_mutex_unlock(&w->s->lock);
}

static bool ends_call(const stretch *each)
{
    return each->state == FINISHED && (each->piece.last || !zk_ok(&each->outcome));
}

/* Cuts a piece for some member from the first stretch that waits; NULL if there is none for now. */
static stretch *claim(sharing *s, uint32_t *member)
{
    stretch *own = s->ended ? NULL : s->stretches;
    while (own && own->state != WAITING)
        own = ends_call(own) ? NULL : own->next;
    const uint64_t left = s->shared->count - items_done(s);
    if (!own || !zk_portions_pick(&s->portions, left, member))
        return NULL;

    const uint64_t count = zk_portion(&s->portions, *member, left, own->piece.count);
    if (count < own->piece.count) {
        stretch *rest = zk_allocate(&s->call->outcome, 1, sizeof *rest);
        s->ended = !rest;
        if (!rest)
            return NULL;
        *rest = (stretch){own->next, .piece = {own->piece.first + count, own->piece.count - count}};
        own->next = rest;
        own->piece.count = count;
    }
    own->state = RUNNING;
    s->portions.takers[*member].busy = true;
    s->running++;
    return own;
}

/* Returns the seconds that it took, or 0 if they do not show the member's speed. */
static double run_piece(sharing *s, stretch *own, uint32_t member)
{
    zk_call part;
    zk_part_begin(&part, s->call, member);
    part.options.progress = note_progress;
    part.options.progress_context = &(watch){s, own};
    const struct zk_loaded_module *modules = part.device->modules;
    const double start = clock_seconds();
    s->shared->run(&part, s->shared, &own->piece);
    zk_call_end(&part, NULL);
    own->outcome = part.outcome;
    const bool compiled = part.device->modules != modules;
    return compiled || own->piece.last ? 0 : clock_seconds() - start;
}

static void drop_first(sharing *s)
{
    stretch *first = s->stretches;
    s->stretches = first->next;
    free(first->piece.result);
    free(first);
}

static void merge_finished(sharing *s)
{
    while (!s->ended && s->stretches && s->stretches->state == FINISHED) {
        const stretch *first = s->stretches;
        if (s->shared->merge)
            s->shared->merge(s->call, s->shared, &first->piece);
        zk_adopt_part(s->call, first->outcome);
        s->merged += first->piece.count;
        s->ended = first->piece.last || !zk_call_ok(s->call);
        drop_first(s);
    }
}

/* A member that fails sits out the rest of the call. The failure of the last is the call's. */
static void retire(sharing *s, stretch *own, uint32_t member)
{
    s->portions.takers[member].able = false;
    s->last_failure = own->outcome;
    if (zk_portions_takers(&s->portions) > 0)
        s->untold[member] = own->outcome;
    free(own->piece.result);
    *own = (stretch){own->next, .piece = {own->piece.first, own->piece.count}};
}

static void settle(sharing *s, stretch *own, uint32_t member, double seconds)
{
    s->portions.takers[member].busy = false;
    s->running--;
    if (zk_member_failed(&own->outcome)) {
        retire(s, own, member);
        return;
    }
    own->state = FINISHED;
    if (zk_ok(&own->outcome)) {
        own->done = own->piece.count;
        zk_portions_learn(&s->portions, member, own->piece.count, seconds);
    }
    merge_finished(s);
}

static void work(void *context, size_t thread)
{
    (void)thread;
    sharing *s = context;
    pthread_mutex_lock(&s->lock);
    for (;;) {
        while (call_back(s))
            continue;
        uint32_t member = 0;
        stretch *own = claim(s, &member);
        if (own) {
            pthread_mutex_unlock(&s->lock);
            const double seconds = run_piece(s, own, member);
            pthread_mutex_lock(&s->lock);
            settle(s, own, member, seconds);
            pthread_cond_broadcast(&s->changed);
        } else if (s->running > 0) {
            pthread_cond_wait(&s->changed, &s->lock);
        } else {
            break;
        }
    }
    pthread_mutex_unlock(&s->lock);
}

/* Any member may be left with all the items. */
static void estimate_all(zk_call *part, void *context)
{
    const zk_shared *shared = context;
    zk_piece all = {.count = shared->count};
    shared->run(part, shared, &all);
    free(all.result);
}

void zk_share(zk_call *call, zk_shared *shared)
{
    if (!zk_call_ok(call))
        return;
    if (call->options.estimate) {
        zk_on_each_member(call, estimate_all, shared);
        return;
    }
    sharing s = {.call = call, .shared = shared, .caller = pthread_self()};
    s.stretches = zk_allocate(&call->outcome, 1, sizeof *s.stretches);
    if (!s.stretches)
        return;
    s.stretches->piece.count = shared->count;
    zk_portions_begin(&s.portions, call, shared);
    pthread_mutex_init(&s.lock, NULL);
    pthread_cond_init(&s.changed, NULL);

    zk_crew *crew = NULL;
    zk_crew_run(&crew, zk_portions_takers(&s.portions), work, &s);
    zk_crew_dismiss(crew);

    if (s.stretches && !s.ended)
        zk_give_up(call, &s.last_failure);
    while (s.stretches)
        drop_first(&s);
    if (call->deferred_count > 0)
        zk_lend_stream(call);
    pthread_cond_destroy(&s.changed);
    pthread_mutex_destroy(&s.lock);
}
