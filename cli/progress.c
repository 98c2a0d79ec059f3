#include "progress.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "report.h"

static const double QUIET_SECONDS = 1.0;
static const double REDRAW_SECONDS = 0.1;

/* The step that cannot tell how far it is. A thread counts its seconds. */
static struct {
    pthread_mutex_t lock;
    const char *doing; /* NULL when there is none */
    double started;
    bool visible;
} step = {.lock = PTHREAD_MUTEX_INITIALIZER};

double clock_seconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

scaled scale_to_prefix(double value)
{
    static const char *const prefixes[] = {"", "k", "M", "G", "T", "P", "E"};
    size_t power = 0;

    for (; value >= 1000 && power + 1 < COUNT_OF(prefixes); power++)
        value /= 1000;
    return (scaled){value, prefixes[power]};
}

static void set_step(const char *doing)
{
    pthread_mutex_lock(&step.lock);
    if (step.visible)
        fputs("\033[K", stderr);
    step.visible = false;
    step.doing = doing;
    step.started = clock_seconds();
    pthread_mutex_unlock(&step.lock);
}

void progress_end_step(void)
{
    set_step(NULL);
}

/* The cursor goes back to the start of the line, so that a message overwrites it. */
static void *count_seconds(void *unused)
{
    for (;; usleep((useconds_t)(1e6 * REDRAW_SECONDS))) {
        pthread_mutex_lock(&step.lock);
        const double seconds = clock_seconds() - step.started;
        if (step.doing && seconds >= QUIET_SECONDS) {
            fprintf(stderr, "%s, %d s\033[K\r", step.doing, (int)seconds);
            step.visible = true;
        }
        pthread_mutex_unlock(&step.lock);
    }
    return unused;
}

/* The thread blocks every signal, so that Ctrl-C goes to whoever waits for it. */
static void start_counter(void)
{
    sigset_t all, before;
    pthread_t counter;

    if (!isatty(STDERR_FILENO))
        return;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (atexit(progress_end_step) == 0 && pthread_create(&counter, NULL, count_seconds, NULL) == 0)
        pthread_detach(counter);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void progress_begin_step(const char *doing)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, start_counter);
    set_step(doing);
}

void progress_start(progress *bar)
{
    const double now = clock_seconds();

    /* The first call may have to compile its kernels. */
    progress_begin_step("working");
    *bar = (progress){.started = now, .next_draw = now + QUIET_SECONDS};
}

void progress_draw(void *context, uint64_t done, uint64_t total)
{
    static const char full[] = "##############################";
    const int width = (int)sizeof full - 1;
    progress *bar = context;
    const double now = clock_seconds();

    if (now < bar->next_draw || total == 0)
        return;
    progress_end_step();

    const double items = bar->done_before + (double)done;
    const double fraction = items / (bar->total > 0 ? bar->total : (double)total);
    const scaled count = scale_to_prefix(items);
    const scaled rate = scale_to_prefix(items / (now - bar->started));
    fprintf(stderr, "\r[%-*.*s] %3d%%  %.1f%s done, %.1f%s/s\033[K", width, (int)(fraction * width),
            full, (int)(100 * fraction), count.value, count.prefix, rate.value, rate.prefix);
    bar->visible = true;
    bar->next_draw = now + REDRAW_SECONDS;
}

void progress_erase(progress *bar)
{
    progress_end_step();
    if (bar->visible)
        fputs("\r\033[K", stderr);
    bar->visible = false;
}
