/* The progress bar, and the clock and rates that it shares with the benchmark. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct progress {
    double started;
    double next_draw;
    bool visible;
    /* For work that takes several calls: the items of the earlier calls, and of all of them.
     * While `total` is 0, the running call is the whole work. */
    double done_before;
    double total;
} progress;

/** Seconds since some fixed moment. */
double clock_seconds(void);

typedef struct scaled {
    double value;
    const char *prefix;
} scaled;

/** Turns 25e9 into 25 and "G". */
scaled scale_to_prefix(double value);

/** For a step that cannot tell how far it is: once it has proved long, a terminal shows what it is
 *  doing and for how many seconds. The next step ends it, and so do drawing and erasing a bar. */
void progress_begin_step(const char *doing);
void progress_end_step(void);

void progress_start(progress *bar);

/** A zkiln_progress for a `progress`. It draws nothing until the work has proved long. */
void progress_draw(void *context, uint64_t done, uint64_t total);

/** Takes the bar off the screen, so that a line can be printed. */
void progress_erase(progress *bar);

#endif
