#include "src/runtime/crew.h"

#include "src/runtime/outcome.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>

struct zk_crew {
    pthread_t threads[ZK_MAX_COPY_THREADS - 1];
    size_t thread_count;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t wanted, finished;
    void (*task)(void *context, size_t member);
    void *context;
    size_t next_member, size; /* the places that are still open */
    size_t working;
    bool dismissed;
};

size_t zk_crew_size(size_t pieces)
{
    cpu_set_t allowed;
    if (pieces <= 1 || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return zk_smaller(zk_larger(pieces, 1), ZK_MAX_COPY_THREADS);
    return zk_smaller(pieces, zk_smaller((size_t)CPU_COUNT(&allowed), ZK_MAX_COPY_THREADS));
}

static void *serve(void *argument)
{
    zk_crew *crew = argument;
    pthread_mutex_lock(&crew->lock);
    while (!crew->dismissed) {
        if (crew->next_member >= crew->size) {
            pthread_cond_wait(&crew->wanted, &crew->lock);
            continue;
        }
        const size_t member = crew->next_member++;
        crew->working++;
        pthread_mutex_unlock(&crew->lock);
        crew->task(crew->context, member);
        pthread_mutex_lock(&crew->lock);
        if (--crew->working == 0)
            pthread_cond_signal(&crew->finished);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

static zk_crew *crew_new(void)
{
    zk_crew *crew = calloc(1, sizeof *crew);
    if (crew) {
        pthread_mutex_init(&crew->lock, NULL);
        pthread_cond_init(&crew->wanted, NULL);
        pthread_cond_init(&crew->finished, NULL);
    }
    return crew;
}

/* The threads block the signals that are sent to a process, which are the caller's business. If one
 * cannot start, the others do its share. */
static void recruit(zk_crew *crew, size_t thread_count)
{
    sigset_t blocked;
    sigset_t callers;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    pthread_sigmask(SIG_SETMASK, &blocked, &callers);
    while (crew->thread_count < thread_count &&
           pthread_create(&crew->threads[crew->thread_count], NULL, serve, crew) == 0)
        crew->thread_count++;
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
}

void zk_crew_run(zk_crew **crew, size_t size, void (*task)(void *context, size_t member),
                 void *context)
{
    if (size > 1 && !*crew)
        *crew = crew_new();
    zk_crew *own = size > 1 ? *crew : NULL;
    if (!own) {
        task(context, 0);
        return;
    }
    if (own->thread_count < size - 1)
        recruit(own, size - 1);

    pthread_mutex_lock(&own->lock);
    own->task = task;
    own->context = context;
    own->next_member = 1;
    own->size = size;
    pthread_mutex_unlock(&own->lock);
    pthread_cond_broadcast(&own->wanted);
    task(context, 0);

    pthread_mutex_lock(&own->lock);
    own->size = 0;
    while (own->working > 0)
        pthread_cond_wait(&own->finished, &own->lock);
    pthread_mutex_unlock(&own->lock);
}

void zk_crew_dismiss(zk_crew *crew)
{
    if (!crew)
        return;
    pthread_mutex_lock(&crew->lock);
    crew->dismissed = true;
    pthread_mutex_unlock(&crew->lock);
    pthread_cond_broadcast(&crew->wanted);
    for (size_t i = 0; i < crew->thread_count; i++)
        pthread_join(crew->threads[i], NULL);
    pthread_cond_destroy(&crew->finished);
    pthread_cond_destroy(&crew->wanted);
    pthread_mutex_destroy(&crew->lock);
    free(crew);
}
