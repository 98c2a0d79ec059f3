#include "job.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "report.h"

/* Signals closer together than this are one request: timeout(1), for one, sends two. */
static const double REPEAT_SECONDS = 1.0;

/* Nobody repeats a SIGTERM, so after one the program has this long to end by itself. */
enum { GRACE_SECONDS = 2 };

static zkiln_cancel cancel;
static atomic_bool interrupted;

static void *await_interrupts(void *signals)
{
    int received;

    sigwait(signals, &received);
    interrupted = true;
    zkiln_cancel_raise(&cancel);

    if (received == SIGTERM) {
        sleep(GRACE_SECONDS);
        _exit(STATUS_ERROR);
    }
    /* A second Ctrl-C ends what cannot be cancelled, such as the compiling of a kernel. */
    for (const double first = clock_seconds(); clock_seconds() < first + REPEAT_SECONDS;)
        sigwait(signals, &received);
    _exit(STATUS_ERROR);
}

sigset_t job_mask_interrupts(int how)
{
    sigset_t signals;

    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(how, &signals, NULL);
    return signals;
}

/* A thread takes the signal, since a driver may replace a handler: the one from PoCL's compiler
 * makes a blocked write fail. This comes before the driver, whose threads inherit the mask. */
static bool watch_interrupts(void)
{
    static sigset_t signals;
    pthread_t watcher;

    signals = job_mask_interrupts(SIG_BLOCK);

    const int failure = pthread_create(&watcher, NULL, await_interrupts, &signals);
    if (failure)
        report("cannot start a thread: %s", strerror(failure));
    else
        pthread_detach(watcher);
    return !failure;
}

static void warn_of_failure(void *context, uint32_t member, zkiln_status status,
                            const zkiln_error *error)
{
    job *work = context;
    zkiln_member members[ZKILN_MAX_MEMBERS];

    zkiln_device_members(work->device, members, ZKILN_MAX_MEMBERS);
    progress_erase(&work->bar);
    report("going on without %s: %s: %s", members[member].info.spec, zkiln_status_name(status),
           error->message);
}

bool job_open(job *work, const char *spec)
{
    const zkiln_device_options options = {.on_failure = warn_of_failure, .failure_context = work};

    if (!watch_interrupts() ||
        !job_succeeded(work, zkiln_device_open(&work->device, spec, &options, &work->error)))
        return false;

    work->options.cancel = &cancel;
    if (isatty(STDERR_FILENO)) {
        progress_start(&work->bar);
        work->options.progress = progress_draw;
        work->options.progress_context = &work->bar;
    }
    return true;
}

bool job_succeeded(job *work, zkiln_status status)
{
    progress_erase(&work->bar);
    if (status == ZKILN_CANCELLED)
        report("interrupted");
    else if (status != ZKILN_OK)
        report("%s: %s", zkiln_status_name(status), work->error.message);
    return status == ZKILN_OK;
}

bool job_interrupted(void)
{
    return interrupted;
}

void job_close(job *work)
{
    zkiln_device_close(work->device);
    work->device = NULL;
}
