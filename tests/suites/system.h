/* What tests ask of the operating system: variables, threads and the time. */
#ifndef TESTS_SUITES_SYSTEM_H
#define TESTS_SUITES_SYSTEM_H

#include "harness.h"

/* A new string, which the scope frees. */
char *joined(const char *start, const char *end);

/* Changes the environment until the end of the scope. NULL unsets the variable. */
void set_variable(const char *name, const char *value);

/* Gives each of `count` items of `size` bytes a thread that runs `work`, and waits for them all. */
void run_threads(void *(*work)(void *item), void *items, size_t count, size_t size);

double seconds_now(void);

#endif
