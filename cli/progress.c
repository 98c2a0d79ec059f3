#include "progress.h"

#include <stdio.h>
#include <time.h>

#include "report.h"

static const double QUIET_SECONDS = 1.0;
static const double REDRAW_SECONDS = 0.1;

double clock_seconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

scaled scale_to_prefix(double value)
{
    static const char *const prefixes[] = {"", "k", "M", "G", "T", "P", "E"};
    size_t step = 0;

    for (; value >= 1000 && step + 1 < COUNT_OF(prefixes); step++)
        value /= 1000;
    return (scaled){value, prefixes[step]};
}

void progress_start(progress *bar)
{
    const double now = clock_seconds();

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
    if (bar->visible)
        fputs("\r\033[K", stderr);
    bar->visible = false;
}
