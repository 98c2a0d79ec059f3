/* Resources that last until the end of a test or a record, which a failure leaves by a long jump.
 * For the main thread only. */
#ifndef TESTS_SUPPORT_SCOPE_H
#define TESTS_SUPPORT_SCOPE_H

#include <stddef.h>
#include <zkiln.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define SCOPE_ARRAY(type, count) ((type *)scope_alloc((count) * sizeof(type)))

/* Zeroed memory. Never NULL: the program ends when there is none. */
void *scope_alloc(size_t bytes);

void scope_defer(void (*release)(void *), void *resource);
void scope_own_device(zkiln_device *device);
void scope_own_stream(zkiln_stream *stream);
void scope_own_buffer(zkiln_buffer *buffer);
void scope_own_bases(zkiln_bases *bases);
void scope_own_hasher(zkiln_poseidon *hasher);

/* Releases everything, the newest first. */
void scope_end(void);

#endif
