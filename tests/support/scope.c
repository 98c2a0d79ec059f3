#include "scope.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct deferred {
    void (*release)(void *);
    void *resource;
    struct deferred *older;
} deferred;

static deferred *newest;

static void *allocate(size_t bytes)
{
    void *memory = calloc(bytes > 0 ? bytes : 1, 1);

    if (memory == NULL) {
        fprintf(stderr, "no memory for %zu bytes\n", bytes);
        exit(EXIT_FAILURE);
    }
    return memory;
}

void scope_defer(void (*release)(void *), void *resource)
{
    deferred *entry = allocate(sizeof *entry);

    *entry = (deferred){release, resource, newest};
    newest = entry;
}

void *scope_alloc(size_t bytes)
{
    void *memory = allocate(bytes);

    scope_defer(free, memory);
    return memory;
}

void scope_end(void)
{
    while (newest != NULL) {
        deferred *entry = newest;

        newest = entry->older;
        entry->release(entry->resource);
        free(entry);
    }
}

/* Calling a release function through a pointer of another type is undefined, hence an adapter. */
#define DEFINE_SCOPE_OWN(name, handle_pointer, release)                                            \
    static void release_##name(void *handle)                                                       \
    {                                                                                              \
        release(handle);                                                                           \
    }                                                                                              \
    void scope_own_##name(handle_pointer name)                                                     \
    {                                                                                              \
        scope_defer(release_##name, name);                                                         \
    }

DEFINE_SCOPE_OWN(device, zkiln_device *, zkiln_device_close)
DEFINE_SCOPE_OWN(stream, zkiln_stream *, zkiln_stream_destroy)
DEFINE_SCOPE_OWN(buffer, zkiln_buffer *, zkiln_buffer_destroy)
DEFINE_SCOPE_OWN(bases, zkiln_bases *, zkiln_bases_destroy)
DEFINE_SCOPE_OWN(hasher, zkiln_poseidon *, zkiln_poseidon_destroy)
