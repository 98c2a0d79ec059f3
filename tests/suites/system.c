#include "system.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

char *joined(const char *start, const char *end)
{
    char *text = scope_alloc(strlen(start) + strlen(end) + 1);

    stpcpy(stpcpy(text, start), end);
    return text;
}

static void put_variable(void *pair)
{
    char **variable = pair;

    expect((variable[1] ? setenv(variable[0], variable[1], 1) : unsetenv(variable[0])) == 0);
}

void set_variable(const char *name, const char *value)
{
    const char **before = SCOPE_ARRAY(const char *, 2), *old = getenv(name);

    before[0] = name;
    before[1] = old ? joined(old, "") : NULL;
    scope_defer(put_variable, before);
    put_variable((const char *[]){name, value});
}

void run_threads(void *(*work)(void *item), void *items, size_t count, size_t size)
{
    pthread_t *threads = SCOPE_ARRAY(pthread_t, count);
    size_t started = 0;

    while (started < count &&
           pthread_create(&threads[started], NULL, work, (char *)items + started * size) == 0)
        started++;
    for (size_t t = 0; t < started; t++)
        pthread_join(threads[t], NULL);
    expect_equal(started, count);
}

double seconds_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
