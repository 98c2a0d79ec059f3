/* Threads that help one caller with a large copy or a group's call. A stream keeps its own asleep
 * between copies, since starting them would take as long as copying ten megabytes. */
#ifndef ZK_RUNTIME_CREW_H
#define ZK_RUNTIME_CREW_H

#include <stddef.h>

enum { ZK_MAX_COPY_THREADS = 16 };

typedef struct zk_crew zk_crew;

/* The members that are worth having for this many pieces of work: at least 1. */
size_t zk_crew_size(size_t pieces);

/* Calls `task` as member 0 on this thread, and as members from 1 to at most size - 1 on those that
 * wake in time. So members must take their work from a common list. Starts *crew if it is NULL. */
void zk_crew_run(zk_crew **crew, size_t size, void (*task)(void *context, size_t member),
                 void *context);

/* Ends the threads. The crew may be NULL. */
void zk_crew_dismiss(zk_crew *crew);

#endif
